import gzip
import hashlib
import http.server
import json
import os
import threading
from unittest import mock

from runner import files
from runner.agent import build_caches, installs, spack_stores

from ..support import FolderTest
from .stores import database, hash_of, node, write_store


class StoreTest(FolderTest):
    def read(self, kind, location, known=None, may_fetch=True):
        sources = [{"kind": "cairn", "location": str(self.prefix)},
                   {"kind": kind, "location": str(location)}]
        return spack_stores.read(self.place_of("any"), sources, known or {}, may_fetch)["stores"]

    def paths(self, store):
        return [(one["spec"]["name"], one["path"]) for one in store["nodes"]]


class Stores(StoreTest):
    def test_only_what_is_there_has_a_path_and_the_newest_comes_first(self):
        root = self.folder / "up"
        others = [{"spec": node("tool"), "path": str(root), "installed": False},
                  {"spec": node("libc", external={}), "path": "/usr", "installed": True}]
        write_store(root, node("deleted"), node("old"), node("new"), others=others)
        files.remove(root / "deleted-1")
        (store,) = self.read("upstream", root)
        self.assertEqual(self.paths(store), [
            ("new", str(root / "new-1")), ("old", str(root / "old-1")), ("deleted", ""),
            ("tool", ""), ("libc", "")])

    def test_a_store_is_sent_again_only_if_it_has_changed(self):
        write_store(self.folder / "up", node("lib"))
        (store,) = self.read("upstream", self.folder / "up")
        known = {store["location"]: store["stamp"]}
        self.assertNotIn("nodes", self.read("upstream", self.folder / "up", known)[0])
        write_store(self.folder / "up", node("lib"), node("app"))
        self.assertEqual(len(self.read("upstream", self.folder / "up", known)[0]["nodes"]), 2)

    @mock.patch.object(build_caches, "INDEX_MEBIBYTES", 1)
    def test_each_fault_names_the_file(self):
        index = self.folder / "up/.spack-db/index.json"
        self.assertEqual(self.read("upstream", "up")[0]["fault"],
                         "There is no up/.spack-db/index.json.")
        for text, fault in (
            ('{"database":\n[', "index.json:2: It is damaged"),
            ("{}", "index.json:1: It is not a database"),
            (database({"spec": {"hash": "a"}}), "index.json:1: It is not a database"),
            (database({"spec": node("a", dependencies=[{}])}), "It is not a database"),
            (database({"spec": node("a"), "path": ["/a"]}), "It is not a database"),
            (database({"spec": node("a", size=float("nan"))}), "It is damaged"),
            (database(*({"spec": node("{}-".format(n), "{}-".format(n + 1))} for n in range(1001))),
             "over the limit of 1000 nodes"),
            (" " * (1 << 20) + database(), "over the limit of 1 MiB"),
            (database(version="0.9.3"), "Run spack reindex"),
            (database(version="9"), "A newer Spack wrote"),
        ):
            self.write(index, text)
            self.assertIn(fault, self.read("upstream", index.parents[1])[0]["fault"])

    def test_stores_below_the_prefix_are_listed(self):
        padded = self.prefix / "opt/spack/__spack_path_placeholder__/__spack_pa_"
        write_store(padded, node("app", "lib", ("tool", "build"), version="git.main=2"),
                    node("tool"), node("lib"))
        write_store(self.prefix, node("top"))
        files.remove(padded / "tool-1")
        self.write(self.prefix / "bad/.spack-db/index.json", "{")
        listed = {one["module"]: one for one in installs.listing(self.place_of("any"))["installs"]}
        self.assertIn("damaged", listed.pop(str(self.prefix / "bad"))["flaw"])
        self.assertEqual({name: one["dependents"] for name, one in listed.items()}, {
            "app/2-appaaaa": [], "lib/1-libaaaa": ["app/2-appaaaa"], "tool/1-toolaaa": [],
            "top/1-topaaaa": []})
        self.assertEqual(listed["tool/1-toolaaa"]["flaw"], "Its folder has been deleted.")
        self.assertEqual(spack_stores.find_install(self.place_of("any"), "lib/1-libaaaa")[:2],
                         (padded, hash_of("lib")))


class BuildCaches(StoreTest):
    INDEX = database({"spec": node("app", "lib"), "in_buildcache": True}, {"spec": node("lib")})

    def write_cache(self, content):
        checksum = hashlib.sha256(content).hexdigest()
        blob = self.write("cache/blobs/sha256/{}/{}".format(checksum[:2], checksum))
        blob.write_bytes(content)
        data = [{"mediaType": "application/vnd.spack.db.v8+json", "checksum": checksum}]
        self.write("cache/" + build_caches.MANIFEST, json.dumps({"version": 3, "data": data}))
        return blob

    def serve(self):
        """The working folder, on loopback. `requests` gets each path that is asked for."""
        requests = self.requests = []

        class Handler(http.server.SimpleHTTPRequestHandler):
            def log_request(self, *_):
                requests.append(self.path)

            def log_message(self, *_):
                pass

        server = http.server.HTTPServer(("127.0.0.1", 0), Handler)
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        for cleanup in (build_caches.fetched.clear, server.server_close, server.shutdown):
            self.addCleanup(cleanup)
        return "127.0.0.1:{}".format(server.server_port)

    def test_each_layout_is_read_from_a_folder(self):
        folder = self.folder / "cache"
        self.assertEqual(self.read("cache", folder), [])
        for write in (lambda: self.write(folder / build_caches.OLD_INDEX, self.INDEX),
                      lambda: self.write_cache(self.INDEX.encode()),
                      lambda: self.write_cache(gzip.compress(self.INDEX.encode()))):
            files.remove(folder)
            write()
            for location in (str(folder), folder.as_uri()):
                self.assertEqual(self.paths(self.read("cache", location)[0]),
                                 [("app", location), ("lib", "")])

    def test_a_server_is_asked_once_and_only_when_that_is_allowed(self):
        self.write_cache(self.INDEX.encode())
        address = self.serve()
        url = "http://ada:secret@{}/cache".format(address)
        self.assertEqual((self.read("cache", url, may_fetch=False), self.requests), ([], []))
        for may_fetch in (True, True, False):
            (store,) = self.read("cache", url, may_fetch=may_fetch)
            self.assertEqual(self.paths(store)[0], ("app", "http://{}/cache".format(address)))
        self.assertEqual(len(self.requests), 2)
        build_caches.fetched.clear()
        self.read("cache", url)
        self.assertEqual(self.requests[2:], ["/cache/" + build_caches.MANIFEST])

    def test_a_mirror_of_sources_is_no_fault(self):
        self.assertEqual(self.read("cache", "http://{}/sources".format(self.serve())), [])

    @mock.patch.object(build_caches, "INDEX_MEBIBYTES", 1)
    def test_an_index_is_limited_as_it_is_and_when_unpacked(self):
        large = b" " * (1 << 20) + self.INDEX.encode()
        for content in (large, gzip.compress(large)):
            self.write_cache(content)
            for location in (self.folder / "cache", "http://{}/cache".format(self.serve())):
                self.assertIn("over the limit of 1 MiB", self.read("cache", location)[0]["fault"])

    def test_faults_are_named(self):
        self.write_cache(self.INDEX.encode()).write_bytes(b"\x1f\x8bcut")
        for location in (self.folder / "cache", "http://{}/cache".format(self.serve())):
            self.assertIn("is damaged. Run spack", self.read("cache", location)[0]["fault"])
        self.write("cache/" + build_caches.MANIFEST, json.dumps(
            {"data": [{"mediaType": "vnd.spack.db.v8", "checksum": os.path.join("..", "x")}]}))
        self.assertIn("is damaged", self.read("cache", self.folder / "cache")[0]["fault"])
        self.assertIn("not by s3", self.read("cache", "s3://bucket")[0]["fault"])
