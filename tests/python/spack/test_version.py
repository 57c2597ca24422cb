import unittest

from spack.version import Version, Versions, ver


class VersionTest(unittest.TestCase):
    def test_order(self):
        texts = "foo 1 1.2alpha1 1.2rc1 1.2 1.2.a 1.2.1 1.10 master develop".split()
        self.assertEqual(sorted(reversed(texts), key=Version), texts)

    def test_separators_do_not_count(self):
        self.assertEqual(len({Version("1.2"), Version("1_2"), Version("1-2")}), 1)

    def test_parts(self):
        version = Version("1.22-3b")
        self.assertEqual(list(version), [1, 22, 3, "b"])
        forms = [version.up_to(2), version.dotted, version.underscored, version.joined]
        self.assertEqual(list(map(str, forms)), ["1.22", "1.22.3b", "1_22_3b", "1223b"])

    def test_ranges(self):
        for text, inside in [("1.2", True), ("=1.2", False), (":1.2", True), ("1.3:", False),
                             ("1.0,1.2.5:2", True), (":1.2.4", False), (":", True)]:
            with self.subTest(text):
                self.assertEqual(Version("1.2.5").satisfies(text), inside)

    def test_overlap(self):
        self.assertTrue(Versions(":3").overlaps(ver("3.1:")))
        self.assertFalse(Versions(":3").overlaps(ver("4:")))
