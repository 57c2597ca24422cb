#include "tests/support/test.h"
#include "tests/support/web_server.h"
#include "tests/ui/window.h"

#include <QCryptographicHash>

namespace cairn::test {

class SettingSourcesTest : public Suite {
    Q_OBJECT

private slots:
    void anIncludeIsFetchedByItsFixAndItsSettingsAreListed() {
        const QByteArray shared = "packages:\n  mailbox:\n    variants: ~checksums\n";
        const WebServer server({{"/shared.yaml", shared}});
        const QByteArray sha256 =
            QCryptographicHash::hash(shared, QCryptographicHash::Sha256).toHex();
        const QByteArray url = server.url() + "/shared.yaml";
        here->write("site/concretizer.yaml", "concretizer:\n  unify: false\n");
        Window window;
        window.open(here->write("spack.yaml", "spack:\n  specs: [mailbox]\n  include:\n  - site\n"
                                              "  - {path: '" +
                                                  url + "', sha256: " + sha256 + "}\n")
                        .id());
        QCOMPARE(server.requests(), QStringList());
        window.clickButton("Fetch " + url);
        QCOMPARE(window.rowsOf("Problems"), QStringList());

        window.trigger("show:stackSettings");
        window.clickButton("Where Settings Come From…");
        QCOMPARE(window.rowsOf("Effective settings"),
                 (QStringList{"concretizer:unify", "packages:mailbox:variants"}));
        window.fillIn("Filter the settings", "unify");
        QCOMPARE(window.rowsOf("Effective settings", 2), QStringList{"site/concretizer.yaml:2"});
        window.clickRow("Effective settings", "concretizer:unify");
        window.press("Return");
        QVERIFY(window.workspace.documentOf(here->path("site/concretizer.yaml")));
    }
};

CAIRN_SUITE(SettingSourcesTest)

} // namespace cairn::test

#include "setting_sources_test.moc"
