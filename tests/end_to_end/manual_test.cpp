#include "core/base/files.h"
#include "tests/support/test.h"

#include <QDirIterator>
#include <QRegularExpression>

namespace cairn::test {

class ManualTest : public Suite {
    Q_OBJECT

    static QString textOf(const QString& path) {
        return QString::fromUtf8(readFile(path).value_or(""));
    }

    /// Returns a task's commands as a script, in which a command that is said to fail must fail.
    static QString commandsOf(const QString& task) {
        static const QRegularExpression block("```sh\n(.*?)```",
                                              QRegularExpression::DotMatchesEverythingOption);
        static const QRegularExpression failing("(.*)# This fails[.]");
        QString script;
        for (const auto& match :
             block.globalMatch(textOf(TESTS_FOLDER "/../docs/tasks/" + task + ".md")))
            script += match.captured(1);
        return script.replace(failing, "if \\1; then exit 1; fi");
    }

    static QStringList anchorsOf(const QString& path) {
        static const QRegularExpression heading("^#+ (.*)$", QRegularExpression::MultilineOption);
        static const QRegularExpression punctuation(R"([^\w -])");
        QStringList anchors{QString()};
        for (const auto& match : heading.globalMatch(textOf(path)))
            anchors.append(match.captured(1).toLower().remove(punctuation).replace(' ', '-'));
        return anchors;
    }

private slots:
    void theTasksOnTheDemoRunInTheirOrder() {
        for (const char* task :
             {"try-it", "add-software", "fix-a-failed-build", "upgrade", "roll-back"}) {
            QVERIFY2(commandsOf(task).contains(u"cairn "), task);
            VERIFY_SUCCESS(here->run("export HOME=$PWD; unset XDG_DATA_HOME\n" + commandsOf(task)));
        }
        VERIFY_PRINTS(here->run(".local/share/cairn/apps/software/hello/1.0/bin/hello"), "Hello\n");
    }

    void eachLinkLeadsToAPageAndAHeading() {
        static const QRegularExpression link(R"(\]\(([^):#]*)#?([^):]*)\))");
        QStringList pages{TESTS_FOLDER "/../README.md", TESTS_FOLDER "/../CHANGELOG.md"};
        QDirIterator docs(TESTS_FOLDER "/../docs", {"*.md"}, QDir::Files,
                          QDirIterator::Subdirectories);
        while (docs.hasNext())
            pages.append(docs.next());
        QStringList broken;
        for (const QString& page : std::as_const(pages)) {
            for (const auto& match : link.globalMatch(textOf(page))) {
                const QString file = match.captured(1);
                const QString path = file.isEmpty() ? page : QFileInfo(page).dir().filePath(file);
                if (!QFileInfo::exists(path) || !anchorsOf(path).contains(match.captured(2)))
                    broken.append(QFileInfo(page).fileName() + match.captured());
            }
        }
        QCOMPARE(broken.join(' '), QString());
    }
};

CAIRN_SUITE(ManualTest)

} // namespace cairn::test

#include "manual_test.moc"
