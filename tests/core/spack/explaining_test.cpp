#include "core/base/lists.h"
#include "core/base/text.h"
#include "tests/core/spack/package_suite.h"

namespace cairn::test {

class ExplainingTest : public PackageSuite {
    Q_OBJECT

    /// What each fix of the first problem makes of the text.
    QStringList mended(const RecipeFile& file) {
        const QByteArray text = snapshot().catalog().read(file).value();
        QStringList texts = mapped(check(file).problems.value(0).fixes, [&](const Fix& fix) {
            return QString::fromUtf8(applied(text, fix.edits));
        });
        texts.sort();
        return texts;
    }

    void addApp() {
        add("base", "version('8')\nversion('7')\nvariant('gpu', default=False)\n"
                    "conflicts('+gpu', when='@:7', msg='GPUs need base 8')");
        add("app", "version('1')\nvariant('gpu', default=False)\nvariant('docs', default=False)\n"
                   "variant('precision', default='double', values=('single', 'double'))\n"
                   "depends_on('base')\ndepends_on('base+gpu', when='+gpu')");
    }

private slots:
    void anUnreadablePackageIsNotGoneRoundInSilence_data() {
        QTest::addColumn<QByteArray>("broken");
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QByteArray>("settings");
        const QByteArray provider = "version('1'))\nprovides('mpi')";
        const QByteArray plain = "version('1'))";
        QTest::newRow("first provider") << QByteArray("ampi") << provider << QByteArray();
        QTest::newRow("provider of several virtuals")
            << QByteArray("ampi")
            << QByteArray("version('1'))\nprovides('blas@2:',\n  'mpi', when='@1')")
            << QByteArray();
        QTest::newRow("preferred provider")
            << QByteArray("zmpi") << plain << QByteArray("all: {providers: {mpi: [zmpi]}}");
        QTest::newRow("default variant") << QByteArray("gpu") << plain << QByteArray();
    }

    void anUnreadablePackageIsNotGoneRoundInSilence() {
        QFETCH(const QByteArray, broken);
        QFETCH(const QByteArray, text);
        QFETCH(const QByteArray, settings);
        for (const char* name : {"ampi", "zmpi"})
            add(name, "version('1')\nprovides('mpi')");
        add("gpu", "version('1')");
        add("app", "version('1')\nvariant('gpu', default=True)\ndepends_on('mpi')\n"
                   "depends_on('gpu', when='+gpu')");
        const RecipeFile file = add(broken, text);
        configure(settings);
        const Problems problems = check("app").problems;
        QCOMPARE(linesAndCodes(problems), QStringList{"3: syntax"});
        QCOMPARE(problems.first().location.file, file.id());
        QVERIFY(check(broken == "ampi" ? "app ~gpu ^zmpi" : "ampi").solvable());
    }

    void aRefusalNamesOnlyWhatIsInTheWay() {
        addApp();
        const Problem problem = check("app+docs+gpu ^base@7").problems.value(0);
        QCOMPARE(problem.code, "unsolvable");
        QVERIFY(!problem.message.contains("docs"));
        QStringList notes = mapped(problem.related, [](const Note& note) {
            return compose("%1: %2", note.location.line, note.message);
        });
        notes.sort();
        QCOMPARE(notes,
                 (QStringList{"6: base: GPUs need base 8.", "8: app needs base+gpu when +gpu."}));
        QCOMPARE(mended(RecipeFile::typed("app+docs+gpu ^base@7")),
                 (QStringList{"app+docs ^base@7", "app+docs+gpu", "app+docs+gpu ^base"}));
    }

    void aLongChainIsCutToTenLines() {
        constexpr int length = 30;
        for (int i = 0; i < length; ++i)
            add("p" + QByteArray::number(i), "version('1')\nvariant('x', default=False)\n"
                                             "depends_on('p" +
                                                 QByteArray::number(i + 1) + "+x', when='+x')");
        add("p" + QByteArray::number(length),
            "version('1')\nvariant('x', default=False)\nconflicts('+x', msg='The end')");
        const Problem problem = check("p0+x").problems.value(0);
        QVERIFY(1 + problem.related.size() + problem.fixes.size() <= 10);
        VERIFY_HAS(mapped(problem.related, &Note::message).join(' '), "The end");
    }

    void aMisspellingGetsTheNearestWord() {
        addApp();
        QCOMPARE(mended(RecipeFile::typed("app ^bsae")), QStringList{"app ^base"});
        QCOMPARE(mended(RecipeFile::typed("app +dosc")), QStringList{"app +docs"});
        QCOMPARE(mended(RecipeFile::typed("app precision=singel")),
                 QStringList{"app precision=single"});
        QCOMPARE(mended(RecipeFile::typed("base@7.5")), (QStringList{"base", "base@7", "base@8"}));
    }

    void aPinThatIsGoneIsNamedOnItsLine() {
        add("xml", "version('2.13')");
        const RecipeFile file = add("app", "version('1')\ndepends_on('xml@2.9.10')");
        QCOMPARE(linesAndCodes(check(file).problems), QStringList{"4: unknown-version"});
        const QStringList texts = mended(file);
        QCOMPARE(texts.size(), 2);
        for (const QString& text : texts) {
            here->write(file.path, text.toUtf8());
            QCOMPARE(solve("app"), "app@1, xml@2.13");
        }
    }

    void faultsInAPackageAreFound_data() {
        QTest::addColumn<QByteArray>("faulty");
        QTest::addColumn<QByteArray>("sound");
        const auto row = [](const char* problem, const QByteArray& faulty,
                            const QByteArray& sound) { QTest::newRow(problem) << faulty << sound; };
        const QByteArray arguments = "def arguments(self, words):\n    words.append('-a')\n";
        row("6: nested-list", arguments + "    words.append(['-b', '-c'])",
            arguments + "    words.extend(['-b', '-c'])");
        row("4: unused-variant", "variant('idle', default=True)",
            "variant('idle', default=True)\ndepends_on('pmix', when='+idle')");
        row("4: unknown-variant", "depends_on('pmix', when='+nothing')", "depends_on('pmix')");
        row("4: missing-patch", "patch('lost.patch')", "patch('package.py')");
        const QByteArray choice = "variant('pm', default='a', values=('a', 'b', 'c'))\n"
                                  "depends_on('pmix', when='pm=b')\ndef arguments(self):\n";
        row("8: undeclared-dependency",
            choice + "    if 'pm=c' in self.spec:\n        return self.spec['pmix']",
            choice + "    if 'pm=b' in self.spec:\n        return self.spec['pmix']");
    }

    void faultsInAPackageAreFound() {
        QFETCH(QByteArray, faulty);
        QFETCH(QByteArray, sound);
        add("pmix", "version('1')");
        QCOMPARE(linesAndCodes(check(add("app", "version('1')\n" + faulty)).problems),
                 QStringList{QTest::currentDataTag()});
        QCOMPARE(linesAndCodes(check(add("app", "version('1')\n" + sound)).problems),
                 QStringList());
    }
};

CAIRN_SUITE(ExplainingTest)

} // namespace cairn::test

#include "explaining_test.moc"
