import os

from spack import filesystem
from spack.filtering import FileFilter, filter_file
from spack.finding import find, find_headers, find_libraries

from ..support import FolderTest


class Filtering(FolderTest):
    def filtered(self, text, regex, replacement, **options):
        path = self.write("file", text)
        filter_file(regex, replacement, str(path), **options)
        return path.read_bytes().decode()

    def test_only_groups_are_special_in_the_replacement(self):
        self.assertEqual(self.filtered("a\nCC=cc\n", r"^(CC)=.*", r"\1=\gcc"), "a\nCC=\\gcc\n")

    def test_plain_text_and_a_function(self):
        self.assertEqual(self.filtered("a.b axb", "a.b", lambda match: match[0].upper(),
                                       string=True), "A.B axb")

    def test_start_and_stop(self):
        self.assertEqual(self.filtered("x\nA\nx\nB\nx\n", "x", "y", start_at="A", stop_at="B"),
                         "x\nA\ny\nB\nx\n")

    def test_keeps_line_ends_odd_bytes_and_the_mode(self):
        path = self.write("file", "x\udcff\r\n", mode=0o555)
        FileFilter(path).filter("x", "y")
        self.assertEqual((path.read_bytes(), path.stat().st_mode & 0o777), (b"y\xff\r\n", 0o555))

    def test_absent_file(self):
        filter_file("x", "y", "absent", ignore_absent=True)
        with self.assertRaises(FileNotFoundError):
            filter_file("x", "y", "absent")


class FileSystem(FolderTest):
    def test_copy_takes_a_pattern_and_makes_copies_writable(self):
        self.write("a.h", mode=0o444)
        self.write("b.h")
        with self.assertRaisesRegex(ValueError, "several files"):
            filesystem.copy("*.h", "include")
        filesystem.mkdirp("include")
        filesystem.copy("*.h", "include")
        self.assertEqual(sorted(os.listdir("include")), ["a.h", "b.h"])
        self.assertEqual(os.stat("include/a.h").st_mode & 0o777, 0o644)

    def test_copy_tree_redirects_links_and_ignores(self):
        os.symlink(self.write("from/lib/a"), "from/link")
        self.write("from/lib/a.o")
        filesystem.copy_tree("from", "to", ignore=lambda path: path.endswith(".o"))
        self.assertEqual(os.listdir("to/lib"), ["a"])
        self.assertEqual(os.readlink("to/link"), str(self.folder / "to/lib/a"))
        with self.assertRaisesRegex(ValueError, "into itself"):
            filesystem.copy_tree("from", "from/lib")

    def test_error_in_a_block_restores_the_folder_and_removes_nothing(self):
        path = self.write("a")
        with self.assertRaises(KeyError), filesystem.safe_remove(str(path)):
            with filesystem.working_dir("b/c", create=True):
                self.assertEqual(os.getcwd(), str(self.folder / "b/c"))
                raise KeyError
        self.assertEqual(os.getcwd(), str(self.folder))
        self.assertTrue(path.exists())


class Finding(FolderTest):
    def test_libraries_in_lib_come_first(self):
        for name in ("lib/libz.so", "lib/libm.so", "deep/er/libz.so", "deep/er/libz.a"):
            self.write(name)
        self.assertEqual(find_libraries(["libz", "libm"], self.folder, recursive=True).ld_flags,
                         f"-L{self.folder}/lib -lz -lm")
        self.assertEqual(list(find_libraries("libz", self.folder, shared=False, recursive=True)),
                         [f"{self.folder}/deep/er/libz.a"])
        self.assertFalse(find_libraries("libz", self.folder))

    def test_headers_are_found_from_include(self):
        self.write("include/wire/wire.hpp")
        self.assertEqual(find_headers("wire", self.folder, recursive=True).cpp_flags,
                         f"-I{self.folder}/include")

    def test_cycle_of_links_ends(self):
        path = self.write("a/x.txt")
        os.symlink("..", "a/up")
        self.assertEqual(find(self.folder, "*.txt"), [str(path)])
