#include "core/base/files.h"
#include "core/base/text.h"
#include "core/spack/edit/form.h"
#include "tests/core/form_property.h"
#include "tests/support/test.h"

#include <QRegularExpression>

namespace cairn::test {
namespace {

/// Writes packages of all three generations, in the many styles that people write them.
class PackageWriter {
public:
    explicit PackageWriter(quint32 seed) : m_random(seed) {}

    QByteArray write(const QString& className) {
        m_step = oneOf({"    ", "  ", "\t"});
        QString body = oneOf({"", "'One line'\n", "\"\"\"Größe\n≥ 2, \"x\".\n\"\"\"\n\n"});
        body += maybe("homepage = " + phrase() + comment() + '\n');
        body += oneOf({"", "url = " + word() + '\n', "git = 'a' + 'b'\n", "git = None\n"});
        for (const auto directive : {&PackageWriter::version, &PackageWriter::variant,
                                     &PackageWriter::dependency, &PackageWriter::other}) {
            for (int left = m_random.bounded(1, 4); left > 0; --left)
                body += placed((this->*directive)());
        }
        body += maybe("for n in '12':\n" + indented("depends_on('made' + n)\n"));
        body += maybe("\n@property\ndef libs(self):\n" + indented("return []\n"));
        QString text =
            "# Écrit à la main\n" +
            oneOf({"", "from spack import *\n", "from spack.package import *\n",
                   "from spack_repo.builtin.build_systems.cmake import CMakePackage\n"}) +
            "class " + className + "(CMakePackage" + maybe(", CudaPackage") + "):\n" +
            indented(body);
        if (m_random.bounded(3) == 0)
            text.chop(1);
        return (oneOf({"", "\uFEFF"}) + text.replace('\n', oneOf({"\n", "\r\n"}))).toUtf8();
    }

private:
    QString oneOf(const QStringList& texts) { return texts[m_random.bounded(texts.size())]; }
    QString maybe(const QString& text) { return oneOf({text, ""}); }
    QString comment() { return maybe(compose("  # Remark %1.", ++m_serial)); }
    QString word() { return quoted(compose("word%1", ++m_serial)); }
    QString condition() { return quoted(compose("@%1:", ++m_serial)); }
    QString when() { return oneOf({"", "when=" + condition(), "when=(1 != 2)"}); }

    QString quoted(const QString& text) {
        return oneOf({"'%1'", "\"%1\"", "r'%1'", "('%1')"}).arg(text);
    }

    QString phrase() {
        return oneOf({word(), R"('it\'s é\t😀')", "('one '" + comment() + "\n  'two')"});
    }

    QString indented(QString lines) const {
        static const QRegularExpression start("^(?=.)", QRegularExpression::MultilineOption);
        return lines.replace(start, m_step);
    }

    QString bracketed(QStringList items) {
        items.removeAll(QString());
        if (m_random.bounded(2) == 0)
            return '(' + items.join(", ") + ')';
        QString text = '(' + comment();
        for (qsizetype i = 0; i < items.size(); ++i)
            text += "\n  " + items[i] + (i + 1 < items.size() ? "," : maybe(",")) + comment();
        return text + "\n)";
    }

    QString version() {
        const QString digest = quoted(QString::number(++m_serial).leftJustified(64, 'f'));
        return "version" + bracketed({quoted(compose("1.%1", m_serial)),
                                      oneOf({"", digest, "sha256=" + digest, "md5='00'",
                                             "tag=" + word(), "branch=" + word()}),
                                      oneOf({"", "preferred=True", "deprecated=False"})});
    }

    QString variant() {
        const QString values = bracketed({word(), "'usual'", word()});
        return "variant" + bracketed({word(),
                                      oneOf({"True", "default=False", "'usual', values=" + values,
                                             "default='usual', multi=True, values=" + values,
                                             "values=any_combination_of" + values}),
                                      maybe("description=" + phrase()), when()});
    }

    QString dependency() {
        const QString types = oneOf({"'build'", bracketed({"'build'", "'run'"}), "['test']"});
        return oneOf({"depends_on", "extends"}) +
               bracketed({word(), oneOf({when(), condition()}), maybe("type=" + types)});
    }

    QString other() {
        return oneOf({"conflicts" + bracketed({condition(), when(), maybe("msg=" + phrase())}),
                      "patch" + bracketed({word(), oneOf({"", "0", "level=2"}), when()}),
                      "provides" + bracketed({word(), maybe(word()), when()})});
    }

    QString placed(const QString& call) {
        const QString line = call + comment() + '\n';
        const QString header =
            oneOf({"with when(" + condition() + "):", "if 1 < 2:",
                   call.startsWith(u"version") ? "with default_args(deprecated=True):"
                                               : "with when('@1:'), default_args():"});
        return oneOf({line, line, header + comment() + '\n' + indented(line)});
    }

    QRandomGenerator m_random;
    QString m_step;
    int m_serial = 0;
};

/// Spack refuses most text, so each field also gets values that suit it. Every other row has its
/// optional fields cleared, unless a comment might be inside a value and go with it.
QStringList valuesForSpack(const Option& option) {
    static const QStringList optional{"branch", "commit", "description", "level",
                                      "msg",    "tag",    "url",         "when"};
    const QString field = option.key.section('.', -1);
    const QString call = option.location.span.of(readFile(option.location.file).value());
    if (option.key.contains('#') && optional.contains(field) && !option.value.isEmpty() &&
        option.location.line % 2 == 0 && !option.help.contains(u"default_args") &&
        !call.contains('#') && (field != u"level" || call.contains(u"level")))
        return {""};
    if (option.key == u"description" && option.value.size() < 2) // Its ends would be trimmed.
        return {"Two\n\"\"\" lines \\"};
    if (field == u"default") { // It must be one of the values, which are strings in the same call.
        static const QRegularExpression quote("['\"]");
        return QStringList{"true", "false"} + call.section("values", 1).split(quote).mid(1, 3);
    }
    const QHash<QString, QStringList> suitable{
        {"commit", {QString(40, 'b')}},
        {"level", {"3"}},
        {"sha256", {QString(64, 'c')}},
        {"spec", {option.value + " +added", option.value + " ^added"}},
        {"type", {"build,run,test", "run"}},
        {"values", {option.value.isEmpty() ? "true,false" : option.value + ",added"}},
        {"when", {"@7.7: +added"}}};
    return suitable.value(field);
}

} // namespace

class PackageFormPropertyTest : public Suite {
    Q_OBJECT

private slots:
    /// docs/spack-packages.md says how to give this test a repository of real packages.
    void eachEditReadsBackAndChangesNothingElse() {
        QList<RecipeFile> files = recipesFromEnvironment("package.py");
        const bool isGenerated = files.isEmpty();
        for (quint32 seed = 1; isGenerated && seed <= 15; ++seed)
            files.append(here->write(compose("packages/app%1/package.py", seed),
                                     PackageWriter(seed).write(compose("App%1", seed))));
        const Snapshot snapshot =
            Snapshot().withCatalog(Catalog({Repository::open(files.first().root).value()}));
        spack::PackageCache cache(snapshot.reader());
        FormProperty property(isGenerated ? FormProperty::Pace::OneByOne
                                          : FormProperty::Pace::Together,
                              [&](const Snapshot& now, const RecipeFile& file) {
                                  spack::PackageLoader loader(cache, now.context(), {file});
                                  return spack::recipeFormOf(file, {}, loader);
                              });
        property.valuesFor = valuesForSpack;
        property.nameFor = [](const OptionGroup& group) {
            const QHash<QString, QString> names{{"versions.", "1.5.99"}, {"conflicts.", "+added9"}};
            return names.value(group.keyPrefix);
        };
        for (const RecipeFile& file : std::as_const(files))
            property.check(snapshot, file);
        qInfo().noquote() << property.report();
        for (const QString& fault : property.faults())
            qWarning().noquote() << fault;
        QVERIFY(property.faults().isEmpty());
        QCOMPARE(property.count("unreadable"), 0);
        QVERIFY(property.count("set") > 10 * property.count("recipes"));
        QVERIFY(property.count("refused") < property.count("set") / 10);
    }
};

CAIRN_SUITE(PackageFormPropertyTest)

} // namespace cairn::test

#include "package_property_test.moc"
