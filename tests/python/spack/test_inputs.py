from spack.inputs import inputs_of

from ..support import FolderTest
from .graphs import edge, facts, nodes_of, recipe


class Patches(FolderTest):
    def test_patches_go_by_the_names_of_the_packages_that_ask_for_them(self):
        bodies = {
            "tin": 'has_code = False\npatch("own-2")\npatch("own-1")\npatch("not", when="@9")',
            "zinc": 'depends_on("tin", patches=["late"])',
            "anode": 'extends("tin", patches=[patch("early-2"), patch("early-1")])',
        }
        nodes = nodes_of({name: recipe(name, body) for name, body in bodies.items()}, facts("tin"),
                         facts("zinc", needs=[edge("tin")]), facts("anode", needs=[edge("tin")]))
        self.assertEqual([patch["file"] for patch in inputs_of(nodes["tin"].package)["patches"]],
                         ["early-2", "early-1", "own-2", "own-1", "late"])
