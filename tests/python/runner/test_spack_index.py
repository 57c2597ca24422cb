import multiprocessing
import time

from runner import files
from runner.agent import installs, removal, trash
from runner.errors import Failure
from runner.install import spack_index
from runner.install.transaction import Transaction
from runner.install.tree import Place
from runner.install.undo import Content

from ..support import FolderTest
from .stores import hash_of, node, write_store


class Index(FolderTest):
    def setUp(self):
        super().setUp()
        self.tree = self.place_of("any")
        self.index = self.prefix / spack_index.INDEX
        self.nodes = {one["hash"]: one for one in (
            node("app", "lent", "lib", "libc", ("wrapper", "build")), node("lib"), node("lent"),
            node("libc", external={"path": "/usr"}), node("wrapper"))}

    def begin(self, name):
        folder = self.prefix / "linux-x86_64" / "{}-1-{}".format(name, hash_of(name))
        place = Place(dict(self.place_of(name), install_folder=str(folder)))
        transaction = Transaction(place)
        transaction.begin(self.prefix / ".cairn/history/run" / (name + ".json"))
        spack_index.write_spec(folder, hash_of(name), self.nodes)
        return transaction

    def install(self, name):
        transaction, key = self.begin(name), hash_of(name)
        facts = {"hash": key, "explicit": name == "app",
                 "needs": spack_index.run_needs_of(self.nodes[key]),
                 "elsewhere": {hash_of("lent"): str(self.folder)} if name == "app" else {}}
        record = dict(transaction.place.node, stamp="", loads=[], makeup={}, time=time.time(),
                      module_syntax="lua", spack=facts)
        place = transaction.place
        transaction.commit({place.record: Content(files.json_text(record)),
                            place.module_file("lua"): Content("")}, record)

    def records(self):
        found = files.read_json(self.index)["database"]["installs"].values()
        return {record["spec"]["name"]: record for record in found}

    def installed(self):
        return sorted(name for name, record in self.records().items() if record["installed"])

    def test_what_an_install_needs_has_a_record_too(self):
        self.install("lib")
        self.install("app")
        records = self.records()
        self.assertEqual(self.installed(), ["app", "lent", "lib", "libc"])
        self.assertEqual([records[name]["path"] for name in ("lent", "libc")],
                         [str(self.folder), "/usr"])
        self.assertEqual([(records[name]["ref_count"], records[name]["explicit"])
                          for name in ("app", "lib")], [(0, True), (1, False)])
        spec = files.read_json(self.prefix / records["app"]["path"] / spack_index.SPEC)["spec"]
        self.assertEqual([one["name"] for one in spec["nodes"]],
                         ["app", "lent", "lib", "libc", "wrapper"])

    def test_a_build_tool_that_is_absent_is_hidden_from_spack_alone(self):
        self.install("app")
        records = self.records()
        self.assertEqual({name: records[name]["installed"] for name in records},
                         {"app": True, "lent": True, "lib": False, "libc": True})
        self.assertEqual(spack_index.needs_of(records["app"]["spec"]),
                         list(map(hash_of, ["lent", "lib", "libc"])))
        self.assertEqual(spack_index.nodes_in_index(self.prefix), self.nodes)

    def test_an_install_is_not_listed_while_it_is_rebuilt(self):
        self.install("lib")
        transaction = self.begin("lib")
        self.assertEqual(self.installed(), [])
        transaction.roll_back()
        self.assertEqual(self.installed(), ["lib"])

    def test_it_follows_uninstalling_and_restoring(self):
        self.install("lib")
        self.install("app")
        with self.assertRaisesRegex(Failure, "lib/1 is needed by app/1"):
            removal.uninstall(self.tree, ["lib/1"], True)
        removal.uninstall(self.tree, ["app/1"], True)
        self.assertEqual(list(self.records()), ["lib"])
        trash.restore(self.tree, ["app/1"], "")
        self.assertEqual(self.installed(), ["app", "lent", "lib", "libc"])

    def test_parallel_jobs_lose_no_install(self):
        names = ["job" + letter for letter in "bcdefg"]
        self.nodes = {hash_of(name): node(name) for name in names}
        context = multiprocessing.get_context("fork")
        jobs = [context.Process(target=self.install, args=[name]) for name in names]
        for job in jobs:
            job.start()
        for job in jobs:
            job.join()
        self.assertEqual(self.installed(), names)

    def test_an_index_that_is_lost_or_cut_short_is_made_again(self):
        self.install("app")
        self.write(self.index, files.read(self.index)[:60])
        self.install("lib")
        self.assertEqual(self.installed(), ["app", "lent", "lib", "libc"])
        files.remove(self.index.parent)
        self.install("lib")
        self.assertEqual(self.installed(), ["app", "lent", "lib", "libc"])

    def test_the_tree_is_cairns_until_spack_writes_to_it(self):
        self.install("lib")
        self.assertEqual(spack_index.store_around(str(self.prefix / "below")), {"folder": ""})
        write_store(self.prefix, node("lib"))
        written = files.read(self.index)
        self.assertEqual(spack_index.store_around(str(self.prefix / "below")),
                         {"folder": str(self.prefix)})
        with self.assertRaisesRegex(Failure, "only Spack may change lib/1"):
            removal.uninstall(self.tree, ["lib/1"], True)
        self.assertEqual(files.read(self.index), written)

    def test_what_an_install_of_spacks_needs_stays(self):
        self.install("lib")
        write_store(self.prefix / "spack", node("user", "lib"))
        listed = {one["module"]: one for one in installs.listing(self.tree)["installs"]}
        self.assertEqual(listed["lib/1"]["dependents"], ["user/1-useraaa"])
        with self.assertRaisesRegex(Failure, "needed by user/1-useraaa"):
            removal.uninstall(self.tree, ["lib/1"], True)
