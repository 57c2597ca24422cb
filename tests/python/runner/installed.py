"""Install trees that are written by hand, with no job."""

from runner import files
from runner.agent import installs
from runner.install import manifest, modulefile

from ..support import FolderTest, module_named, search_path


class InstalledTest(FolderTest):
    def setUp(self):
        super().setUp()
        self.tree = self.place_of("any")
        self.modules = self.prefix / "modules/all"

    def add_by_eb(self, module, *needs, syntax="lua", opens=""):
        """In a hierarchy, `module` and `needs` start with their levels."""
        name = "/".join(module.split("/")[-2:])
        folder = self.prefix / "software" / name
        self.write(folder / "easybuild" / (name.replace("/", "-") + ".eb"), "1234")
        (folder / "bin").mkdir(exist_ok=True)
        described = module_named(
            name, root=str(folder), loads=["/".join(need.split("/")[-2:]) for need in needs],
            opens=opens and str(self.modules / opens), variables=[["VERSION", folder.name]],
            paths=[search_path("PATH", "bin", "nothing"),
                   search_path("LD_LIBRARY_PATH", str(folder / "lib"))])
        text = modulefile.RENDERERS[syntax](described, modulefile.path_entries(described, folder))
        self.write(self.modules / (module + modulefile.ENDINGS[syntax]), text)
        return folder

    def add(self, module, *needs, wanted=True, tools=(), **options):
        folder = self.add_by_eb(module, *needs, **options)
        node = folder.parent.name + "-" + folder.name
        record = {
            "id": node, "module": module, "level": "/".join(module.split("/")[:-2]), "time": 1,
            "stands_for": "", "install_folder": str(folder), "loads": list(needs), "stamp": node,
            "size": 100, "module_syntax": options.get("syntax", "lua"),
            "build_tools": {tool.replace("/", "-"): "" for tool in tools},
        }
        if not wanted:
            record["as_dependency"] = True
        state = self.prefix / ".cairn/installs"
        text = installs.module_file(self.tree, module)["text"]
        files.write_json(state / (node + ".files"),
                         dict(manifest.of(folder), module=manifest.digest_of(text)))
        files.write_json(state / (node + ".json"), record)
        return folder

    def listed(self, key):
        """The modules for which this key of the listing is true."""
        return [one["module"] for one in installs.listing(self.tree)["installs"] if one.get(key)]
