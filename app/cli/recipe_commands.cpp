#include "app/cli/authoring_commands.h"
#include "app/cli/output.h"
#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/workspace/queries/editing.h"
#include "core/workspace/queries/indexing.h"
#include "core/workspace/queries/recipes.h"

#include <QFileInfo>

namespace cairn::cli {
namespace {

constexpr qsizetype descriptionWidth = 70;

QJsonObject summaryOf(const Recipe& recipe) {
    return {{"name", recipe.name},
            {"version", recipe.version},
            {"flavour", recipe.flavour},
            {"file", recipe.file.id()},
            {"description", recipe.description},
            {"homepage", recipe.homepage}};
}

/// Names the recipes that cannot be read on standard error, unless none can be.
Result<> report(const Problems& unreadable) {
    if (const Problem* fatal = findBy(unreadable, &Problem::code, u"no-reader"))
        return std::unexpected(*fatal);
    print(unreadable, Stream::Messages);
    return {};
}

Result<Query> queryOf(const Arguments& arguments, const Snapshot& snapshot) {
    Query query{arguments.operands.join(' '), arguments.generation, arguments.category};
    if (arguments.installed)
        query.modules = CAIRN_TRY(installedModules(*CAIRN_TRY(openOneHost(arguments, snapshot))));
    return query;
}

/// The first operand is a path, or else it names a recipe of the site's own repository.
Result<RecipeFile> fileToSet(const Arguments& arguments) {
    const QString& name = arguments.operands.first();
    if (QFileInfo(name).isFile())
        return RecipeFile::onDisk(name);
    const auto named = openRecipe(arguments, name);
    if (!named)
        return RecipeFile::onDisk(name);
    const RecipeFile& file = named->files.first();
    const auto site = destinationFor(arguments);
    if (site && file.isOnDisk() && file.root == site->folder)
        return file;
    return failure("usage",
                   compose("It is not in the site's repository. Give its path, or first run: "
                           "cairn repo copy %1",
                           shellQuoted(name)),
                   {file.id()});
}

} // namespace

Outcome list(const Arguments& arguments) {
    const Snapshot snapshot = CAIRN_TRY(openRepositories(arguments));
    QList<Recipe> recipes;
    QHash<QString, QString> generations;
    for (const auto& repository : snapshot.catalog().repositories()) {
        const Indexed read = indexOf(repository, snapshot);
        CAIRN_TRY(report(read.unreadable));
        recipes += filtered(read.index->recipes(), &Recipe::isReadable);
        generations.insert(read.index->generations());
    }
    const RecipeIndex index(recipes, generations);
    const Query query = CAIRN_TRY(queryOf(arguments, snapshot));
    const RecipeIndex::Hits found = RecipeIndex::search({&index}, query).first();
    if (arguments.json) {
        printJson({{"recipes",
                    jsonArray(found, [](const auto& hit) { return summaryOf(*hit.recipe); })}});
        return Exit::Success;
    }
    printTable(mapped(found, [&](const RecipeIndex::Hit& hit) {
        const QString extension = RecipeIndex::matchingExtension(hit, query.words);
        const QString text = extension.isEmpty() ? hit.recipe->description : "Has " + extension;
        return QStringList{hit.recipe->file.title(), text.size() > descriptionWidth
                                                         ? text.left(descriptionWidth - 1) + "…"
                                                         : text};
    }));
    if (found.isEmpty())
        print(compose("None of %1 matches. `cairn repo add` adds more.",
                      counted(recipes.size(), "recipe")),
              Stream::Messages);
    return Exit::Success;
}

Outcome show(const Arguments& arguments) {
    const auto [snapshot, files] = CAIRN_TRY(findTargets(arguments, arguments.operands));
    if (snapshot.isStack(files.first()))
        return failure("usage", "This is a stack, and show describes a recipe. Try resolve.",
                       {files.first().id()});
    const Recipe recipe =
        CAIRN_TRY(snapshot.describe(files.first(), RecipeFormat::Detail::Summary));
    const QJsonObject details = CAIRN_TRY(snapshot.dump(files.first()));
    QJsonObject fields = summaryOf(recipe);
    for (auto field = details.begin(); field != details.end(); ++field)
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
    const auto first = snapshot.catalog().repositories().value(0);
    Problems unreadable;
    dumpAll(snapshot, first ? recipesIn(snapshot, first) : QList<RecipeFile>(),
            [&](const QList<Result<QJsonObject>>& batch) {
                for (const Result<QJsonObject>& recipe : batch) {
                    if (recipe)
                        printJson(*recipe);
                    else
                        unreadable.append(recipe.error());
                }
            });
    CAIRN_TRY(report(unreadable));
    return Exit::Success;
}

Outcome set(const Arguments& arguments) {
    const RecipeFile file = CAIRN_TRY(fileToSet(arguments));
    const QByteArray before = CAIRN_TRY(readFile(file.id()));
    const Snapshot snapshot = CAIRN_TRY(openRepositories(arguments)).withFolderOf(file);
    QByteArray bytes = before;
    for (const QString& setting : arguments.operands.mid(1)) {
        if (!setting.contains('='))
            return failure("usage", compose("'%1' is not KEY=VALUE.", setting));
        const Snapshot current = snapshot.withDraft(file, bytes);
        bytes = applied(bytes, CAIRN_TRY(editsFor(current, file, setting.section('=', 0, 0),
                                                  setting.section('=', 1))));
    }
    if (bytes != before)
        CAIRN_TRY(writeFile(file.id(), bytes));
    const auto recipe =
        snapshot.isRecipe(file)
            ? snapshot.withDraft(file, bytes).describe(file, RecipeFormat::Detail::Summary)
            : failure({}, {});
    if (recipe && recipe->fileName != file.name())
        print(compose("To be found as a dependency, it must now be named %1.", recipe->fileName),
              Stream::Messages);
    if (arguments.json)
        printJson({{"file", file.id()}, {"changed", bytes != before}});
    return Exit::Success;
}

} // namespace cairn::cli
