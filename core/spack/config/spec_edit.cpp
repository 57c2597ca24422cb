#include "core/spack/config/spec_edit.h"

#include "core/base/lists.h"
#include "core/yaml/yaml_edit.h"

#include <QRegularExpression>

namespace cairn::spack {
namespace {

TextEdit removal(const QByteArray& text, Span part) {
    // What follows without a space must not run into what came before.
    const bool joined = part.end < text.size() && text[part.end] != ' ';
    while (!joined && part.begin > 0 && text[part.begin - 1] == ' ')
        --part.begin;
    return TextEdit::remove(part);
}

qsizetype endOfDirectDependencies(const Spec& node) {
    const auto direct = filtered(node.dependencies, &Spec::direct);
    return (direct.isEmpty() ? node : direct.last()).span.end;
}

} // namespace

QByteArray without(const QByteArray& text, QList<Span> parts) {
    std::ranges::sort(parts, {}, [](Span part) { return std::pair(part.begin, -part.end); });
    QList<Span> outer;
    for (const Span part : std::as_const(parts)) {
        if (!outer.isEmpty() && part.begin <= outer.last().end)
            outer.last().end = std::max(outer.last().end, part.end);
        else
            outer.append(part);
    }
    return applied(text, mapped(outer, [&](Span part) { return removal(text, part); })).trimmed();
}

QByteArray SpecEdit::changed(const std::function<TextEdits(const Spec&, const Spec&)>& edit) const {
    const auto nodeIn = [&](const Spec& root) -> const Spec* {
        const auto below = root.nodes().mid(1);
        const auto found = std::ranges::find(below, m_package, &Spec::name);
        return m_isRoot ? &root : found == below.end() ? nullptr : *found;
    };
    QByteArray text = m_text;
    Spec root = Spec::parse(text).value();
    const bool named = nodeIn(root) != nullptr;
    if (!named)
        text += " ^" + m_package.toUtf8();
    else if (m_isRoot && !root.name.isEmpty()) // The provider's name replaces a virtual's name.
        text = applied(text, {{root.nameSpan, m_package.toUtf8()}});
    root = Spec::parse(text).value();
    const bool wasBare = named && nodeIn(root)->isBare();
    text = applied(text, edit(root, *nodeIn(root))).trimmed();

    const auto after = Spec::parse(text);
    const Spec* node = after && !m_isRoot ? nodeIn(*after) : nullptr;
    const bool idle =
        node && node->isBare() && node->virtuals.isEmpty() && !node->direct && !wasBare;
    return idle ? without(text, {node->span}) : text;
}

QByteArray SpecEdit::withVersion(const QString& versions) const {
    const QByteArray part = versions.isEmpty() ? QByteArray() : '@' + versions.toUtf8();
    return changed([&](const Spec&, const Spec& node) -> TextEdits {
        if (node.versionSpan.size() > 0)
            return {{node.versionSpan, part}};
        return {TextEdit::insert(node.nameSpan.end, node.name.isEmpty() ? part + ' ' : part)};
    });
}

QByteArray SpecEdit::withVariant(const QString& name, const QStringList& values) const {
    return changed([&](const Spec&, const Spec& node) -> TextEdits {
        const Setting* old = node.setting(name);
        if (values.isEmpty())
            return old ? TextEdits{removal(m_text, old->span)} : TextEdits();
        Setting setting = old ? *old : Setting{name};
        setting.values = values;
        const QByteArray part = setting.toText().toUtf8();
        return {old ? TextEdit{old->span, part} : TextEdit::insert(node.span.end, ' ' + part)};
    });
}

QByteArray SpecEdit::withDependency(const QString& dependency, const QStringList& rivals) const {
    return changed([&](const Spec& root, const Spec& node) {
        TextEdits edits;
        for (const Spec* old : root.nodes().mid(1)) {
            const bool own =
                !old->direct ||
                std::ranges::any_of(node.dependencies, [&](const Spec& d) { return &d == old; });
            if (own && old != &node && rivals.contains(old->name))
                edits.append(removal(m_text, {old->span.begin, endOfDirectDependencies(*old)}));
        }
        if (!dependency.isEmpty())
            edits.prepend(TextEdit::insert(node.span.end, " %" + dependency.toUtf8()));
        return edits;
    });
}

TextEdits rewritten(const SpecText& source, const QByteArray& text, const RecipeSource& files) {
    const Span span = source.location.span;
    if (source.file.isSpec)
        return {{span, text}};
    const QByteArray old = span.of(files.read(source.file).value_or(QByteArray()));
    const QByteArray quote = old.left(1);
    if ((quote == "'" || quote == "\"") && !text.contains(quote) && !text.contains('\\'))
        return {{span, quote + text + quote}};
    static const QRegularExpression plain(R"(^[\w+~^]([\w +~^%@=./-]|:(?=\w))*\z)");
    const QString decoded = QString::fromUtf8(text);
    return {{span, plain.match(decoded).hasMatch() ? text : yaml::scalar(decoded)}};
}

Location locate(const SpecText& source, Span part, const RecipeSource& files) {
    const QByteArray bytes = files.read(source.file).value_or(QByteArray());
    const qsizetype within = source.location.span.of(bytes).indexOf(source.text);
    if (!source.editable || within < 0 || part.size() == 0)
        return source.location;
    const qsizetype start = source.location.span.begin + within;
    return TextMap(bytes).locate(source.location.file, {start + part.begin, start + part.end});
}

} // namespace cairn::spack
