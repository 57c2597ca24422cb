import base64
import os

from runner import sources
from runner.errors import Failure

from ..support import FolderTest

# The published digests of "abc".
ABC = {
    "sha256": "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad",
    "md5": "900150983cd24fb0d6963f7d28e17f72",
    "crc32": "0x352441c2",
    "adler32": "0x24d0127",
    "size": "3",
}


class Sources(FolderTest):
    def source(self, **changes):
        return self.source_named("a.tar", checksums=[[["sha256", ABC["sha256"]]]], **changes)

    def test_each_kind_of_checksum(self):
        path = self.write("a", "abc")
        self.assertEqual({kind: sources.checksum(path, kind) for kind in ABC}, ABC)

    def test_every_group_needs_one_matching_alternative(self):
        path, group = self.write("a", "abc"), [["md5", "0"], ["md5", ABC["md5"].upper()]]
        self.assertIsNone(sources.mismatch(path, {"checksums": [group]}))
        self.assertEqual(sources.mismatch(path, {"checksums": [group, [["size", "4"]]]}),
                         "has the size 3, and the recipe expects 4")

    def test_local_file_is_linked_into_the_job(self):
        path = self.write("sources/a.tar", "abc")
        sources.obtain(self.source(), self.folder / "job")
        self.assertEqual((self.folder / "job/sources/a.tar").resolve(), path)

    def test_wrong_local_file_is_refused_and_kept(self):
        path = self.write("sources/a.tar", "abd")
        with self.assertRaisesRegex(Failure, "Replace the file, or update the checksum"):
            sources.obtain(self.source(), self.folder / "job")
        self.assertEqual(path.read_text(), "abd")

    def test_download_passes_over_a_wrong_mirror(self):
        urls = [self.write("bad", "abd").as_uri(), self.write("good one", "abc").as_uri()]
        path = sources.download(self.source(urls=urls, is_program=True))
        self.assertEqual(path.read_text(), "abc")
        self.assertTrue(os.access(path, os.X_OK))
        self.assertEqual(os.listdir("downloads"), ["a.tar"])

    def test_wrong_download_leaves_no_file(self):
        with self.assertRaisesRegex(Failure, "the recipe expects " + ABC["sha256"]):
            sources.download(self.source(urls=[self.write("bad", "abd").as_uri()]))
        self.assertEqual(os.listdir("downloads"), [])

    def test_missing_file_gives_the_instructions(self):
        with self.assertRaisesRegex(Failure, "has no URL. Ask the vendor.$"):
            sources.download(self.source(instructions="Ask the vendor.\n"))

    def test_received_file_gets_its_name_with_its_last_piece(self):
        path = self.folder / "in/a.tar"
        for text, last in ((b"ab", False), (b"c", True)):
            piece = dict(path=str(path), bytes=base64.b64encode(text), last=last, is_program=False)
            sources.receive([piece], "token")
            self.assertEqual(path.exists(), last)
        self.assertEqual(path.read_text(), "abc")
