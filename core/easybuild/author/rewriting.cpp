#include "core/easybuild/author/rewriting.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/easybuild/recipe/editor.h"
#include "core/easybuild/recipe/python_literal.h"

namespace cairn::easybuild {
namespace {

using Kind = Expression::Kind;

const Expression* versionOf(const Dependency& dependency, const Outline& outline) {
    const Expression* tuple = outline.declarationOf(dependency).tuple;
    return tuple && tuple->children.size() > 1 ? &tuple->children[1] : nullptr;
}

/// The literal that an expression is, or that its variable is set to.
const Expression* literalBehind(const Expression* expression, const Outline& outline) {
    if (expression && expression->kind == Kind::Name)
        expression = outline.valueOf(expression->text);
    const bool plain =
        expression && expression->kind == Kind::Text && !expression->text.contains(u"%(");
    return plain ? expression : nullptr;
}

/// Of two edits to one literal, the first wins.
void setLiteral(TextEdits& edits, const Expression* expression, const QString& text,
                const Outline& outline) {
    const Expression* literal = literalBehind(expression, outline);
    if (literal && literal->text != text &&
        !std::ranges::contains(edits, literal->span, &TextEdit::span))
        edits.append({literal->span, pythonText(text, literal->span.of(outline.bytes()))});
}

/// Rewrites a new suffix to use the same templates as the recipe's current suffix.
QString withTemplatesOf(const Easyconfig& recipe, QString suffix) {
    suffix += '-';
    for (const QString& name : Templates::namesIn(recipe.raw("versionsuffix").text)) {
        const QString written = "%(" + name + ")s";
        suffix.replace('-' + recipe.templates.expand(written) + '-', '-' + written + '-');
    }
    return suffix.chopped(1);
}

} // namespace

Problems Rewritten::problemsIn(const RecipeFile& file) const {
    return mapped(manualSteps, [&](const QString& message) {
        return Problem{"left-to-do", message, {file.id()}, Severity::Warning};
    });
}

Rewriting::Rewriting(const RecipeFile& file, EasyconfigLoader& loader)
    : m_loader(&loader), m_recipe(&loader.load(file)) {}

void Rewriting::apply(const TextEdits& edits) {
    if (edits.isEmpty())
        return;
    m_loader = &m_drafts.emplace_back(
        m_loader->withDraft(m_recipe->file, applied(outline().bytes(), edits)));
    m_recipe = &m_loader->load(m_recipe->file);
}

void Rewriting::replace(const QString& parameter, const QByteArray& value) {
    if (const Expression* written = outline().valueOf(parameter))
        apply({{written->span, value}});
    else
        m_manualSteps.append(compose("Set %1 to %2 by hand.", parameter, value));
}

void Rewriting::setIdentity(const Identity& identity) {
    TextEdits edits;
    setLiteral(edits, outline().valueOf("name"), identity.name, outline());
    setLiteral(edits, outline().valueOf("version"), identity.version, outline());
    if (const Expression* toolchain = outline().valueOf("toolchain");
        toolchain && toolchain->valueOf("version") && !identity.toolchain.isSystem() &&
        toolchain->valueOf("version")->text != u"version") {
        setLiteral(edits, toolchain->valueOf("name"), identity.toolchain.name, outline());
        setLiteral(edits, toolchain->valueOf("version"), identity.toolchain.version, outline());
    }
    apply(edits);
    if (m_recipe->identity.name != identity.name)
        replace("name", pythonText(identity.name));
    if (m_recipe->identity.version != identity.version)
        replace("version", pythonText(identity.version));
    if (m_recipe->identity.toolchain != identity.toolchain)
        replace("toolchain", pythonDictionary(identity.toolchain));
}

void Rewriting::setSuffix(const QString& suffix) {
    TextEdits edits;
    setLiteral(edits, outline().valueOf("versionsuffix"), suffix, outline());
    apply(edits);
    if (m_recipe->identity.suffix != suffix)
        replace("versionsuffix", pythonText(withTemplatesOf(*m_recipe, suffix)));
}

void Rewriting::setVersions(const QList<Dependency>& wanted) {
    const QList<Dependency>& before = m_recipe->dependencies;
    TextEdits edits;
    for (const Dependency& old : before) {
        const Dependency* now = sameDeclarationIn(wanted, old);
        if (now && now->version != old.version && !isVersionImplied(old))
            setLiteral(edits, versionOf(old, outline()), now->version, outline());
    }
    apply(edits);

    // What is left is computed from values that have not changed.
    QList<Dependency> computed;
    for (const Dependency& old : m_recipe->dependencies) {
        const Dependency* now = sameDeclarationIn(wanted, old);
        const Dependency* earlier = sameDeclarationIn(before, old);
        const bool hasFollowed = !earlier || earlier->version != old.version;
        if (now && !hasFollowed && !isVersionImplied(old))
            computed.emplace_back(old).version = now->version;
    }
    setDependencies(computed);
}

void Rewriting::setDependencies(const QList<Dependency>& wanted) {
    TextEdits edits;
    for (const Dependency& old : m_recipe->dependencies) {
        const Dependency* now = sameDeclarationIn(wanted, old);
        if (!now || std::tie(old.version, old.suffix, old.toolchain) ==
                        std::tie(now->version, now->suffix, now->toolchain))
            continue;
        const Expression* version = versionOf(old, outline());
        const auto change = Editor(*m_recipe, outline()).change(old, *now);
        const QString step =
            compose("Change %1 to %2%3 by hand.", old.name, now->version, now->suffix);
        if (change && version && version->kind != Kind::Dict)
            edits += *change;
        else if (!m_manualSteps.contains(step))
            m_manualSteps.append(step);
    }
    apply(edits);
}

bool Rewriting::isVersionImplied(const Dependency& dependency) const {
    const Expression* version = versionOf(dependency, outline());
    return version && (version->span.of(outline().bytes()).contains("%(") ||
                       sharesItsVersion(*m_recipe, dependency, *m_loader));
}

const Expression* Rewriting::literalOf(const Dependency& dependency) const {
    return literalBehind(versionOf(dependency, outline()), outline());
}

const Dependency* sameDeclarationIn(const QList<Dependency>& others, const Dependency& dependency) {
    const auto place = [](const Dependency& one) {
        return std::tie(one.parameter, one.index, one.name, one.alternative);
    };
    return findBy(others, place, place(dependency));
}

Rewritten rewritten(const Easyconfig& recipe, const Identity& identity,
                    const QList<Dependency>& wanted, EasyconfigLoader& loader) {
    Rewriting text(recipe.file, loader);
    text.setIdentity(identity);
    text.setVersions(wanted);
    text.setSuffix(identity.suffix);
    text.setDependencies(wanted);
    return text.result();
}

bool sharesItsVersion(const Easyconfig& recipe, const Dependency& dependency,
                      EasyconfigLoader& loader) {
    if (dependency.version != recipe.identity.version)
        return false;
    const Outline& outline = loader.outline(recipe);
    const Expression* version = versionOf(dependency, outline);
    const Expression* literal = literalBehind(version, outline);
    return (version &&
            version->text == (version->kind == Kind::Name ? "version" : "%(version)s")) ||
           (literal && literal == literalBehind(outline.valueOf("version"), outline));
}

} // namespace cairn::easybuild
