import base64
import os

from runner import checksums, downloads, sources
from runner.agent import supplies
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
        self.assertEqual({kind: checksums.of(path, kind) for kind in ABC}, ABC)

    def test_every_group_needs_one_matching_alternative(self):
        path, group = self.write("a", "abc"), [["md5", "0"], ["md5", ABC["md5"].upper()]]
        self.assertIsNone(checksums.mismatch(path, self.source_named("a", checksums=[group])))
        sized = self.source_named("a", checksums=[group, [["size", "4"]]])
        self.assertEqual(checksums.mismatch(path, sized),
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
        path = downloads.download(self.source(urls=urls, is_program=True))
        self.assertEqual(path.read_text(), "abc")
        self.assertTrue(os.access(path, os.X_OK))
        self.assertEqual(sorted(os.listdir("downloads")), [".origins", "a.tar"])

    def test_wrong_download_leaves_no_file(self):
        with self.assertRaisesRegex(Failure, "the recipe expects " + ABC["sha256"]):
            downloads.download(self.source(urls=[self.write("bad", "abd").as_uri()]))
        self.assertEqual(os.listdir("downloads"), [])

    def test_missing_file_gives_the_instructions(self):
        with self.assertRaisesRegex(Failure, "has no URL. Ask the vendor.$"):
            downloads.download(self.source(instructions="Ask the vendor.\n"))

    def test_received_file_gets_its_name_with_its_last_piece(self):
        path = self.folder / "downloads/a.tar"
        for text, last in ((b"ab", False), (b"c", True)):
            piece = dict(source=self.source(), bytes=base64.b64encode(text), last=last,
                         parcel={"mode": 0o600, "origins": [], "commit": ""})
            supplies.receive([piece], "token")
            self.assertEqual(path.exists(), last)
        self.assertEqual(path.read_text(), "abc")

    def test_checksum_of_a_large_file_follows_its_content(self):
        path = self.write("large", "a" * checksums.LARGE_BYTES)
        first = checksums.of(path)
        self.write("large", "b" * checksums.LARGE_BYTES)
        self.assertEqual(checksums.of(path), checksums.compute(path, "sha256"))
        self.assertNotEqual(checksums.of(path), first)
