import json
import subprocess
import unittest

from runner import checksums, environment, files
from spack import cmake, inputs, meson
from spack.builder import create_builder

from .. import RESOURCES
from ..support import RunTest, sources_of
from .graphs import TARGETS, facts, module_of, nodes_of, package_of, recipe

VARIANTS = """
    variant("shared", default=True)
    variant("io", values=any_combination_of("a", "b"))
    variant("late", default=True, when="@9:")
"""


class Arguments(unittest.TestCase):
    def test_cmake_define(self):
        self.assertEqual([cmake.define("A", value) for value in (False, 1, ["x", "y"])],
                         ["-DA:BOOL=OFF", "-DA:STRING=1", "-DA:STRING=x;y"])

    def test_cmake_define_from_variant(self):
        builder = create_builder(package_of(VARIANTS, "cmake", shared=True, io="a,b"))
        self.assertEqual([builder.define_from_variant(name) for name in ("SHARED", "IO", "LATE")],
                         ["-DSHARED:BOOL=ON", "-DIO:STRING=a;b", ""])

    def test_cmake_standard_arguments(self):
        package = package_of("pass", "cmake", generator="ninja", build_type="Debug")
        self.assertEqual(cmake.standard_arguments(package)[:4], [
            "-G", "Ninja", "-DCMAKE_INSTALL_PREFIX:STRING=/apps/top",
            "-DCMAKE_BUILD_TYPE:STRING=Debug"])

    def test_meson_standard_arguments(self):
        package = package_of("pass", "meson", default_library="shared,static", strip=True)
        self.assertLessEqual({"-Dlibdir=/apps/top/lib", "-Ddefault_library=both", "-Dstrip=true"},
                             set(meson.standard_arguments(package)))

    def test_autotools_switches(self):
        builder = create_builder(package_of(VARIANTS, "autotools", shared=False, io="b"))
        self.assertEqual(builder.enable_or_disable("shared"), ["--disable-shared"])
        self.assertEqual(builder.with_or_without("io"), ["--without-a", "--with-b"])
        self.assertEqual(builder.with_or_without("late"), [])


HELLO = """
    url = "https://example.org/hello-1.tar.gz"
    version("1")
    patch("word.patch")

    def edit(self, spec, prefix):
        filter_file("NUMBER", str(spec.version), "hello.c")

    def install(self, spec, prefix):
        mkdirp(prefix.bin)
        install("hello", prefix.bin)

    @run_after("install")
    def leave_mark(self):
        touch(self.prefix.mark)

    def setup_run_environment(self, env):
        env.set("HELLO_HOME", self.prefix)
"""
PROGRAM = '#include <stdio.h>\nint main(void) { puts(WORD " NUMBER"); }\n'
PATCH = '--- a/hello.c\n+++ b/hello.c\n@@ -1,2 +1,3 @@\n+#define WORD "patched"\n' + "".join(
    " " + line for line in PROGRAM.splitlines(True))


class Phases(RunTest):
    def build(self, body):
        self.write("hello-1/hello.c", PROGRAM)
        self.write("hello-1/Makefile", "hello: hello.c\n")
        subprocess.check_call(["tar", "-czf", str(self.write("sources/hello-1.tar.gz")), "hello-1"])
        checksum = checksums.of(self.folder / "sources/hello-1.tar.gz")
        source = self.source_named("hello-1.tar.gz", checksums=[[["sha256", checksum]]])
        self.add_job("hello", kind="package", sources=[source])

        compiler = {"name": "gcc", "version": "12", "prefix": "/usr",
                    "external": {"attributes": {"compilers": {"c": "/usr/bin/gcc"}}}}
        node = facts("hello", version="1", variants={"build_system": "makefile"}, compiler=compiler,
                     prefix=self.place_of("hello")["install_folder"])
        text, name = recipe("hello", body, "makefile"), module_of("hello")
        needed = inputs.inputs_of(nodes_of({"hello": text}, node)["hello"].package)
        modules = {name: {"name": name, "legacy": False, "path": "hello/package.py"}}
        graph = {"cores": 1, "targets": TARGETS, "nodes": [node], "modules": modules}
        self.contents.update(sources_of("spack"))
        for script in RESOURCES.glob("spack/*.sh"):
            self.contents["spack/" + script.name] = files.read(script)
        self.contents.update({
            "graph.json": json.dumps(graph),
            "hello/package.py": text,
            "jobs/hello-1/inputs.json": json.dumps(dict(needed, hash="hello")),
            "jobs/hello-1/word.patch": PATCH,
        })
        run = self.start()
        return run, self.finish(run)["hello-1"]

    def test_package_is_built_and_its_module_loads(self):
        run, seen = self.build(HELLO)
        self.assert_installed(run, "hello-1")
        self.assertEqual([event["step"] for event in seen[1:-1]], [
            "fetch", "unpack", "patch", "edit", "build", "install", "sanity check", "module"])
        roots = [self.prefix / "modules/all"]
        script = environment.loading_script(["hello/1"], roots, roots, [])
        variables = environment.capture(script, self.folder / "environment.sh")
        self.assertEqual(subprocess.check_output(["hello"], env=variables), b"patched 1\n")
        self.assertEqual(files.read(self.prefix / variables["HELLO_HOME"] / "mark"), "")

    def test_failure_names_the_line_of_the_package(self):
        _, seen = self.build(HELLO.replace('"hello.c"', '"absent.c"'))
        self.assertEqual(seen[-1]["message"],
                         "hello/package.py:9: absent.c: No such file or directory.")
        self.assertFalse((self.prefix / "software/hello/1").exists())
