#include "core/easybuild/author/rewriting.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/easybuild/recipe/editor.h"
#include "core/easybuild/recipe/python_literal.h"

#include <ranges>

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

/// Changes versions where they are written, so that templates and variables carry them along.
TextEdits versionEdits(const Easyconfig& recipe, const Identity& identity,
                       const QList<Dependency>& wanted, const Outline& outline) {
    TextEdits edits;
    const auto set = [&](const Expression* expression, const QString& text) {
        const Expression* literal = literalBehind(expression, outline);
        if (literal && literal->text != text &&
            !std::ranges::contains(edits, literal->span, &TextEdit::span))
            edits.append({literal->span, pythonText(text, literal->span.of(outline.bytes()))});
    };
    set(outline.valueOf("name"), identity.name);
    set(outline.valueOf("version"), identity.version);
    set(outline.valueOf("versionsuffix"), identity.suffix);
    if (const Expression* toolchain = outline.valueOf("toolchain");
        toolchain && toolchain->valueOf("version") && !identity.toolchain.isSystem() &&
        toolchain->valueOf("version")->text != u"version") {
        set(toolchain->valueOf("name"), identity.toolchain.name);
        set(toolchain->valueOf("version"), identity.toolchain.version);
    }
    for (const auto& [old, now] : std::views::zip(recipe.dependencies, wanted)) {
        const Expression* version = versionOf(old, outline);
        if (version && version->text != u"version" && old.version != now.version)
            set(version, now.version);
    }
    return edits;
}

/// Rewrites a new suffix to use the same templates as the recipe's current suffix.
QString withTemplatesOf(const Easyconfig& recipe, QString suffix) {
    for (const QString& name : Templates::namesIn(recipe.raw("versionsuffix").text)) {
        const QString written = "%(" + name + ")s";
        suffix.replace('-' + recipe.templates.expand(written), '-' + written);
    }
    return suffix;
}

/// Edits the values that did not change through a template or a variable.
TextEdits remainingEdits(const Easyconfig& recipe, const Identity& identity,
                         const QList<Dependency>& wanted, const Outline& outline,
                         QStringList& manualSteps) {
    TextEdits edits;
    const auto replace = [&](const QString& parameter, bool differs, const QByteArray& value) {
        if (const Expression* written = outline.valueOf(parameter); differs && written)
            edits.append({written->span, value});
        else if (differs)
            manualSteps.append(compose("Set %1 to %2 by hand.", parameter, value));
    };
    const Identity& present = recipe.identity;
    replace("name", present.name != identity.name, pythonText(identity.name));
    replace("version", present.version != identity.version, pythonText(identity.version));
    replace("versionsuffix", present.suffix != identity.suffix,
            pythonText(withTemplatesOf(recipe, identity.suffix)));
    replace("toolchain", present.toolchain != identity.toolchain,
            pythonDictionary(identity.toolchain));
    for (const auto& [old, now] : std::views::zip(recipe.dependencies, wanted)) {
        if (std::tie(old.version, old.suffix, old.toolchain) ==
            std::tie(now.version, now.suffix, now.toolchain))
            continue;
        const Expression* version = versionOf(old, outline);
        const auto change = Editor(recipe, outline).change(old, now);
        if (change && version && version->kind != Kind::Dict)
            edits += *change;
        else
            manualSteps.append(
                compose("Change %1 to %2%3 by hand.", old.name, now.version, now.suffix));
    }
    return edits;
}

} // namespace

Problems Rewritten::problemsIn(const RecipeFile& file) const {
    return mapped(manualSteps, [&](const QString& message) {
        return Problem{"left-to-do", message, {file.id()}, Severity::Warning};
    });
}

Rewritten rewritten(const Easyconfig& recipe, const Identity& identity,
                    const QList<Dependency>& wanted, EasyconfigLoader& loader) {
    const Outline& before = loader.outline(recipe);
    Rewritten result{applied(before.bytes(), versionEdits(recipe, identity, wanted, before))};
    EasyconfigLoader halfway = loader.withDraft(recipe.file, result.bytes);
    const Easyconfig& draft = halfway.load(recipe.file);
    if (draft.dependencies.size() != wanted.size())
        result.manualSteps.append(
            "Its list of dependencies changes with the versions. Go through it.");
    const QList<Dependency>& comparable =
        result.manualSteps.isEmpty() ? wanted : draft.dependencies;
    result.bytes =
        applied(result.bytes, remainingEdits(draft, identity, comparable, halfway.outline(draft),
                                             result.manualSteps));
    return result;
}

bool sharesItsVersion(const Easyconfig& recipe, const Dependency& dependency,
                      EasyconfigLoader& loader) {
    const Expression* version = versionOf(dependency, loader.outline(recipe));
    return version && version->text == (version->kind == Kind::Name ? "version" : "%(version)s");
}

} // namespace cairn::easybuild
