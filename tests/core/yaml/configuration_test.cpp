#include "core/base/lists.h"
#include "tests/support/test.h"

namespace cairn::test {

class ConfigurationTest : public Suite {
    Q_OBJECT

    Result<Configuration> load(const QByteArray& text) {
        return Configuration::load(here->write("c.yaml", text).id());
    }

    static QStringList namesIn(const Configuration& configuration) {
        return mapped(configuration.repositories(), &RepositorySettings::name);
    }

private slots:
    void aFirstLaunchHasASiteAndTheDemo() {
        const Configuration first = Configuration::load().value();
        QCOMPARE(namesIn(first), (QStringList{"site", "demo"}));
        QCOMPARE(namesIn(first.withRepository({"up", "/up"}).value()),
                 (QStringList{"site", "up", "demo"}));
        QVERIFY(!QFileInfo::exists(first.path()));
    }

    void formatOneOpens() {
        const auto configuration = load("version: 1\n"
                                        "repositories:\n"
                                        "- {name: a, path: a b, revision: 5.10}\n"
                                        "- {name: b, path: /b, site: yes}\n"
                                        "hosts:\n"
                                        "  local:\n"
                                        "    prefix: /apps\n"
                                        "    build_folder: /scratch\n"
                                        "    sources: [/s]\n"
                                        "    cores: 8\n"
                                        "    packages_at_once: 3\n");
        QCOMPARE(
            configuration->repositories(),
            (QList<RepositorySettings>{{"a", here->path("a b"), "5.10"}, {"b", "/b", {}, true}}));
        QCOMPARE(configuration->localHost(),
                 (HostSettings{.tree = {"/apps", "/scratch", {"/s"}},
                               .scheduler = {.cores = 8, .packagesAtOnce = 3}}));
    }

    void changesKeepCommentsAndLayout() {
        auto configuration = load("# Ours\r\n"
                                  "repositories:\r\n"
                                  "  - name: a # first\r\n"
                                  "    path: /a\r\n"
                                  "    site: true\r\n"
                                  "  - name: b\r\n"
                                  "    path: /b\r\n");
        HostSettings host = configuration->localHost();
        host.tree.sourceFolders = {"/my sources"};
        const auto change = [&](const Configuration& now) {
            return now.withSite("b")->withRevision("a", "v1")->withHost(host);
        };
        QVERIFY(Configuration::update(change, configuration->path()));
        QCOMPARE(here->read("c.yaml"), "# Ours\r\n"
                                       "repositories:\r\n"
                                       "  - name: b\r\n"
                                       "    path: /b\r\n"
                                       "    site: true\r\n"
                                       "  - name: a # first\r\n"
                                       "    path: /a\r\n"
                                       "    site: false\r\n"
                                       "    revision: v1\r\n"
                                       "hosts:\r\n"
                                       "  local:\r\n"
                                       "    sources: [\"/my sources\"]\r\n");
    }

    void anEmptyFileCanBeFilled() {
        QCOMPARE(namesIn(load("# Nothing yet")->withRepository({"a", "/a"}).value()),
                 QStringList{"a"});
    }

    void mistakesAreNamed_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("complaint");
        QTest::newRow("misspelt") << "hosts:\n  local:\n    prefx: /a"
                                  << ":3:5: error: There is no setting prefx. Did you mean prefix?";
        QTest::newRow("not a number")
            << "hosts: {local: {cores: many}}" << ":1:24: error: cores cannot be 'many'";
        QTest::newRow("no path") << "repositories:\n- name: a"
                                 << ":2:3: error: A repository needs a name and a path";
        QTest::newRow("newer") << "version: 2\nnovelty: 1" << "A newer Cairn";
    }

    void mistakesAreNamed() {
        QFETCH(QString, text);
        QFETCH(QString, complaint);
        const auto configuration = load(text.toUtf8());
        QVERIFY(!configuration);
        VERIFY_HAS(toText(configuration.error()), complaint);
    }
};

CAIRN_SUITE(ConfigurationTest)

} // namespace cairn::test

#include "configuration_test.moc"
