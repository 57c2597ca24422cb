#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/yaml/yaml.h"
#include "tests/core/spack/package_suite.h"
#include "tests/support/web_server.h"

#include <QCryptographicHash>
#include <QJsonArray>
#include <QJsonObject>
#include <QUrl>

namespace cairn::test {

/// Asking online, and adding what is found. The test's server is also the proxy for every other
/// host, so no request can leave this machine.
class ReleasesTest : public PackageSuite {
    Q_OBJECT

    static QByteArray sha256Of(const QByteArray& bytes) {
        return QCryptographicHash::hash(bytes, QCryptographicHash::Sha256).toHex();
    }

    static Files published() {
        return {
            {"/pub/", "<a href=lib-1.9.tar.gz></a><a href=lib-1.10.tar.gz></a>"
                      "<a href=lib-2.0rc1.tar.gz></a>"},
            {"/pub/lib-1.10.tar.gz", "lib"},
            {"/index/simple/six/", "<a href=/files/six-1.tar.gz></a><a href=/files/six-2.tar.gz>"},
            {"/files/six-2.tar.gz", "six"},
            {"/index/src/contrib/PACKAGES", "Package: data.table\nVersion: 1.2-3\n"},
            {"/index/src/contrib/data.table_1.2-3.tar.gz", "table"}};
    }

    /// In the script, `c` is Cairn with this repository.
    Outcome run(const WebServer& server, const QString& script) const {
        configure({});
        return here->run(compose(R"(export server=%1 no_proxy=127.0.0.1 {http,https,ftp}_proxy=%1
            c() { cairn "$@" --repo . --packages packages.yaml; }
        )",
                                 server.url()) +
                         script);
    }

    /// "NAME: RELEASE", or the fault in place of the release.
    static QStringList releasesIn(const Outcome& outcome) {
        return mapped(outcome.json().value("updates").toArray(), [](const QJsonValue& row) {
            return QString(row["name"].toString() + ": " + row["release"].toString() +
                           row["fault"].toString());
        });
    }

    /// Returns the commit of the newest tag, which is v1.3.
    QByteArray makeTaggedRepository() const {
        return here
            ->run(R"(git init -q .git-remotes/lib.git; cd .git-remotes/lib.git
                for v in 1.2 1.3; do echo $v >v; git add v; git commit -qm $v; git tag v$v; done
                git tag v2.0-rc1; git rev-parse HEAD)")
            .out.trimmed()
            .toUtf8();
    }

    void addDownloaded(const WebServer& server, const QByteArray& name, const QByteArray& folder,
                       const QByteArray& more = {}) const {
        add(name,
            "url = '" + server.url().replace("//", "//ada:hunter2@") + folder + name +
                "-1.9.tar.gz'\nversion('1.9', sha256='" + sha256Of("old") + "')\n" + more,
            "Package");
    }

private slots:
    void nothingIsAskedWithoutOnlineAndAFaultCostsOneRow() {
        const WebServer server(published());
        addDownloaded(server, "lib", "/pub/");
        addDownloaded(server, "app", "/gone/", "depends_on('lib')");
        VERIFY_SUCCESS(run(server, "c updates app; refused online c updates app --add lib"));
        QCOMPARE(server.requests(), QStringList());

        const Outcome outcome = run(server, "c updates app --online --json");
        VERIFY_SUCCESS(outcome);
        QCOMPARE(releasesIn(outcome),
                 (QStringList{"app: Cannot read " + server.url() + "/gone/: the server refuses it.",
                              "lib: 1.10"}));
        QVERIFY(
            !(outcome.text() + run(server, "c updates app --online").text()).contains("hunter2"));
    }

    void aSpackVersionIsAddedWithItsChecksum() {
        const WebServer server(published());
        addDownloaded(server, "lib", "/pub/");
        const QByteArray before = here->read("packages/lib/package.py");
        VERIFY_SUCCESS(run(server, "c updates lib --online --add lib --dry-run"));
        QCOMPARE(here->read("packages/lib/package.py"), before);
        VERIFY_SUCCESS(run(server, "c updates lib --online --add lib"));
        QCOMPARE(here->read("packages/lib/package.py").replace('"', '\''),
                 QByteArray(before).replace("    version(", "    version('1.10', sha256='" +
                                                                sha256Of("lib") +
                                                                "')\n    version("));
        QCOMPARE(releasesIn(run(server, "c updates lib --online --json")), QStringList());
        VERIFY_SUCCESS(run(server, R"(refused 'No release' c updates lib --online --add lib
            refused 'has no other' c updates lib --online --add other)"));
    }

    void aPackageInAGitRevisionIsCopiedToTheSite() {
        const WebServer server(published());
        addDownloaded(server, "lib", "/pub/");
        VERIFY_SUCCESS(run(server, R"(mkdir upstream site; mv packages repo.yaml upstream
            (cd upstream; git init -q; git add .; git commit -qm lib)
            cairn updates lib --online --add lib --repo upstream@HEAD --into site)"));
        VERIFY_HAS(here->read("site/packages/lib/package.py"), sha256Of("lib"));
    }

    void aSpackVersionFromGitGetsItsTagAndCommit() {
        const WebServer server({});
        const QByteArray commit = makeTaggedRepository();
        add("lib",
            "git = '" + here->path(".git-remotes/lib.git").toUtf8() +
                "'\nversion('1.2', tag='v1.2')",
            "Package");
        VERIFY_SUCCESS(run(server, "c updates lib --online --add lib"));
        VERIFY_HAS(here->read("packages/lib/package.py").replace('"', '\'').simplified(),
                   "'1.3', tag='v1.3', commit='" + commit);
    }

    void pypiIsAskedWhereTheTemplatePointsUnlessASettingSaysOtherwise() {
        const WebServer server(published());
        add("py-six",
            "pypi = 'six/six-1.tar.gz'\nurl = PythonPackage.__dict__['url']\n"
            "version('1', sha256='" +
                sha256Of("old") + "')",
            "Package");
        VERIFY_SUCCESS(run(server, "c updates py-six --online"));
        const QUrl usual(
            YamlFile::table("easybuild/templates.yaml")["constants"]["PYPI_SOURCE"].text.section(
                '%', 0, 0));
        QCOMPARE(server.requests(), QStringList{usual.host() + ":443"});

        const Outcome added = run(server, R"(cairn indexes pypi=${server/127/ada:hunter2@127}/index
            c updates py-six --online --add py-six)");
        VERIFY_SUCCESS(added);
        QVERIFY(!added.text().contains("hunter2"));
        VERIFY_HAS(here->read("packages/py-six/package.py"), sha256Of("six"));
        QCOMPARE(server.requests().mid(1),
                 (QStringList{"/index/simple/six/", "/files/six-2.tar.gz"}));
    }

    void indexesAreSettings() {
        VERIFY_PRINTS(here->run("cairn indexes cran=https://example.org/r pypi=http://example.org"),
                      "cran  https://example.org/r\npypi  http://example.org\n");
        QCOMPARE(here->run("cairn indexes pypi= --json").json().value("indexes"),
                 (QJsonObject{{"cran", "https://example.org/r"}}));
        VERIFY_HAS(here->run("cairn indexes cran=example.org").err, "must start with");
        VERIFY_HAS(here->run("cairn indexes npm=https://example.org").err, "npm");
    }

    void anEasyconfigIsDerivedWithItsChecksum() {
        const WebServer server(published());
        const auto rest = [&](const QByteArray& file, const QByteArray& bytes) -> QByteArray {
            return "source_urls = ['" + server.url() + "/pub']\nsources = [SOURCE_TAR_GZ]\n" +
                   "checksums = [{'" + file + "': '" + sha256Of(bytes) + "'}]\n" +
                   "exts_list = [('six', '1', {'source_urls': ['" + server.url() +
                   "/gone'], 'checksums': ['" + sha256Of("kept") + "']})]";
        };
        here->add("lib", "1.9", rest("lib-1.9.tar.gz", "old"));
        const Outcome added = run(server, "c updates lib-1.9.eb --online --add lib --into new");
        VERIFY_SUCCESS(added);
        QCOMPARE(here->read("new/lib-1.10.eb"),
                 easyconfig("lib", "1.10", rest("lib-1.10.tar.gz", "lib")));
        QVERIFY2(!added.err.contains("left-to-do"), qPrintable(added.err));
    }

    void anEasyconfigFromACommitGetsTheCommitOfTheRelease() {
        const WebServer server({});
        const QByteArray commit = makeTaggedRepository();
        const QByteArray old =
            here->run("git -C .git-remotes/lib.git rev-parse v1.2").out.trimmed().toUtf8();
        here->add("lib", "1.2",
                  "sources = [{'filename': SOURCE_TAR_XZ, 'git_config': {'url': '" +
                      here->path(".git-remotes").toUtf8() + "', 'repo_name': 'lib', 'commit': '" +
                      old + "'}}]");
        VERIFY_SUCCESS(run(server, "c updates lib-1.2.eb --online --add lib --into new"));
        VERIFY_HAS(here->read("new/lib-1.3.eb"), commit);
        VERIFY_HAS(here->read("new/lib-1.3.eb"), "{'lib-1.3.tar.xz': '");
    }

    void aSourceThatIgnoresTheVersionIsRefused() {
        const WebServer server(published());
        here->add("lib", "1.9", "sources = ['" + server.url() + "/pub/lib-1.9.tar.gz']");
        VERIFY_SUCCESS(run(server, R"(
            refused 'does not change with its version' c updates lib-1.9.eb --online --add lib --into new
            test ! -e new)"));
    }

    void extensionsComeFromTheIndexes() {
        const WebServer server(published());
        const auto bundle = [&](const QByteArray& six, const QByteArray& table) -> QByteArray {
            return "exts_list = [\n    'stats',\n"
                   "    ('six', " +
                   six +
                   ", 'source_urls': [PYPI_SOURCE]}),\n"
                   "    ('data.table', " +
                   table +
                   ", 'source_urls': [CRAN_SOURCE],\n"
                   "        'source_tmpl': '%(name)s_%(version)s.tar.gz'}),\n]";
        };
        const auto at = [](const QByteArray& version, const QByteArray& bytes) -> QByteArray {
            return '\'' + version + "', {'checksums': ['" + sha256Of(bytes) + "']";
        };
        here->add("bundle", "2026", bundle(at("1", "old"), at("1.2-1", "old")));
        const Outcome found = run(server, R"(cairn indexes {pypi,cran}=$server/index >/dev/null
            c updates bundle-2026.eb --online --json)");
        QCOMPARE(releasesIn(found), (QStringList{"six: 2", "data.table: 1.2-3"}));
        QCOMPARE(found.json().value("updates")[0]["extension_of"], "bundle");
        VERIFY_SUCCESS(run(server, R"(c updates bundle-2026.eb --online --add six
            c updates bundle-2026.eb --online --add bundle-2026/data.table)"));
        QCOMPARE(here->read("bundle-2026.eb"),
                 easyconfig("bundle", "2026", bundle(at("2", "six"), at("1.2-3", "table"))));
        QCOMPARE(server.requests().filter(":443"), QStringList());
    }
};

CAIRN_SUITE(ReleasesTest)

} // namespace cairn::test

#include "releases_test.moc"
