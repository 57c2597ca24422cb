import os
import time

from runner import files, lock, owner
from runner.install.tree import Place

from .trees import TreeTest

PARTIAL = "apps/sources/l/lib/.lib.tar.{}.tmp".format("0" * 32)


class Space(TreeTest):
    def setUp(self):
        super().setUp()
        self.build("one", "lib")
        self.build("two", "lib")
        self.build("bad", "app", needs=["lib"], more="false", outcome="failed")
        self.age(self.write(PARTIAL, "half"), 1)

    def age(self, path, days):
        os.utime(path, (time.time() - days * 86400,) * 2)

    def going(self, days=0, for_real=True):
        answer = self.clean(days, for_real)
        self.assertEqual(answer["faults"], [])
        for item in answer["items"]:
            self.assertEqual(os.path.lexists(item["path"]), not (for_real and item["goes"]))
        return sorted({item["kind"] for item in answer["items"] if item["goes"]})

    def test_only_what_is_old_enough_goes(self):
        self.assertEqual(self.going(30), [])
        self.age(next(self.prefix.glob("software/.trash/*")), 31)
        self.assertEqual(self.going(30, for_real=False), ["trash"])
        self.assertEqual(self.going(30), ["trash"])
        self.assertEqual(self.going(), ["broken uploads", "failed builds", "runs"])
        self.assertEqual((self.clean()["items"], self.editions()), ([], {"lib": "two"}))

    def test_sizes_are_what_the_disk_holds(self):
        (next(self.prefix.glob("software/.trash/*")) / "install/big").write_bytes(bytes(1 << 20))
        sizes = [item["size"] for item in self.clean(30)["items"] if item["kind"] == "trash"]
        self.assertAlmostEqual(sum(sizes), 1 << 20, delta=1 << 16)

    def test_what_a_run_needs_stays(self):
        run = self.plan("good", "app", needs=["lib"])
        files.write_json(run / "owner.json", owner.of(os.getpid()))
        with lock.held(Place(self.place_of("lib")).lock):
            self.assertEqual(self.going(), ["runs"])
        self.assertEqual(list(run.parent.iterdir()), [run])

    def test_an_upload_that_is_still_arriving_stays(self):
        self.age(self.folder / PARTIAL, 0)
        self.assertNotIn("broken uploads", self.going())

    def test_what_a_listed_install_needs_stays(self):
        entry = next(self.prefix.glob("software/.trash/*"))
        files.link(self.prefix / "software/old/1", entry / "install")
        self.write("apps/modules/all/old/1.lua", 'local root = "%s/software/old/1"' % self.prefix)
        self.assertNotIn("trash", self.going())

    def test_the_files_of_others_stay(self):
        kept = [self.write("apps/build/" + name) for name in ("lib/1/of-eb", "app-1.other/file")]
        kept += [self.write("apps/sources/l/lib/.notes.tmp"), self.write("outside/precious")]
        files.link(self.prefix / "software/.trash/link", self.folder / "outside")
        files.link(next(self.prefix.glob("software/.trash/lib*")) / "out", self.folder / "outside")
        for path in kept:
            self.age(path, 99)
        self.going()
        self.assertEqual([path for path in kept if not path.exists()], [])
