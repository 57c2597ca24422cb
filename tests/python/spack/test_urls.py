import unittest

from spack import inputs, urls

from .graphs import package_of

SITE = "https://example.org/"


class Urls(unittest.TestCase):
    def test_substitution(self):
        for old, new in [
            ("1.2/zlib-1.2.tar.gz", "9.8/zlib-9.8.tar.gz"),
            ("archive/v1.2.zip", "archive/v9.8.zip"),
            ("hdf5-1.2-src.tar.bz2", "hdf5-9.8-src.tar.bz2"),
            ("a-1.2.tgz/download", "a-9.8.tgz/download"),
            ("latest.tar.gz", "latest.tar.gz"),
        ]:
            with self.subTest(old):
                self.assertEqual(urls.substitute_version_in_url(SITE + old, "9.8"), SITE + new)

    def test_download_of_a_package(self):
        code = inputs.code_of(package_of(f"""
            url = "{SITE}top-2.0.tar.xz"
            version("2.0", md5="{'a' * 32}")
            version("1.2.3", sha256="{'b' * 64}")
        """))
        self.assertEqual(code["urls"], [SITE + "top-1.2.3.tar.xz"])
        self.assertEqual(code["checksum"], ["sha256", "b" * 64])

    def test_version_from_git(self):
        code = inputs.code_of(package_of(f'git = "{SITE}a.git"\nversion("1.2.3", branch="next")'))
        self.assertEqual(code["git"]["revision"], "origin/next")
