#include "core/easybuild/edit/hover.h"

#include "core/base/caret.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/easybuild/recipe/parameters.h"
#include "core/easybuild/recipe/sources.h"
#include "core/easybuild/resolve/easystack.h"

namespace cairn::easybuild {
namespace {

bool holds(const Location& location, qsizetype offset) {
    return location.span.size() > 0 && location.span.begin <= offset && offset <= location.span.end;
}

HoverInfo meaningOf(const RecipeFile& file, EasyconfigLoader& loader) {
    const Easyconfig& recipe = loader.load(file);
    return {(file.name() + '\n' + recipe.text("description").simplified()).trimmed(), file};
}

/// The recipe or the patch that the text at the caret names.
HoverInfo referenceAt(const Caret& caret, const Easyconfig& recipe, EasyconfigLoader& loader) {
    if (const auto quoted = caret.around(R"((['"])([^'"]+)\1)")) {
        const QString name = recipe.templates.expand(quoted.text(2));
        const auto patches = patchFilesOf(recipe, *loader.context().source);
        if (patches.contains(name))
            return {patches[name].id(), patches[name]};
    }
    const Outline& outline = loader.outline(recipe);
    std::optional<Match> match;
    if (!recipe.identity.toolchain.isSystem() && holds(outline.locate("toolchain"), caret.offset()))
        match = loader.match(recipe.identity.toolchain);
    for (const Dependency& dependency : recipe.dependencies) {
        if (outline.declarationOf(dependency).tuple &&
            holds(outline.locate(dependency), caret.offset()))
            match = loader.match(recipe, dependency);
    }
    return match && match->file ? meaningOf(*match->file, loader) : HoverInfo();
}

QString wordAt(const Caret& caret, const Easyconfig& recipe, const HostFacts& host) {
    if (const auto name = caret.around(R"(%\((\w+)\)s)"); name && Templates::isKnown(name.text()))
        return name.text(0) + ": " + templateText(name.text(), recipe);
    if (const auto name = caret.around(R"(^(\w+)(?= *\+?=))")) {
        const QString parameter = parameters::canonical(name.text());
        if (const QString meaning = parameters::meaningOf(parameter); !meaning.isEmpty())
            return meaning;
        if (parameters::acceptedBy(recipe.easyblock()).contains(parameter))
            return compose("A parameter of the easyblock %1.", recipe.easyblock());
    }
    if (const auto key = caret.around(R"(['"]([\w-]+)['"](?= *:))");
        key && recipe.raw("toolchainopts").has(key.text()) && ToolchainOption::named(key.text()))
        return ToolchainOption::named(key.text())->help;
    const Value constants = constantsFor(host);
    if (const auto name = caret.around(R"(\b([A-Z][A-Z0-9_]+)\b(?!['"]))");
        name && constants.has(name.text()))
        return name.text() + ": " + constantText(constants[name.text()], recipe);
    return {};
}

} // namespace

HoverInfo hoverInRecipe(const Cursor& cursor, EasyconfigLoader& loader) {
    const Caret caret(loader.context().source->read(cursor.file).value_or(""), cursor.offset);
    if (caret.isInComment())
        return {};
    const Easyconfig& recipe = loader.load(cursor.file);
    HoverInfo meaning = referenceAt(caret, recipe, loader);
    if (const QString word = wordAt(caret, recipe, loader.context().host); !word.isEmpty())
        meaning.text = word;
    return meaning;
}

HoverInfo hoverInStack(const Cursor& cursor, EasyconfigLoader& loader) {
    for (const StackEntry& entry : readEasystack(cursor.file, loader).entries) {
        if (entry.file && holds(entry.location, cursor.offset))
            return meaningOf(*entry.file, loader);
    }
    return {};
}

QString templateText(const QString& name, const Easyconfig& recipe) {
    const QString asked = "%(" + name + ")s";
    if (const QString value = recipe.templates.expand(asked); value != asked)
        return value.isEmpty() ? "(empty)" : value;
    const QString software = Templates::softwareBehind(name);
    return software.isEmpty() ? "(set during the build)"
                              : compose("(needs %1 among the dependencies)", software);
}

QString constantText(const Value& constant, const Easyconfig& recipe) {
    const Value value = recipe.templates.expand(constant);
    return value.isText() ? value.text : mapped(value.items, &Value::text).join(", ");
}

} // namespace cairn::easybuild
