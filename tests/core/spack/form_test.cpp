#include "core/base/lists.h"
#include "core/workspace/queries/editing.h"
#include "tests/core/spack/package_suite.h"

namespace cairn::test {

class FormTest : public PackageSuite {
    Q_OBJECT

    void addPackages() {
        add("mpich", "version('4')\nprovides('mpi')");
        add("openmpi", "version('5')\nprovides('mpi')");
        add("lib", "version('2')\nversion('1.1')\nversion('1')\nvariant('x', default=False)");
        add("app", "version('1')\nvariant('cuda', default=True)\nvariant('rocm', default=False)\n"
                   "conflicts('+cuda +rocm', msg='One kind of GPU at a time')\n"
                   "depends_on('mpi')\ndepends_on('lib@:1')");
    }

    Selection selection(const char* package, const RecipeFile& subject) const {
        return {here->file(QString("packages/") + package + "/package.py"), subject};
    }

    Option option(const Selection& selection, const char* key) const {
        const auto groups = formIn(snapshot(), selection);
        for (const OptionGroup& group : groups) {
            if (const Option* found = findBy(group.options, &Option::key, key))
                return *found;
        }
        return {};
    }

    QString edited(const Selection& selection, const char* key, const char* value) const {
        const Snapshot now = snapshot();
        const auto change = changeFor(now, selection, key, value);
        return change ? applied(now.catalog().read(change->file).value(), change->edits)
                      : change.error().message;
    }

private slots:
    void aBlockedVariantHasItsReasonAndItsRemedy() {
        addPackages();
        const Choice chosen =
            option({RecipeFile::typed("app +cuda")}, "variant.rocm").choices.value(0);
        VERIFY_HAS(chosen.blockedReason, "One kind of GPU at a time");
        QVERIFY(!chosen.changesDefaults);
        QCOMPARE(solve(chosen.remedy.value), "app@1 ~cuda+rocm, lib@1.1, openmpi@5");
        QVERIFY(
            option({RecipeFile::typed("app")}, "variant.rocm").choices.value(0).changesDefaults);
    }

    void aChoiceThatNeedsASecondValueAsksForIt_data() {
        QTest::addColumn<QByteArray>("rules");
        QTest::addColumn<QByteArray>("key");
        QTest::addColumn<QString>("solved");
        const QByteArray chip =
            "variant('chip', 'none', values=('none', 'g90', 'g94'), sticky=True";
        QTest::newRow("a conflict with the switch")
            << QByteArray(chip + ", when='+accel')\nconflicts('chip=none', when='+accel')")
            << QByteArray("variant.accel") << "ray@1 +accel chip=g90";
        QTest::newRow("a conflict that does not name the switch")
            << QByteArray(chip + ", when='+accel')\nconflicts('chip=none')")
            << QByteArray("variant.accel") << "ray@1 +accel chip=g90";
        QTest::newRow("a requirement")
            << QByteArray(chip + ", when='+accel')\nrequires('chip=g94', when='+accel')")
            << QByteArray("variant.accel") << "ray@1 +accel chip=g94";
        QTest::newRow("a value, and no switch")
            << QByteArray(chip + ", when='on=gpu')\nconflicts('chip=none', when='on=gpu')")
            << QByteArray("variant.on") << "ray@1 chip=g90 on=gpu";
    }

    void aChoiceThatNeedsASecondValueAsksForIt() {
        QFETCH(QByteArray, rules);
        QFETCH(QByteArray, key);
        QFETCH(QString, solved);
        add("ray", "version('1')\nvariant('accel', False)\n"
                   "variant('on', 'cpu', values=('cpu', 'gpu'))\n" +
                       rules);
        const Remedy remedy = option({RecipeFile::typed("ray")}, key).choices.last().remedy;
        VERIFY_HAS(remedy.question, "needs a value for chip.");
        QCOMPARE(solve(remedy.value), solved);
    }

    void aNodeSaysWhyItIsHereAtThisVersion() {
        addPackages();
        QStringList notes;
        const auto groups = formIn(snapshot(), selection("lib", RecipeFile::typed("app")));
        for (const OptionGroup& group : groups)
            notes += mapped(group.notes, &Note::message);
        QCOMPARE(notes,
                 (QStringList{"app needs lib@:1.", "1.1 is used, and not 2. app needs lib@:1."}));
    }

    void choicesAreWrittenIntoTheSpec() {
        addPackages();
        const RecipeFile spec = RecipeFile::typed("app  +cuda ^mpich");
        QCOMPARE(edited({spec}, "variant.cuda", "false"), "app  ~cuda ^mpich");
        QCOMPARE(edited({spec}, "variant.cuda", ""), "app ^mpich");
        QCOMPARE(edited({spec}, "provider.mpi", "openmpi"), "app  +cuda %mpi=openmpi");
        QCOMPARE(edited(selection("lib", spec), "version", "1"), "app  +cuda ^mpich ^lib@=1");
        QVERIFY(option({spec}, "variant.cuda").chosen);
        QVERIFY(!option({spec}, "variant.rocm").chosen);
    }

    void aChoiceForAProviderDoesNotReplaceTheProvider() {
        addPackages();
        add("openmpi", "version('5')\nprovides('mpi')\nvariant('fast', default=False)\n"
                       "depends_on('zip')");
        add("gzip", "version('1')\nprovides('zip')");
        add("pigz", "version('1')\nprovides('zip')");
        add("lib", "version('1')\nvariant('x', default=False)\ndepends_on('zip')");
        configure("all: {providers: {zip: [gzip]}}");
        const RecipeFile stack = here->write("spack.yaml", "spack:\n  specs: [app]\n");
        QVERIFY(!edited(selection("openmpi", stack), "variant.fast", "true").contains(" mpi:"));
        here->write(stack.path,
                    edited(selection("openmpi", stack), "provider.zip", "pigz").toUtf8());
        VERIFY_HAS(QString(here->read(stack.path)), " mpi:");
        QCOMPARE(summary(check(stack)), "app@1, lib@1, openmpi@5, pigz@1");
    }

    void aReasonSaysWhoseChoiceIsInTheWay() {
        addPackages();
        add("tool", "version('1')\nvariant('x', default=True)\ndepends_on('lib')\n"
                    "depends_on('lib+x', when='+x')");
        const auto reasonIn = [&](const QByteArray& text) {
            const RecipeFile stack = here->write("spack.yaml", "spack:\n  " + text + '\n');
            return option(selection("lib", stack), "variant.x").choices.value(0).blockedReason;
        };
        VERIFY_HAS(reasonIn("specs: [tool+x]"), "Not with tool +x.");
        QCOMPARE(reasonIn("specs: [lib]\n  packages: {lib: {require: ~x}}"),
                 "Not with ~x in the stack's settings.");
    }

    void aStackChangesInNoOtherByte() {
        addPackages();
        const QByteArray text = "\xef\xbb\xbf# Größe\r\nspack:\r\n  specs:\r\n"
                                "  - 'app'   # ours\r\n  view: false\r\n";
        const RecipeFile stack = here->write("spack.yaml", text);
        QCOMPARE(edited(selection("app", stack), "variant.cuda", "false"),
                 QString(QByteArray(text).replace("'app'", "'app ~cuda'")));

        const auto change = changeFor(snapshot(), selection("lib", stack), "variant.x", "true");
        here->write(stack.path, applied(text, change.value().edits));
        QCOMPARE(summary(check(stack)), "app@1, lib@1.1 +x, openmpi@5");
        QVERIFY(option(selection("lib", stack), "variant.x").chosen);
    }
};

CAIRN_SUITE(FormTest)

} // namespace cairn::test

#include "form_test.moc"
