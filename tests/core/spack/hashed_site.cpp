#include "tests/core/spack/hashed_site.h"

namespace cairn::test {
namespace {

class HashedSite {
public:
    explicit HashedSite(const Scratch& here) : m_here(here) {}

    void write() const {
        m_here.write("spack_repo/site/repo.yaml", "repo:\n  namespace: site\n  api: v2.0\n");
        addPlainPackage();
        addEveryKindOfSyntax();
        addMethodsWithConditions();
        addPatches();
        addSourcesAndExternals();
        addCompiledPackages();
        m_here.write("packages.yaml", R"(packages:
  all:
    target: [x86_64_v3]
  inner:
    require: cflags="-g -O1"
  vendor:
    externals:
    - spec: vendor@1 kind=y parts=b
      prefix: /opt/vendor
      extra_attributes:
        zone: "Zürich \"1\""
        name: "7"
        environment: {set: {B: 1.5, A: 2}, unset: [C]}
    - {spec: vendor@7 +unknown cflags=-O2, prefix: /opt/other, modules: [vendor/7, base]}
  gcc:
    externals:
    - spec: gcc@12.2.0
      prefix: /usr
      extra_attributes:
        compilers: {c: /usr/bin/gcc, cxx: /usr/bin/g++}
        flags: {cflags: -O2 -pipe, ldflags: "-Wl,-z,now"}
  glibc:
    externals: [{spec: glibc@2.36, prefix: /usr}]
)");
    }

private:
    void addPackage(const QByteArray& name, const QByteArray& body,
                    const QByteArray& bases = "Package") const {
        QByteArray text = "from spack_repo.builtin.build_systems.compiler import CompilerPackage\n"
                          "from spack_repo.builtin.build_systems.generic import Package\n";
        if (bases == "Patched")
            text += "from spack_repo.site.packages.patched.package import Patched\n";
        text += "from spack.package import *\nclass ";
        for (const QByteArray& word : name.split('-'))
            text += word.left(1).toUpper() + word.mid(1);
        m_here.write(hashedPackagePath(name),
                     text + '(' + bases + "):" + ('\n' + body).replace('\n', "\n    ") + '\n');
    }

    void addPlainPackage() const {
        addPackage("plain", R"py("""Nothing here is hashed but the class and its method."""
homepage = "https://example.org"
url = "https://example.org/plain-1.tar.gz"
tags = ["sample"]
maintainers("nobody")
license("MIT")
version("2", sha256="a" * 64)
version("1", md5="b" * 32)
for switch in ("loud", "fast"):
    variant(switch, default=False)
with when("+fast"):
    if True:
        variant("tuning", default="b,a", values=("a", "b", "c"), multi=True)
variant("level", default="3", values=int)
def install(self, spec, prefix):
    "Nor is this."
    touch(prefix.file))py");
    }

    void addEveryKindOfSyntax() const {
        addPackage("syntax", R"py(version("1")
if False:
    variant("never", default=True)
else:
    kept = 1
class Inner:
    url = "kept"
def install(self, spec, prefix, *rest, key: int = 0x10, **more) -> None:
    first, *others = a = u"é\t\x00", b'"', 1e999, 2j, ..., ()
    for name, (x, y) in {**more, "k": {1}}.items():
        del more[name], more[1:2, ::3], more[x,], more[(*a, 1)]
    else:
        assert not (x or y) and (x or y) or (x and y) or -x ** -y, (1).real
    print(f"{x!r:>{y}} '{more['k']}' {{}}\n", f'"{ {1: 2}[1] }', f"{(lambda: 1)()}")
    print(f"""'{x}" {[a for a, b in y]}""", *(n for n in a if n if x), **{})
    call = lambda: (yield), lambda a, /, b=1, *, c: (a if b else c) if a else (n := 2)
    try:
        with open(x) as one, open(y):
            x += (1 + 2) * 3 - (4 - 5) // (x < y) << (1 | 2 & ~3)
    except (OSError, KeyError) as error:
        raise ValueError from error
    finally:
        if x is not None:
            pass
        else:
            if y not in a:
                "This string stays."
async def fetch(self):
    """So does this one."""
    return [await one async for one in self])py");
    }

    void addMethodsWithConditions() const {
        addPackage("methods", R"py(version("3")
version("2")
version("1")
variant("deep", default=False)
depends_on("middle", when="+deep")
def install(self, spec, prefix):
    return "default"
@when("@2:")
def install(self, spec, prefix):
    return "new"
@when("@3")
def install(self, spec, prefix):
    return "newest"
@when("^plain+loud")
def patch(self):
    return "loud"
@when("@1")
@when(len("computed") > 1)
def patch(self):
    return "perhaps"
@when(False)
def patch(self):
    return "never"
@when("@1")
def check(self):
    return "replaced"
def check(self):
    return "last")py");
        addPackage("middle", R"py(version("1")
depends_on("plain", type=("build", "link", "run"))
depends_on("syntax", type="test"))py");
    }

    void addPatches() const {
        addPackage("patched", R"py(version("2")
version("1")
patch("second.patch", when="@2")
patch("first.patch", level=0)
patch("https://example.org/far.patch", sha256="c" * 64, when="@1")
patch("second.patch", when="@2:"))py");
        addPackage("heir", R"py(patch("own.patch"))py", "Patched");
        addPackage("after-patched", R"py(version("1")
depends_on("patched", patches=["own.patch", patch("old.patch", level=2, when="@1")])
depends_on("zone"))py");
        addPackage("zone", R"py(version("1")
depends_on("patched", patches=patch("zone.patch"), type="run"))py");
        m_here.write("spack_repo/site/packages/patched/first.patch", "first\r\n");
        m_here.write("spack_repo/site/packages/patched/second.patch", "second\n");
        m_here.write("spack_repo/site/packages/heir/own.patch", "heir\n");
        m_here.write("spack_repo/site/packages/after_patched/own.patch", "own\n");
        m_here.write("spack_repo/site/packages/after_patched/old.patch", "old\n");
        m_here.write("spack_repo/site/packages/zone/zone.patch", "zone\n");
    }

    void addSourcesAndExternals() const {
        addPackage("fetched", R"py(git = "file:///nowhere/fetched.git"
version("5", tag="v5", commit="5" * 40)
version("4", branch="four")
version("3", svn="file:///nowhere/svn", revision="33")
version("2", sha256="b" * 64))py");
        addPackage("vendor", R"py(url = "https://example.org/vendor-1.tar.gz"
version("1", sha256="a" * 64)
variant("parts", default="a", values=("a", "b"), multi=True)
variant("kind", default="x", values=("x", "y"))
patch("https://example.org/unused.patch", sha256="c" * 64))py");
    }

    void addCompiledPackages() const {
        addPackage("gcc", R"py(version("12.2.0")
tags = ["compiler"]
compiler_languages = ["c", "cxx"]
compiler_wrapper_link_paths = {"c": "gcc/gcc", "cxx": "gcc/g++"}
verbose_flag = "-v"
provides("c", "cxx"))py",
                   "Package, CompilerPackage");
        addPackage("glibc", R"py(version("2.36")
tags = ["runtime"]
provides("libc"))py");
        addPackage("compiler-wrapper", R"py(version("1"))py");
        addPackage("flagged", R"py(version("1")
depends_on("c", type="build")
depends_on("inner cflags=-fPIC")
depends_on("plain"))py");
        addPackage("inner", R"py(version("1")
depends_on("c", type="build"))py");
    }

    const Scratch& m_here;
};

} // namespace

QString hashedPackagePath(const QString& name) {
    return "spack_repo/site/packages/" + QString(name).replace('-', '_') + "/package.py";
}

void writeHashedSite(const Scratch& here) {
    HashedSite(here).write();
}

} // namespace cairn::test
