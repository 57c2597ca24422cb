#include "core/base/text.h"
#include "core/easybuild/edit/form.h"
#include "tests/core/form_property.h"
#include "tests/support/test.h"

namespace cairn::test {
namespace {

/// Writes easyconfigs in the many styles that people write them.
class EasyconfigWriter {
public:
    explicit EasyconfigWriter(quint32 seed) : m_random(seed) {}

    QByteArray write() {
        QString text = "# Écrit à la main\nlocal_word = 'computed'\n";
        text += statement("easyblock", quoted(oneOf({"PythonBundle", "CMakeMake", "EB_own"})));
        text += "name = 'app'" + oneOf({"\n", "; "}) + "version = " + quoted(version()) + '\n';
        text += statement("toolchain", oneOf({"SYSTEM", "{'name': 'GCC', 'version': '14'}"}));
        text += statement("description", oneOf({phrase(), "\"\"\"Größe\n ≥ 2, \\\n\"x\".\"\"\""}));
        text += maybe(statement("toolchainopts", listOf("{}", {"'pic': True", "'cstd': 'c99'"})));
        text += builtUp("sources", listOf("[]", {"SOURCE_TAR_GZ", word()}), "[('a' '.zip')]");
        text += maybe(statement("patches", listOf("[]", {word(), "('b.patch', 1)"})));
        text += maybe(statement("checksums", listOf("[]", {checksum(), checksum(), checksum()})));
        text += maybe(builtUp("dependencies", listOf("[]", {dependency(), dependency()}),
                              listOf("[]", {dependency()})));
        text += maybe(builtUp("configopts", phrase(), phrase()));
        text += maybe(
            builtUp("exts_list", listOf("[]", {part(), word(), part()}), listOf("[]", {part()})));
        text += maybe(statement("components", listOf("[]", {part(), part()})));
        text += maybe(statement("modextravars", listOf("{}", {"'A': " + phrase(), "'B': ['x']"})));
        text += maybe(statement("runtest", oneOf({"False", word()})));
        text += maybe(statement("skipsteps", listOf("[]", {word(), word()})));
        text += maybe("if ARCH == 'none':\n    start_dir = 'a'\nelse:\n    start_dir = 'b'\n");
        text += maybe("if ARCH == 'none':\n    preinstallopts = 'a'\n");
        if (m_random.bounded(3) == 0)
            text.chop(1);
        return (oneOf({"", "\uFEFF"}) + text.replace('\n', oneOf({"\n", "\r\n"}))).toUtf8();
    }

private:
    QString oneOf(const QStringList& texts) { return texts[m_random.bounded(texts.size())]; }
    QString maybe(const QString& text) { return oneOf({text, text, ""}); }
    QString comment() { return oneOf({"", compose("  # Remark %1.", ++m_serial)}); }
    QString version() { return compose("1.%1", ++m_serial); }
    QString word() { return quoted(compose("word%1", ++m_serial)); }
    QString dependency() { return '(' + word() + ", " + quoted(version()) + ')'; }

    QString quoted(const QString& text) {
        return oneOf({"'%1'", "\"%1\"", "r'%1'", "'''%1'''"}).arg(text);
    }

    QString phrase() {
        return oneOf({word(), R"('it\'s \d é\t😀 ')", "'--%s' % local_word",
                      '(' + word() + comment() + "\n    " + word() + ')'});
    }

    QString checksum() {
        const QString digest = quoted(QString::number(++m_serial).leftJustified(64, 'f'));
        return oneOf({digest, "{'a.zip': " + digest + '}', "None", "('sha256', " + digest + ')'});
    }

    QString part() {
        const QString options =
            listOf("{}", {"'checksums': " + listOf("[]", {checksum(), "None"}),
                          "'patches': ['p.patch']", "'buildopts': " + phrase()});
        return '(' + word() + ", " + oneOf({quoted(version()), "version"}) +
               oneOf({"", ", " + options}) + ')';
    }

    QString listOf(const QString& brackets, QStringList items) {
        items.resize(std::min<qsizetype>(items.size(), m_random.bounded(5)));
        if (m_random.bounded(2) == 0)
            return brackets[0] + items.join(", ") + brackets[1];
        QString text = brackets[0] + comment();
        for (qsizetype i = 0; i < items.size(); ++i)
            text += "\n    " + items[i] + (i + 1 < items.size() ? "," : maybe(",")) + comment();
        return text + '\n' + brackets[1];
    }

    QString statement(const QString& name, const QString& value) {
        const QString replaced = oneOf({"", "", name + " = 'replaced'\n"});
        return replaced + name + oneOf({" = ", "="}) + value + comment() + '\n';
    }

    QString builtUp(const QString& name, const QString& first, const QString& more) {
        return statement(name, first) + maybe(name + " += " + more + comment() + '\n');
    }

    QRandomGenerator m_random;
    int m_serial = 0;
};

/// The form alone, without the cost of resolving the recipe.
Result<Form> formOfEasyconfig(const Snapshot& snapshot, const RecipeFile& file) {
    easybuild::EasyconfigLoader loader(*snapshot.reader(), snapshot.context());
    return easybuild::formOf(loader.load(file), loader);
}

} // namespace

class EasyconfigFormPropertyTest : public Suite {
    Q_OBJECT

private slots:
    /// docs/easyconfig-form.md says how to give this test a repository of real recipes.
    void eachEditReadsBackAndChangesNothingElse() {
        QList<RecipeFile> files = recipesFromEnvironment("*.eb");
        FormProperty property(files.isEmpty() ? FormProperty::Pace::OneByOne
                                              : FormProperty::Pace::Together,
                              formOfEasyconfig);
        const bool isGenerated = files.isEmpty();
        for (quint32 seed = 1; isGenerated && seed <= 20; ++seed)
            files.append(here->write(compose("%1.eb", seed), EasyconfigWriter(seed).write()));
        const Snapshot snapshot;
        for (const RecipeFile& file : std::as_const(files))
            property.check(snapshot, file);
        qInfo().noquote() << property.report();
        for (const QString& fault : property.faults())
            qWarning().noquote() << fault;
        QVERIFY(property.faults().isEmpty());
        QVERIFY(!isGenerated || property.count("unreadable") == 0);
        QVERIFY(property.count("set") > 5 * property.count("recipes"));
        QVERIFY(property.count("refused") < property.count("set") / 10);
    }

    void theCheckNoticesAnEditThatGoesAstray() {
        // In this form, the field of the version leads to the homepage.
        FormProperty property(FormProperty::Pace::OneByOne, [](const auto&... arguments) {
            Form form = formOfEasyconfig(arguments...).value();
            form[0].options[1].key = "homepage";
            return form;
        });
        property.check(here->snapshot(), here->add("app", "1"));
        VERIFY_HAS(property.faults().join('\n'), "it changes bytes outside its own text");
    }
};

CAIRN_SUITE(EasyconfigFormPropertyTest)

} // namespace cairn::test

#include "form_property_test.moc"
