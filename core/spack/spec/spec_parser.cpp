#include "core/base/text.h"
#include "core/spack/spec/spec.h"

#include <QHash>

#include <cctype>

namespace cairn::spack {
namespace {

constexpr int maxDepth = 64;
constexpr qsizetype maxSize = 64 << 10;

/// Maps a compiler's name from before Spack 1.0 to the name of its package.
QString packageOfCompiler(const QString& name) {
    static const QHash<QString, QString> packages{{"clang", "llvm"},
                                                  {"oneapi", "intel-oneapi-compilers"},
                                                  {"intel", "intel-oneapi-compilers-classic"},
                                                  {"rocmcc", "llvm-amdgpu"},
                                                  {"arm", "acfl"}};
    return packages.value(name, name);
}

class Parser {
public:
    Parser(QByteArray text, Spec::Dialect dialect, int depth)
        : m_text(std::move(text)), m_dialect(dialect), m_depth(depth) {}

    Result<Spec> parse() {
        if (m_depth > maxDepth)
            return wrong("It is nested deeper than the limit of 64 levels.");
        if (m_text.size() > maxSize)
            return wrong("It is over the limit of 64 KiB for one spec.");
        Spec root;
        skipSpace();
        root.span = {m_at, m_at};
        if (isWordStart() && !atAssignment())
            readName(root);
        CAIRN_TRY(readAttributes(root));
        Spec* owner = &root;
        while (m_at < m_text.size()) {
            Spec dependency = CAIRN_TRY(readDependency(*owner));
            if (dependency.direct)
                owner->dependencies.append(std::move(dependency));
            else
                owner = &root.dependencies.emplace_back(std::move(dependency));
        }
        return root;
    }

private:
    char peek(qsizetype ahead = 0) const {
        return m_at + ahead < m_text.size() ? m_text[m_at + ahead] : '\0';
    }

    bool take(char wanted) { return peek() == wanted && ++m_at > 0; }
    bool isWordStart() const { return std::isalnum(uchar(peek())) != 0 || peek() == '_'; }

    void skipSpace() {
        while (std::isspace(uchar(peek())) != 0)
            ++m_at;
    }

    /// Letters, digits, and any of `others`.
    QString readRun(std::string_view others) {
        const qsizetype start = m_at;
        while (isWordStart() || others.contains(peek()))
            ++m_at;
        return QString::fromLatin1(m_text.constData() + start, m_at - start);
    }

    bool atAssignment(std::string_view others = "-.") {
        const qsizetype start = m_at;
        const bool named = !readRun(others).isEmpty();
        skipSpace();
        const bool found = named && (peek() == '=' || (peek() == ':' && peek(1) == '='));
        m_at = start;
        return found;
    }

    std::unexpected<Problem> wrong(const QString& message, qsizetype from = -1) const {
        const Span span =
            from < 0 ? Span{m_at, std::min(m_at + 1, m_text.size())} : Span{from, m_at};
        return failure("syntax", message, {{}, span});
    }

    std::unexpected<Problem> unexpected() const {
        if (isWordStart())
            return wrong(
                "A spec names one package. Put ^ before a dependency, or + before a variant.");
        return wrong(compose("A spec cannot have '%1' here.",
                             QString::fromUtf8(m_text.mid(m_at, 4)).left(1)));
    }

    void readName(Spec& spec) {
        const qsizetype start = m_at;
        const QString full = readRun("-.");
        const qsizetype dot = full.lastIndexOf('.');
        spec.name = full.mid(dot + 1);
        spec.nameSpace = dot < 0 ? QString() : full.left(dot);
        spec.nameSpan = {start + dot + 1, m_at};
        spec.span.end = m_at;
    }

    Result<> readAttributes(Spec& spec, Spec* ownerOfSettings = nullptr) {
        for (skipSpace(); m_at < m_text.size() && peek() != '^' && peek() != '%'; skipSpace()) {
            Spec& holder = ownerOfSettings && peek() != '@' ? *ownerOfSettings : spec;
            if (peek() == '/')
                CAIRN_TRY(readHash(spec));
            else if (peek() == '@')
                CAIRN_TRY(readVersions(
                    spec.versions.isAny() || !ownerOfSettings ? spec : *ownerOfSettings));
            else
                holder.settings.append(CAIRN_TRY(readSetting()));
            spec.span.end = m_at;
        }
        return {};
    }

    Result<> readHash(Spec& spec) {
        const qsizetype start = m_at++;
        const QString hash = readRun({});
        if (hash.isEmpty() || !spec.hash.isEmpty())
            return wrong("A package takes one /, which the start of a hash has to follow.", start);
        spec.hash = hash;
        spec.hashSpan = {start, m_at};
        return {};
    }

    /// A version starts and ends with a letter or a digit, so the - of `1.2:-x` starts a variant.
    QString readVersion(std::string_view others = "-.") {
        QString version = isWordStart() ? readRun(others) : QString();
        for (; version.endsWith('-') || version.endsWith('.'); --m_at)
            version.chop(1);
        return version;
    }

    QString readRange() {
        skipSpace();
        const QString low = readVersion(m_text.mid(m_at, 4) == "git." ? "-./" : "-.");
        if (take('='))
            return low + '=' + readVersion();
        if (!take(':'))
            return low;
        return low + ':' + (atAssignment() ? QString() : readVersion());
    }

    Result<> readVersions(Spec& spec) {
        const qsizetype start = m_at++;
        QString text = readRange();
        while (take(','))
            text += ',' + readRange();
        const auto versions = Versions::parse(text);
        if (!versions)
            return wrong("This is not a version, or a range from an older one to a newer.", start);
        if (!spec.versions.isAny())
            return wrong("A package takes one @. Join its ranges with commas.", start);
        spec.versions = *versions;
        spec.versionSpan = {start, m_at};
        return {};
    }

    Result<QString> readValue() {
        const qsizetype start = m_at;
        if (const char quote = peek(); quote == '\'' || quote == '"') {
            m_at = m_text.indexOf(quote, start + 1) + 1;
            if (m_at > 0)
                return QString::fromUtf8(m_text.mid(start + 1, m_at - start - 2));
            m_at = m_text.size();
            return wrong("This quote is never closed.", start);
        }
        const QString value = readRun("-+*.,:=%^~/\\");
        return value.isEmpty() ? wrong("A value has to follow the =.") : Result<QString>(value);
    }

    Result<Setting> readSetting() {
        Setting setting{.span = {m_at}};
        if (const char sign = peek(); take('+') || take('~') || take('-')) {
            setting.propagates = take(sign);
            skipSpace();
            if (!isWordStart())
                return wrong("The name of a variant has to follow.", setting.span.begin);
            setting.name = readRun("-.");
            setting.values = {sign == '+' ? QStringLiteral("true") : QStringLiteral("false")};
        } else if (atAssignment()) {
            setting.name = readRun("-.");
            setting.kind = Setting::kindOf(setting.name);
            const bool spaced = std::isspace(uchar(peek())) != 0; // As in `os = mojave`.
            skipSpace();
            setting.exact = take(':');
            setting.propagates = take('=') && take('=');
            if (spaced)
                skipSpace();
            const QString value = CAIRN_TRY(readValue());
            setting.values =
                setting.kind == Setting::Kind::Variant ? value.split(',') : QStringList{value};
            for (QString& item : setting.values) {
                const QString lower = item.toLower();
                item = lower == u"true" || lower == u"false" ? lower : item.trimmed();
            }
        } else {
            return unexpected();
        }
        setting.span.end = m_at;
        return setting;
    }

    Result<Uses> usesIn(const QString& value, qsizetype start) const {
        const QStringList names = value.split(',');
        const auto isUse = [](const QString& name) { return bool(usesNamed({name})); };
        if (!std::ranges::all_of(names, isUse))
            return wrong("deptypes= takes build, link and run. No graph has test edges.", start);
        return usesNamed(names);
    }

    Result<> readEdge(Spec& dependency) {
        for (skipSpace(); !take(']'); skipSpace()) {
            const qsizetype start = m_at;
            const QString key = readRun({});
            take(':');
            if (!take('=') || (key != u"virtuals" && key != u"when" && key != u"deptypes"))
                return wrong("These brackets take virtuals=, when= and deptypes=, and then a ].",
                             start);
            const QString value = CAIRN_TRY(readValue());
            if (key == u"virtuals")
                dependency.virtuals += value.split(',');
            if (key == u"deptypes")
                dependency.uses |= CAIRN_TRY(usesIn(value, start));
            if (key != u"when")
                continue;
            const auto condition = Parser(value.toUtf8(), m_dialect, m_depth + 1).parse();
            if (!condition)
                return wrong(condition.error().message, start);
            dependency.when = std::make_shared<Spec>(*condition);
        }
        return {};
    }

    Result<Spec> readDependency(Spec& owner) {
        Spec dependency{.direct = peek() == '%', .span = {m_at}};
        ++m_at;
        dependency.propagates = dependency.direct && take('%');
        if (take('['))
            CAIRN_TRY(readEdge(dependency));
        skipSpace();
        if (atAssignment("-,")) {
            dependency.virtuals += readRun("-,").split(',');
            skipSpace();
            take('=');
            skipSpace();
        }
        if (!isWordStart() && peek() != '/')
            return wrong("The name of a package has to follow.", dependency.span.begin);
        readName(dependency);
        if (dependency.direct)
            dependency.name = packageOfCompiler(dependency.name);
        const bool legacy = dependency.direct && m_dialect == Spec::Dialect::Legacy;
        CAIRN_TRY(readAttributes(dependency, legacy ? &owner : nullptr));
        return dependency;
    }

    QByteArray m_text;
    Spec::Dialect m_dialect;
    int m_depth;
    qsizetype m_at = 0;
};

} // namespace

Result<Spec> Spec::parse(const QByteArray& text, Dialect dialect) {
    return Parser(text, dialect, 0).parse();
}

} // namespace cairn::spack
