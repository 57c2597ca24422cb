#include "app/cli/commands.h"
#include "app/cli/output.h"
#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/catalog/recipe_index.h"

namespace cairn::cli {
namespace {

using enum Ecosystem::Detail;

constexpr qsizetype descriptionWidth = 70;

QJsonObject summaryOf(const Recipe& recipe) {
    return {{"name", recipe.name},
            {"version", recipe.version},
            {"flavour", recipe.flavour},
            {"file", recipe.file.id()},
            {"description", recipe.description},
            {"homepage", recipe.homepage}};
}

/// Hands over the recipes that can be read, and names the others on standard error.
Result<> readEach(const Snapshot& snapshot, const std::shared_ptr<const Repository>& repository,
                  Ecosystem::Detail detail, const std::function<void(const Recipe&)>& take) {
    std::optional<Problem> noReader;
    snapshot.describeAll(snapshot.recipesIn(repository), detail,
                         [&](const QList<Result<Recipe>>& batch) {
                             for (const Result<Recipe>& recipe : batch) {
                                 if (recipe)
                                     take(*recipe);
                                 else if (recipe.error().code == u"no-reader")
                                     noReader = recipe.error();
                                 else
                                     print({recipe.error()}, Stream::Messages);
                             }
                         });
    return noReader ? std::unexpected(*noReader) : Result<>();
}

} // namespace

Outcome list(const Arguments& arguments) {
    const Snapshot snapshot = CAIRN_TRY(openRepositories(arguments));
    QList<Recipe> recipes;
    for (const auto& repository : snapshot.catalog().repositories())
        CAIRN_TRY(
            readEach(snapshot, repository, Summary, [&](const Recipe& r) { recipes.append(r); }));
    const RecipeIndex index(recipes);
    const auto found = mapped(index.search(arguments.operands.join(' ')),
                              [&](qsizetype i) { return index.recipes()[i]; });
    if (arguments.json) {
        printJson({{"recipes", jsonArray(found, summaryOf)}});
        return Exit::Success;
    }
    printTable(mapped(found, [](const Recipe& recipe) {
        const QString& text = recipe.description;
        return QStringList{recipe.file.title(), text.size() > descriptionWidth
                                                    ? text.left(descriptionWidth - 1) + "…"
                                                    : text};
    }));
    if (found.isEmpty())
        print(compose("None of %1 matches. `cairn repo add DIR` adds more.",
                      counted(recipes.size(), "recipe")),
              Stream::Messages);
    return Exit::Success;
}

Outcome show(const Arguments& arguments) {
    const auto [snapshot, files] = CAIRN_TRY(openTargets(arguments, arguments.operands));
    if (snapshot.isStack(files.first()))
        return failure("usage", "This is a stack, and show describes a recipe. Try resolve.",
                       {files.first().id()});
    const Recipe recipe = CAIRN_TRY(snapshot.describe(files.first(), Full));
    QJsonObject fields = summaryOf(recipe);
    for (auto field = recipe.details.begin(); field != recipe.details.end(); ++field)
        fields[field.key()] = field.value();
    if (arguments.json) {
        printJson(fields);
        return Exit::Success;
    }
    print(compose("%1 %2 %3", recipe.name, recipe.version, recipe.flavour).trimmed());
    print(compose("%1\n%2\n", recipe.description, recipe.homepage));
    for (const char* shown : {"name", "version", "flavour", "description", "homepage", "path"})
        fields.remove(shown);
    QList<QStringList> rows;
    for (const QString& key : fields.keys()) {
        QString label = QString(key).replace('_', ' ');
        const QJsonObject named = fields[key].toObject();
        const auto withValue = [&](const QString& name) {
            return name + '=' + named[name].toVariant().toString();
        };
        for (const QString& value : stringsOf(fields[key]) + mapped(named.keys(), withValue)) {
            if (!value.isEmpty())
                rows.append({std::exchange(label, {}), value});
        }
    }
    printTable(rows);
    return Exit::Success;
}

Outcome dump(const Arguments& arguments) {
    const Snapshot snapshot = CAIRN_TRY(openRepositories(arguments));
    if (const auto first = snapshot.catalog().repositories().value(0))
        CAIRN_TRY(readEach(snapshot, first, Full,
                           [](const Recipe& recipe) { printJson(recipe.details); }));
    return Exit::Success;
}

Outcome set(const Arguments& arguments) {
    const RecipeFile file = RecipeFile::onDisk(arguments.operands.first());
    const QByteArray before = CAIRN_TRY(readFile(file.id()));
    const Snapshot snapshot = CAIRN_TRY(openRepositories(arguments)).withFolderOf(file);
    QByteArray bytes = before;
    for (const QString& setting : arguments.operands.mid(1)) {
        if (!setting.contains('='))
            return failure("usage", compose("'%1' is not KEY=VALUE.", setting));
        const Snapshot current = snapshot.withDraft(file, bytes);
        bytes = applied(bytes, CAIRN_TRY(current.edit(file, setting.section('=', 0, 0),
                                                      setting.section('=', 1))));
    }
    if (bytes != before)
        CAIRN_TRY(writeFile(file.id(), bytes));
    const auto recipe = snapshot.isRecipe(file)
                            ? snapshot.withDraft(file, bytes).describe(file, Summary)
                            : failure({}, {});
    if (recipe && recipe->fileName != file.name())
        print(compose("To be found as a dependency, it must now be named %1.", recipe->fileName),
              Stream::Messages);
    if (arguments.json)
        printJson({{"file", file.id()}, {"changed", bytes != before}});
    return Exit::Success;
}

} // namespace cairn::cli
