#include "core/base/lists.h"
#include "tests/support/test.h"

namespace cairn::test {

class EasystackTest : public Suite {
    Q_OBJECT

    StackContents readStack(const RecipeFile& stack) const {
        const Snapshot snapshot = here->snapshot();
        return snapshot.ecosystemOf(stack).stacks->read(stack, snapshot.context());
    }

    Result<TextEdits> addToStack(const RecipeFile& stack, const QByteArray& text,
                                 const RecipeFile& recipe) const {
        const Snapshot snapshot = here->snapshot().withDraft(stack, text);
        return snapshot.ecosystemOf(stack).stacks->add(stack, recipe, snapshot.context());
    }

private slots:
    void bothFormsAreRead_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QStringList>("problems");
        const QStringList none;
        QTest::newRow("list") << "easyconfigs:\n  - tool-2.30.eb" << none;
        QTest::newRow("no ending, with options")
            << "easyconfigs:\n  - tool-2.30:\n      options: {robot: true}" << none;
        QTest::newRow("path") << "easyconfigs: [./tool-2.30.eb]" << none;
        QTest::newRow("older")
            << "software:\n  tool:\n    toolchains:\n      SYSTEM:\n        versions: [2.30]"
            << none;
        QTest::newRow("older, by version")
            << "software: {tool: {toolchains: {SYSTEM: {versions: {2.3: {versionsuffix: '0'}}}}}}"
            << none;
        QTest::newRow("misindented options")
            << "easyconfigs:\n  - tool-2.30.eb:\n    options:\n      robot: true"
            << QStringList{"3: bad-stack"};
        QTest::newRow("an option for eb")
            << "easyconfigs:\n  - tool-2.30.eb:\n      options:\n        module-only: true"
            << QStringList{"4: unsupported-option"};
    }

    void bothFormsAreRead() {
        QFETCH(QString, text);
        const RecipeFile tool = here->add("tool", "2.30");
        const RecipeFile stack = here->write("stack.yaml", text.toUtf8());
        const StackContents contents = readStack(stack);
        QTEST(linesAndCodes(contents.problems), "problems");
        QCOMPARE(mapped(contents.entries, &StackEntry::file),
                 QList<std::optional<RecipeFile>>{tool});
    }

    void aMisspeltEntryHasAFix() {
        here->add("tool", "2.30");
        const QByteArray text = "easyconfigs:\n- tool-2.3.eb # ours\n";
        const RecipeFile stack = here->write("stack.yaml", text);
        const Problems problems = here->snapshot().check({stack}).problems;
        QCOMPARE(linesAndCodes(problems), QStringList{"2: missing-recipe"});
        QCOMPARE(applied(text, problems[0].fixes.value(0).edits),
                 "easyconfigs:\n- tool-2.30.eb # ours\n");
    }

    void aHugeStackIsRefusedAndFewOfManySlipsAreGuessedAt() {
        here->add("zlib", "1");
        const auto problemsOf = [&](const QByteArray& entry, int count) {
            const QByteArray stack = "easyconfigs: [" + entry.repeated(count) + ']';
            return here->snapshot().check({here->write("stack.YAML", stack)}).problems;
        };
        QCOMPARE(linesAndCodes(problemsOf("zlib-1, ", 20'000)), QStringList());
        QCOMPARE(linesAndCodes(problemsOf("zlib-1, ", 20'001)), QStringList{"0: too-large"});
        const Problems slips = problemsOf("zlib-2, ", 100);
        QCOMPARE(slips.size(), 100);
        QCOMPARE(std::ranges::count(slips, 1, [](const Problem& p) { return p.fixes.size(); }), 25);
    }

    void anEntryIsAddedOnce() {
        const RecipeFile tool = here->add("tool", "1");
        QByteArray text = "# Ours\neasyconfigs:\n";
        const RecipeFile stack = here->file("stack.yaml");
        for (int time = 0; time < 2; ++time)
            text = applied(text, addToStack(stack, text, tool).value());
        QCOMPARE(text, "# Ours\neasyconfigs:\n  - tool-1.eb\n");
    }
};

CAIRN_SUITE(EasystackTest)

} // namespace cairn::test

#include "easystack_test.moc"
