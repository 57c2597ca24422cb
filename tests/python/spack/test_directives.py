import unittest

from .graphs import package_of


def rows_of(kind, body):
    """The conditions and the arguments of each directive of one kind."""
    return [row[3:] for row in package_of(body).rows if row[0] == kind]


class Directives(unittest.TestCase):
    def test_blocks_add_conditions_and_defaults(self):
        rows = rows_of("depends_on", """
            with when("+mpi"), default_args(type="run"):
                depends_on("mpi", when="@2:")
            depends_on("zlib")
            depends_on("never", when=False)
        """)
        self.assertEqual(rows, [(["+mpi", "@2:"], "mpi", ["run"]), ([], "zlib", ["build", "link"])])

    def test_row_has_its_line(self):
        self.assertEqual(package_of('url = ""\nversion("1")').rows[-1][2], 5)

    def test_conditional_values_of_a_variant(self):
        row = rows_of("variant", """
            variant("std", default="11", values=("11", conditional("17", when="@2:")))
        """)[-1]
        self.assertEqual(row[4], [("11", None, 0), ("17", "@2:", 0)])

    def test_disjoint_sets_default_to_none(self):
        row = rows_of("variant", 'variant("io", values=disjoint_sets(("a", "b"), ("c",)))')[-1]
        self.assertEqual(row[2], ["none"])
        self.assertEqual([(value, number) for value, _, number in row[4]],
                         [("none", 0), ("a", 1), ("b", 1), ("c", 2)])

    def test_patch_of_a_dependency_is_not_the_packages_own(self):
        body = 'depends_on("zlib", patches=[patch("z.patch", when="@1")])'
        self.assertEqual(rows_of("patch", body), [])
        self.assertEqual(rows_of("depends_on", body)[0][-1], [(["@1"], "z.patch", None, 1)])

    def test_mistakes_are_named(self):
        for body, message in [
            ("version(1.10)", "must be written in quotes"),
            ('variant("x")', "has no default"),
            ('depends_on("x", type="compile")', "'compile' is not one of the types"),
            ('patch("https://example.org/a.patch")', "needs a sha256"),
        ]:
            with self.subTest(body), self.assertRaisesRegex((TypeError, ValueError), message):
                package_of(body)

    def test_when_chooses_the_body_of_a_method(self):
        package = package_of("""
            def word(self): return "default"
            @when("@1.2")
            def word(self): return "old"
            @when("@2:")
            def word(self): return "new"
        """)
        self.assertEqual(package.word(), "old")
