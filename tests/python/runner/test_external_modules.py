import os

from runner.agent import external_modules
from runner.errors import Failure

from ..support import CLASSIC_MODULES, FolderTest

MODULES = {
    "plain/1": "prepend-path PATH /opt/plain/bin/",
    "most/1": """
        prepend-path PATH /opt/helper/bin
        prepend-path MANPATH /opt/most/share/man
        append-path -d : LD_LIBRARY_PATH /opt/most/lib64:/opt/extra/lib
        setenv LICENCE_PATH /opt/licence""",
    "my-lib/1": "setenv MY_LIB_ROOT {/opt/my lib}",
    "flags/1": "setenv LIBS {-lm -L/opt/flags/lib -Wl,-rpath,/opt/flags/lib}",
    "silent/1": "setenv MODE fast",
    "opener/1": "module use $env(HOME)/level",
}


class Metadata(FolderTest):
    def test_a_file_over_the_limit_is_refused(self):
        path = self.write("modules.cfg", "#" * (8 << 20) + "\n")
        with self.assertRaisesRegex(Failure, "modules.cfg is over the limit of 8 MiB"):
            external_modules.metadata([str(path)])


class Prefixes(FolderTest):
    def test_the_prefix_is_the_folder_that_the_last_module_names_most(self):
        for name, text in MODULES.items():
            self.write("modules/" + name, "#%Module\n" + text + "\n")
        self.write("level/inner/1", "#%Module\nprepend-path PATH /opt/inner/bin\n")
        expected = {
            "plain/1": "/opt/plain", "most/1": "/opt/most", "my-lib/1": "/opt/my lib",
            "flags/1": "/opt/flags", "most/1 plain/1 silent/1": "/opt/plain",
            "opener/1 inner/1": "/opt/inner", "silent/1": "", "absent/1": "", "--help": "",
        }
        for tool in ("", CLASSIC_MODULES):
            os.environ.update(MODULEPATH=str(self.folder / "modules"), MODULES_CMD=tool)
            found = external_modules.prefixes([names.split() for names in expected])["prefixes"]
            self.assertEqual(dict(zip(expected, found)), expected, tool)
