#include "tests/support/test.h"
#include "tests/support/web_server.h"
#include "tests/ui/window.h"

#include <QCryptographicHash>
#include <QLabel>

namespace cairn::test {

class UpdatesWindowTest : public Suite {
    Q_OBJECT

    static constexpr int newerColumn = 3;

    void openSpackStack(Window& window) const {
        window.open(here->write("spack.yaml", "spack:\n  specs: [app@1]\n").id());
    }

    void addPackages() const {
        VERIFY_SUCCESS(here->run(R"(
            package lib 'has_code = False' 'version("2")' 'version("1")'
            package app 'has_code = False' 'version("3")' 'version("1")' 'depends_on("lib@1")'
            cairn repo add .)"));
    }

private slots:
    void aClickOnANewerVersionLeadsToTheUpgrade() {
        addPackages();
        Window window;
        openSpackStack(window);
        window.clickRow("Stack", "3", newerColumn);
        VERIFY_HAS(window.textOf("Diff"), "app@3");
        window.clickButton("Apply");
        QCOMPARE(window.rowsOf("Stack", 1), QStringList{"3"});
        QCOMPARE(window.rowsOf("Stack", newerColumn), QStringList{""});
    }

    void thePageLeadsToTheLineThatHoldsAPackageBack() {
        addPackages();
        Window window;
        openSpackStack(window);
        QCOMPARE(window.rowsOf("Updates"), (QStringList{"app", "lib"}));
        QCOMPARE(window.rowsOf("Updates", 5),
                 (QStringList{"The stack asks for app@1.", "app needs lib@1."}));
        window.clickRow("Updates", "lib");
        auto* notes = window.shown<QWidget>("Notes on the update");
        window.click(notes->findChild<QAbstractButton*>());
        window.settle();
        QCOMPARE(window.mode(), "Recipe");
        QCOMPARE(window.workspace.selection()->file().title(), "app/package.py");
    }

    void aReleaseIsFoundOnRequestAndAddedThroughTheReview() {
        qputenv("no_proxy", "127.0.0.1");
        const WebServer server(
            {{"/mirror/simple/lib/", "<a href=/lib-2.tar.gz>"}, {"/lib-2.tar.gz", "two"}});
        const auto from = [&](const QByteArray& folder) -> QByteArray {
            return "source_urls = ['" + server.url() + folder + "']\nsources = [SOURCE_TAR_GZ]";
        };
        here->add("lib", "1", from("/packages/source/l/lib"));
        here->add("other", "1", from("/gone"));
        Window window;
        window.open(here->write("stack.yaml", "easyconfigs: [lib-1.eb, other-1.eb]\n").id());
        window.trigger("show:updates");
        window.clickButton("Indexes…");
        window.enter("Base URL of PyPI", "nowhere");
        VERIFY_HAS(window.textOf("Why the URLs were not saved"), "must start with");
        window.enter("Base URL of PyPI", server.url() + "/mirror");
        QCOMPARE(server.requests(), QStringList());

        window.clickButton("Ask Online");
        QCOMPARE(window.rowsOf("Updates", 4), (QStringList{"2", ""}));
        QCOMPARE(window.textOf("Summary of the updates"),
                 "1 package with a newer version. No answer about 1 package.");
        window.clickRow("Stack", "2 online", newerColumn);
        VERIFY_HAS(window.textOf("Diff"),
                   QCryptographicHash::hash("two", QCryptographicHash::Sha256).toHex());
        window.clickButton("Apply");
        QCOMPARE(window.workspace.modifiedDocuments().first()->file().name(), "lib-2.eb");
        QCOMPARE(window.rowsOf("Stack", newerColumn), (QStringList{"2", ""}));
    }
};

CAIRN_SUITE(UpdatesWindowTest)

} // namespace cairn::test

#include "updates_test.moc"
