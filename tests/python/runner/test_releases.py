import base64
import json
import subprocess
import threading
import unittest
from http.server import BaseHTTPRequestHandler, HTTPServer
from socketserver import ThreadingMixIn
from unittest import mock

from runner.agent import listings, releases
from runner.agent.release_names import pattern_of

from ..support import FolderTest


class Names(unittest.TestCase):
    def test_a_version_is_read_as_the_known_release_spells_its_own(self):
        for example, version, name, expected in [
            ("lib-1.2.tar.gz", "1.2", "lib-1.10.tar.xz", "1.10"),
            ("lib-1.2.tar.gz", "1.2", "lib-1.3.tar.gz.sig", None),
            ("lib-1.2.tar.gz", "1.2", "lib-doc-1.3.tar.gz", None),
            ("lib-1.2.tar.gz", "1.2", "lib-1.3-win64.zip", None),
            ("lib-1.2.tar.gz", "1.2", "lib-1.3-32.zip", None),
            ("lib-1.2.tar.gz", "1.2", "lib-1.\u0663.tar.gz", None),
            ("lib2-2-src.tgz", "2", "lib2-3-src.tgz", "3"),
            ("boost_1_84_0.tar.bz2", "1.84.0", "boost_1_85_0.tar.bz2", "1.85.0"),
            ("v1.2", "1.2", "1.3", "1.3"),
            ("v1.2", "1.2", "v20240131", None),
            ("v2023.1", "2023.1", "v2024.2", "2024.2"),
            ("ssl-1.1.1v.tar.gz", "1.1.1v", "ssl-1.1.1w.tar.gz", "1.1.1w"),
            ("ssh-9.8p1.tar.gz", "9.8p1", "ssh-9.9p2.tar.gz", "9.9p2"),
            ("magick-7.1.1-3.zip", "7.1.1-3", "magick-7.1.2-0.zip", "7.1.2-0"),
        ]:
            with self.subTest(name):
                self.assertEqual(pattern_of(example, version).version_in(name), expected)

    def test_a_prerelease_is_no_release(self):
        pattern = pattern_of("lib-1.2.tar.gz", "1.2")
        for version in "2.0rc1 2.0-rc.1 2.0a1 2.0b 2.0-beta 2.0.dev3 2.0-pre 2.0-M1".split():
            with self.subTest(version):
                self.assertIsNone(pattern.version_in("lib-{}.tar.gz".format(version)))

    def test_part_of_a_longer_version_is_not_the_version(self):
        self.assertIsNone(pattern_of("lib-11.2.3.tar.gz", "1.2"))


class Server(ThreadingMixIn, HTTPServer):
    daemon_threads = True


class Pages(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append((self.path, self.headers["Authorization"]))
        if self.path == "/silent/":
            return self.server.ending.wait()
        page = self.server.pages.get(self.path)
        self.send_response(404 if page is None else 200)
        self.end_headers()
        self.wfile.write(page or b"")

    def log_message(self, *_):
        pass


def links(*targets):
    return "".join('<a href="{}">x</a>\r\n'.format(target) for target in targets).encode()


class Releases(FolderTest):
    def setUp(self):
        super().setUp()
        self.server = Server(("127.0.0.1", 0), Pages)
        self.server.asked, self.server.ending = [], threading.Event()
        self.pages = self.server.pages = {}
        self.url = "http://127.0.0.1:{}".format(self.server.server_port)
        threading.Thread(target=self.server.serve_forever, args=(0.01,), daemon=True).start()
        for end in (self.server.server_close, self.server.shutdown, self.server.ending.set):
            self.addCleanup(end)
        releases.servers = listings.Servers()

    def question(self, *paths, **changes):
        urls = [path if "://" in path else self.url + path for path in paths]
        return dict({"version": "1.2", "urls": urls, "list_url": "", "usual_pypi": "",
                     "git": {"url": "", "revision": ""}}, **changes)

    def ask(self, *questions, **indexes):
        return releases.find(list(questions), indexes)["answers"]

    def versions(self, question, **indexes):
        answer = self.ask(question, **indexes)[0]
        return answer.get("fault") or sorted(one["version"] for one in answer["releases"])

    def repository(self, *tags):
        script = "git init -q lib; cd lib; g='git -c user.name=a -c user.email=a@example.org'\n"
        for tag in tags:
            script += "$g commit -q --allow-empty -m x; $g tag -a -m x {}\n".format(tag)
        script += "git update-server-info; git rev-parse HEAD"
        return subprocess.check_output(["bash", "-ec", script]).decode().strip()

    def test_a_download_folder(self):
        self.pages["/pub/"] = b"\xef\xbb\xbf\xe9" + links(
            "?C=N", "lib-1.2.tar.gz", "/pub/lib-1.10.tar.gz", "lib-2.0rc1.tar.gz",
            "lib-1.3.tar.gz/download", "other-9.tar.gz")
        self.assertEqual(self.versions(self.question("/pub/lib-1.2.tar.gz")),
                         ["1.10", "1.2", "1.3"])

    def test_folders_that_are_named_after_versions(self):
        self.pages.update({
            "/pub/": links("v1.2/", "v1.9/", "v1.10/", "v2.0/", "v3.0/"),
            "/pub/v2.0/": links("lib-2.0.0rc1/"),
            "/pub/v1.10/": links("lib-1.10.0/", "lib-1.10.1/"),
            "/pub/v1.10/lib-1.10.1/src/": links("lib-1.10.1.tar.gz"),
        })
        question = self.question("/pub/v1.2/lib-1.2.3/src/lib-1.2.3.tar.gz", version="1.2.3")
        self.assertEqual(self.versions(question), ["1.10.1"])

    def test_a_folder_of_this_machine(self):
        self.write("pub/lib-v1.3.tar.gz")
        url = self.write("pub/lib-v1.2.tar.gz").as_uri()
        self.assertEqual(self.versions(self.question(url, version="v1.2")), ["v1.2", "v1.3"])

    def test_the_page_that_a_package_names_comes_first(self):
        self.pages["/downloads.html"] = links("files/lib-1.4.tar.gz")
        question = self.question("/files/lib-1.2.tar.gz", list_url=self.url + "/downloads.html")
        self.assertEqual(self.versions(question), ["1.4"])

    def test_git_tags_are_named_as_the_tag_of_the_known_version(self):
        commit = self.repository("lib_1_2", "docs_9_9", "lib_2_0_rc1", "lib_1_3")
        git = {"url": str(self.folder / "lib"), "revision": "0" * 40}
        found = self.ask(self.question(git=git))[0]["releases"]
        self.assertEqual([one["version"] for one in found], ["1.2", "1.3"])
        self.assertEqual(found[1], {"version": "1.3", "tag": "lib_1_3", "commit": commit})

    def test_the_archive_of_a_forge_leads_to_its_tags(self):
        self.repository("v1.2", "v1.3")
        references = (self.folder / "lib/.git/info/refs").read_bytes()
        self.pages["/ada/lib.git/info/refs?service=git-upload-pack"] = references
        for path in ("archive/v1.2.tar.gz", "archive/refs/tags/v1.2.zip",
                     "releases/download/v1.2/lib.tgz", "-/archive/v1.2/lib-v1.2.tar.gz"):
            with self.subTest(path):
                self.assertEqual(self.versions(self.question("/ada/lib/" + path)), ["1.2", "1.3"])

    def test_pypi_without_what_is_yanked_or_unfinished(self):
        self.pages["/mirror/simple/my-lib/"] = links(
            "../../f/My.Lib-1.2.tar.gz#sha256=0", "/f/my_lib-1.3-py3-none-any.whl",
            "/f/My.Lib-1.3.tar.gz", "/f/My.Lib-2.0b1.tar.gz", "file:///f/My.Lib-4.tar.gz",
        ) + b'<a href="/f/My.Lib-3.tar.gz" data-yanked="">x</a>'
        question = self.question("/packages/source/M/My.Lib/My.Lib-1.2.tar.gz")
        self.assertEqual(self.ask(question, pypi=self.url + "/mirror/")[0]["releases"], [
            {"version": "1.2", "url": self.url + "/mirror/f/My.Lib-1.2.tar.gz"},
            {"version": "1.3", "url": self.url + "/f/My.Lib-1.3.tar.gz"},
        ])
        self.assertEqual(self.versions(question),
                         "Cannot read {}/simple/my-lib/: the server refuses it.".format(self.url))

    def test_cran_is_asked_once_and_is_not_taken_for_bioconductor(self):
        self.pages["/mirror/src/contrib/PACKAGES"] = (
            b"Package: a\r\nVersion: 1.3-1\r\n\r\nPackage: b.c\r\nVersion: 2\r\n")
        self.pages["/packages/3/bioc/src/contrib/PACKAGES"] = b"Package: d\nVersion: 4\n"
        answers = self.ask(
            self.question("/src/contrib/Archive/a/a_1.2.tar.gz"),
            self.question("/src/contrib/b.c_1.2.tar.gz"),
            self.question("/src/contrib/d_1.2.tar.gz", "/packages/3/bioc/src/contrib/d_1.2.tar.gz"),
            cran=self.url + "/mirror")
        self.assertEqual([one["releases"][0]["version"] for one in answers], ["1.3-1", "2", "4"])
        self.assertEqual(len(self.server.asked), 2)

    @mock.patch.multiple(listings, SECONDS=2, MEGABYTES=1)
    def test_a_fault_costs_only_its_own_answer(self):
        self.pages["/good/"] = links("lib-1.3.tar.gz")
        self.pages["/large/"] = links("lib-1.3.tar.gz") + b" " * (1 << 20)
        self.pages["/junk/"] = b"\0<![junk[\xff"
        folders = ("silent", "large", "absent", "junk", "good")
        answers = self.ask(*(self.question("/{}/lib-1.2.tar.gz".format(f)) for f in folders))
        causes = ("within 2 seconds", "more than 1 MB", "refuses", "junk")
        for answer, cause in zip(answers, causes):
            self.assertIn(cause, answer["fault"])
        self.assertEqual(answers[-1]["releases"], [{"version": "1.3"}])

    def test_a_password_reaches_the_server_and_no_answer(self):
        self.pages["/good/"] = links("lib-1.3.tar.gz")
        private = self.url.replace("//", "//ada:hunter2@")
        answers = self.ask(
            self.question(private + "/good/lib-1.2.tar.gz"),
            self.question(private + "/absent/lib-1.2.tar.gz?token=hunter2"),
            self.question(git={"url": private + "/absent.git", "revision": "v1.2"}))
        self.assertEqual([list(one)[0] for one in answers], ["asked", "fault", "fault"])
        self.assertNotIn("hunter2", json.dumps(answers))
        self.assertIn(("/good/", "Basic " + base64.b64encode(b"ada:hunter2").decode()),
                      self.server.asked)

    def test_a_url_without_the_version_is_not_asked(self):
        self.assertIn("does not show", self.versions(self.question("/pub/latest.tar.gz")))
        self.assertEqual(self.server.asked, [])
