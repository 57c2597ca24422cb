#include "core/base/text.h"
#include "core/model/authoring.h"
#include "tests/core/spack/package_suite.h"
#include "tests/support/web_server.h"

namespace cairn::test {

class SpackAuthoringTest : public PackageSuite {
    Q_OBJECT

    static constexpr const char* sumOfX =
        "2d711642b726b04401627ca9fbac32f5c8530fb1903cc4db02258717921a4881";

    void addModernRepository() const {
        here->write("site/repos/spack_repo/ours/repo.yaml",
                    "repo:\n  namespace: ours\n  api: v2.0\n");
    }

private slots:
    void everyTemplateLoadsInEveryKindOfRepository() {
        addModernRepository();
        const QStringList templates = snapshot().ecosystems().spack.authoring->builders();
        // A template may need packages that these repositories lack, so it may not resolve.
        VERIFY_PRINTS(here->run(compose(R"(
            for into in site fresh; do
                for name in %1; do
                    cairn new 3d-$name 1.2 --template $name --into $into >/dev/null || true
                done
                cairn dump --repo $into | grep -cF '"versions":["1.2"]'
            done)",
                                        templates.join(' '))),
                      compose("%1\n%1\n", templates.size()));
        QVERIFY(here->has("fresh/repo.yaml") && !here->has("site/repo.yaml"));
        VERIFY_HAS(here->read("site/repos/spack_repo/ours/packages/_3d_cmake/package.py"),
                   "from spack_repo.builtin.build_systems.cmake import CMakePackage\n\n"
                   "from spack.package import *\n\n\nclass _3dCmake(CMakePackage):");
    }

    void aBadNameOrVersionWritesNothing() {
        VERIFY_HAS(here->run("cairn new My_Tool 1 --template cmake --into new").err,
                   "[unsafe-name]");
        VERIFY_HAS(here->run("cairn new tool '1\")' --template cmake --into new").err,
                   "cannot be a version");
        VERIFY_HAS(here->run("cairn new tool 1 --template cmak --into new").err,
                   "Did you mean cmake?");
        QVERIFY(!here->has("new"));
    }

    void aCopyGetsItsNameItsVersionItsFilesAndItsImports() {
        addModernRepository();
        here->write("old/ray/a.patch", "text");
        here->write("old/ray/package.py", "# Ours\nclass Ray(BundlePackage):\n    'Ray.org'\n"
                                          "    version('1')\n    patch('a.patch')\n"
                                          "    def f(self):\n        super(Ray, self).f()\n");
        const Outcome copied = here->run("cairn new x-ray 2 --from old/ray/package.py --into site");
        VERIFY_SUCCESS(copied);
        VERIFY_HAS(copied.err, "[left-to-do]");
        const QString folder = "site/repos/spack_repo/ours/packages/x_ray/";
        QCOMPARE(here->read(folder + "package.py"),
                 "# Ours\nfrom spack_repo.builtin.build_systems.bundle import BundlePackage\n\n"
                 "from spack.package import *\n\nclass XRay(BundlePackage):\n    'Ray.org'\n"
                 "    version('2')\n    version('1')\n    patch('a.patch')\n"
                 "    def f(self):\n        super(XRay, self).f()\n");
        QCOMPARE(here->read(folder + "a.patch"), "text");
    }

    void onlyTheVersionsThatLackAChecksumAreFetched() {
        const WebServer server(Files{{"/v2/ray-2.0.tar.gz", "x"}});
        const QByteArray body =
            "git = 'file:///nowhere'\nversion('main', branch='main')\n"
            "if 1 > 2:\n  version('2.0', md5='11')\n"
            "version('2.0'%1)\nversion('1.0', md5='00')\ndef url_for_version(self, version):\n"
            "  return f'" +
            server.url() + "/v{version[0]}/ray-{version}.tar.gz'";
        const auto withChecksum = [&](const QByteArray& argument) {
            return here->read(add("ray", QByteArray(body).replace("%1", argument), "Package").path);
        };
        const QByteArray expected = withChecksum(", sha256='" + QByteArray(sumOfX) + '\'');
        // The second time no version lacks a checksum, so the newest release is checked.
        for (const char* before : {"", ", md5='00'"}) {
            withChecksum(before);
            VERIFY_SUCCESS(here->run("cairn checksums ray --repo ."));
            QCOMPARE(here->read("packages/ray/package.py"), expected);
        }
    }

    void aSourceThatCannotBeHadChangesNothing() {
        const RecipeFile ray = add("ray", "url = ''\nversion('2')", "Package");
        const QByteArray before = here->read(ray.path);
        VERIFY_HAS(here->run("cairn checksums ray --repo .").err, "ray has no URL for 2");
        QCOMPARE(here->read(ray.path), before);
    }

    void onlyFixesThatLeaveNoDoubtAreApplied() {
        const QByteArray body = "version('1')\nvariant('wide', True)\nconflicts('+wied')\n"
                                "def f(self, args):\n  args.append('wide')\n  args.append(['b'])";
        const QByteArray expected =
            here->read(add("ray", QByteArray(body).replace("append([", "extend([")).path);
        for (const char* target : {"packages/ray/package.py", "ray"}) {
            const RecipeFile ray = add("ray", body);
            VERIFY_HAS(here->run(compose("cairn check %1 --fix --repo .", target)).err,
                       "Fixed: Use extend");
            QCOMPARE(here->read(ray.path), expected);
        }
    }
};

CAIRN_SUITE(SpackAuthoringTest)

} // namespace cairn::test

#include "spack_authoring_test.moc"
