#include "core/easybuild/recipe/editor.h"

#include "core/base/python_string_edit.h"
#include "core/base/text.h"
#include "core/easybuild/recipe/parameters.h"
#include "core/easybuild/recipe/python_literal.h"

namespace cairn::easybuild {
namespace {

using Kind = Expression::Kind;

/// The usual order of parameters. A blank line stands between the groups.
const QList<QStringList>& usualOrder() {
    static const QList<QStringList> groups{
        {"easyblock"},
        {"name", "version", "versionprefix", "versionsuffix"},
        {"homepage", "description"},
        {"toolchain", "toolchainopts"},
        {"source_urls", "sources", "patches", "checksums"},
        {"builddependencies"},
        {"dependencies"},
        parameters::stepOptions(),
        {"components"},
        {"exts_list"},
        {"postinstallcmds"},
        {"sanity_check_paths"},
        {"sanity_check_commands"},
    };
    return groups;
}

QByteArrayList partsOf(const Dependency& dependency, const QByteArray& like) {
    if (dependency.external)
        return {pythonText(dependency.name, like), "EXTERNAL_MODULE"};
    QByteArrayList parts{pythonText(dependency.name, like), pythonText(dependency.version, like)};
    if (dependency.toolchain || !dependency.suffix.isEmpty())
        parts.append(pythonText(dependency.suffix, like));
    if (dependency.toolchain)
        parts.append(pythonPair(*dependency.toolchain, like));
    return parts;
}

} // namespace

std::unexpected<Problem> computed(const QString& what, const Location& location) {
    return failure("computed-value",
                   compose("The recipe computes %1, so change it in the text.", what), location);
}

QString externalModuleFor(const Dependency& dependency) {
    return dependency.version.isEmpty() ? dependency.name
                                        : dependency.name + '/' + dependency.version;
}

Dependency withoutExternal(Dependency dependency) {
    if (dependency.external) {
        dependency.external = false;
        dependency.version = dependency.name.section('/', 1);
        dependency.name = dependency.name.section('/', 0, 0);
    }
    return dependency;
}

bool Editor::isComputed(const QString& parameter, Kind literal) const {
    const Expression* value = m_outline.valueOf(parameter);
    return value ? value->kind != literal : m_recipe.sets(parameter);
}

bool Editor::isToolchainComputed() const {
    const Expression* value = m_outline.valueOf("toolchain");
    if (value && value->kind == Kind::Name && value->text == u"SYSTEM")
        return false;
    return isComputed("toolchain", Kind::Dict) ||
           (value && !std::ranges::all_of(value->children, [](const Expression& part) {
                return part.kind == Kind::Text;
            }));
}

bool Editor::isVersionComputed(const Dependency& dependency) const {
    const Expression* tuple = m_outline.declarationOf(dependency).tuple;
    return !tuple || tuple->children.value(1).kind != Kind::Text;
}

TextEdit Editor::replaceText(const Expression& expression, const QString& text) const {
    return {expression.span, pythonText(text, expression.span.of(m_outline.bytes()))};
}

bool Editor::isSetOnlyElsewhere(const QString& parameter) const {
    return !m_recipe.sets(parameter) && !m_outline.statementsOf(parameter).isEmpty();
}

Result<TextEdits> Editor::addParameter(const QString& parameter, const QByteArray& value) const {
    if (isSetOnlyElsewhere(parameter))
        return computed(parameter, m_outline.locate(parameter));
    const QByteArray& bytes = m_outline.bytes();
    const QByteArray newline = lineEnding(bytes);
    const QByteArray line = parameter.toUtf8() + " = " + QByteArray(value).replace('\n', newline);

    if (const auto names = m_outline.statementsOf("name");
        parameter == u"easyblock" && !names.isEmpty() && names.first()->plain)
        return TextEdits{TextEdit::insert(names.first()->span.begin, line + newline + newline)};

    std::optional<TextEdit> edit;
    bool isUsual = false;
    for (const QStringList& group : usualOrder()) {
        for (const QString& earlier : group) {
            isUsual = isUsual || earlier == parameter;
            if (earlier == parameter && edit)
                return TextEdits{*edit};
            const auto statements = m_outline.statementsOf(earlier);
            const Statement* last = statements.isEmpty() ? nullptr : statements.last();
            if (last && (last->plain || last->adds))
                edit = insertLineBelow(bytes, last->span.end,
                                       group.contains(parameter) ? line : newline + line);
        }
    }
    // The class is the last line of nearly every easyconfig.
    if (edit && !isUsual && parameter != u"moduleclass")
        return TextEdits{*edit};
    const bool endsInNewline = lineAround(bytes, bytes.size()).size() == 0;
    return TextEdits{
        TextEdit::insert(bytes.size(), endsInNewline ? line + newline : newline + line)};
}

Result<TextEdits> Editor::removeParameter(const QString& parameter) const {
    TextEdits edits;
    for (const Statement* statement : m_outline.statementsOf(parameter)) {
        if (!statement->plain && !statement->adds)
            return computed(parameter, m_outline.locate(statement->span));
        edits.append(m_outline.removalOf(*statement));
    }
    if (edits.isEmpty())
        return computed(parameter, m_outline.locate(parameter));
    return edits;
}

Result<TextEdits> Editor::setText(const QString& parameter, const QString& text) const {
    if (m_recipe.raw(parameter).text == text &&
        (m_recipe.raw(parameter).isText() || text.isEmpty()))
        return {};
    if (!m_recipe.sets(parameter))
        return addParameter(parameter, pythonText(text));
    const auto pieces = m_outline.piecesOf(parameter);
    if (pieces.size() == 1 && pieces.first()->kind == Kind::Constant)
        return TextEdits{replaceText(*pieces.first(), text)};
    QList<PythonString> strings;
    for (const Expression* piece : pieces) {
        if (piece->kind != Kind::Text)
            return computed(parameter, m_outline.locate(piece->span));
        strings.append({piece->span, piece->text});
    }
    if (strings.isEmpty())
        return computed(parameter, m_outline.locate(parameter));
    return editPythonStrings(m_outline.bytes(), strings, text);
}

/// Keeps the dictionary or the pair if there is one, and changes only the parts that differ.
TextEdits Editor::replaceToolchain(const Expression& expression, const Toolchain& from,
                                   const Toolchain& to) const {
    const bool pair = expression.kind == Kind::Tuple && expression.children.size() == 2;
    const Expression* name = pair ? &expression.children.first() : expression.valueOf("name");
    const Expression* version = pair ? &expression.children.last() : expression.valueOf("version");
    if (!name || !version || to.isSystem())
        return {};
    TextEdits edits;
    if (from.name != to.name)
        edits.append(replaceText(*name, to.name));
    if (from.version != to.version || from.isSystem())
        edits.append(replaceText(*version, to.version));
    return edits;
}

Result<TextEdits> Editor::setToolchain(const Toolchain& toolchain) const {
    if (!m_recipe.sets("toolchain"))
        return addParameter("toolchain", pythonDictionary(toolchain));
    if (Toolchain::from(m_recipe.raw("toolchain")) == toolchain)
        return {};
    if (isToolchainComputed())
        return computed("its toolchain", m_outline.locate("toolchain"));
    const Expression& value = *m_outline.valueOf("toolchain");
    const TextEdits edits = replaceToolchain(value, m_recipe.identity.toolchain, toolchain);
    return edits.isEmpty() ? TextEdits{{value.span, pythonDictionary(toolchain)}} : edits;
}

Result<TextEdits> Editor::setToolchainOption(const QString& name, const QByteArray& value) const {
    if (isComputed("toolchainopts", Kind::Dict))
        return computed("toolchainopts", m_outline.locate("toolchainopts"));
    const Expression* options = m_outline.valueOf("toolchainopts");
    const Expression* current = options ? options->valueOf(name) : nullptr;
    if (current && value.isEmpty())
        return options->entries().remove(m_outline.bytes(), options->indexOfKey(name));
    if (current)
        return TextEdits{{current->span, value}};
    if (value.isEmpty())
        return {};
    const QByteArray entry = pythonText(name) + ": " + value;
    return options ? options->entries().append(m_outline.bytes(), entry)
                   : addParameter("toolchainopts", '{' + entry + '}');
}

Result<TextEdits> Editor::add(const Dependency& dependency) const {
    const auto tuple = [&](const QByteArray& like) {
        return '(' + partsOf(dependency, like).join(", ") + ')';
    };
    if (!m_recipe.sets(dependency.parameter))
        return addParameter(dependency.parameter, "[\n    " + tuple("''") + ",\n]");
    // Later statements may add to the first list, and that does no harm.
    const auto statements = m_outline.statementsInEffect(dependency.parameter);
    if (statements.isEmpty() || !statements.first()->plain ||
        statements.first()->value.kind != Kind::List)
        return computed(dependency.parameter, m_outline.locate(dependency.parameter));
    const Expression& list = statements.first()->value;
    const Expression example = list.children.value(0).children.value(0);
    return list.entries().append(m_outline.bytes(), tuple(example.span.of(m_outline.bytes())));
}

Result<TextEdits> Editor::change(const Dependency& dependency, const Dependency& wanted) const {
    const Expression* tuple = m_outline.declarationOf(dependency).tuple;
    if (!tuple)
        return computed(dependency.name, m_outline.locate(dependency));
    const QList<Expression>& written = tuple->children;
    const QByteArrayList parts = partsOf(wanted, written.first().span.of(m_outline.bytes()));
    if (dependency.external || wanted.external)
        return TextEdits{{{written.first().span.begin, written.last().span.end}, parts.join(", ")}};
    const QStringList before{dependency.name, dependency.version, dependency.suffix};
    const QStringList after{wanted.name, wanted.version, wanted.suffix};

    TextEdits edits;
    const qsizetype kept = std::min(written.size(), parts.size());
    for (qsizetype i = 0; i < std::min(kept, before.size()); ++i) {
        if (before[i] != after[i])
            edits.append(replaceText(written[i], after[i]));
    }
    if (kept == 4 && wanted.toolchain && dependency.toolchain != wanted.toolchain) {
        const TextEdits inPlace = replaceToolchain(
            written[3], dependency.toolchain.value_or(Toolchain()), *wanted.toolchain);
        edits += inPlace.isEmpty() ? TextEdits{{written[3].span, parts[3]}} : inPlace;
    }
    const qsizetype end = written[kept - 1].span.end;
    if (parts.size() > kept)
        edits.append(TextEdit::insert(end, ", " + parts.mid(kept).join(", ")));
    else if (written.size() > kept &&
             (dependency.suffix != wanted.suffix || dependency.toolchain != wanted.toolchain))
        edits.append(TextEdit::remove({end, written.last().span.end}));
    return edits;
}

Result<TextEdits> Editor::remove(const Dependency& dependency) const {
    const auto [tuple, list] = m_outline.declarationOf(dependency);
    if (!list)
        return computed(dependency.name, m_outline.locate(dependency));
    const qsizetype index = tuple ? tuple - list->children.constData() : dependency.index;
    return list->entries().remove(m_outline.bytes(), index);
}

} // namespace cairn::easybuild
