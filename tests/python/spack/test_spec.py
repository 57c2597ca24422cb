import unittest

from spack import target
from spack.target import Target

from .graphs import TARGETS, edge, facts, nodes_of, recipe

TOP = """
    variant("shared", default=True)
    variant("mode", default="a", values=("a", "b"))
    variant("trace", values=any_combination_of("x", "y", "z"))
"""


class Specs(unittest.TestCase):
    def setUp(self):
        bodies = {"top": TOP, "mpich": 'provides("mpi@:3")', "zlib": "pass", "tool": "pass"}
        self.top = nodes_of(
            {name: recipe(name, body) for name, body in bodies.items()},
            facts("top", target="haswell", needs=[edge("mpich", virtuals=["mpi"])],
                  variants={"shared": True, "mode": "b", "trace": "x,y"}),
            facts("mpich", version="4.1", needs=[edge("zlib"), edge("tool", ["build"])]),
            facts("zlib"), facts("tool"))["top"]

    def test_satisfies(self):
        for text in ["top@1.2", "@1: +shared mode=b", "trace=x", "trace:=x,y", "^mpi@3",
                     "^mpich@4 ^zlib", "target=x86_64_v3:", "platform=linux"]:
            with self.subTest(text):
                self.assertTrue(self.top.satisfies(text))

    def test_does_not_satisfy(self):
        for text in ["zlib", "@2:", "~shared", "+absent", "trace=z", "trace:=x", "^mpi@4:",
                     "^tool", "target=zen:"]:
            with self.subTest(text):
                self.assertFalse(self.top.satisfies(text))

    def test_dependencies_by_name_and_by_virtual(self):
        self.assertIn("zlib", self.top)
        self.assertEqual(self.top["mpi"].prefix.bin.mpicc, "/apps/mpich/bin/mpicc")
        with self.assertRaisesRegex(KeyError, "tool is not a dependency of top"):
            self.top["tool"]

    def test_traverse(self):
        order = [node.name for node in self.top.traverse(order="post", deptype="link")]
        self.assertEqual(order, ["zlib", "mpich", "top"])

    def test_values_of_variants(self):
        self.assertEqual({name: chosen.value for name, chosen in self.top.variants.items()},
                         {"shared": True, "mode": "b", "trace": ("x", "y")})

    def test_format(self):
        self.assertEqual(str(self.top), "top@1.2.3+shared mode=b trace=x,y")
        self.assertEqual(self.top.format("{name}-{version}{/hash:2}"), "top-1.2.3/to")


class Targets(unittest.TestCase):
    def setUp(self):
        target.TABLE.update(TARGETS)

    def test_order_is_partial(self):
        self.assertTrue(Target("x86_64") < Target("zen2") <= "zen4")
        self.assertFalse(Target("zen2") <= "skylake" or Target("zen2") >= "skylake")

    def test_family_vendor_and_features_are_inherited(self):
        zen = Target("zen3")
        self.assertEqual((zen.family, zen.vendor), ("x86_64", "AuthenticAMD"))
        self.assertEqual([name in zen for name in ("sse4.2", "avx2", "avx512f")],
                         [True, True, False])
