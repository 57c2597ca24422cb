#include "core/workspace/queries/tools.h"

#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/yaml/yaml.h"

#include <QCryptographicHash>
#include <QFile>
#include <QRegularExpression>
#include <QVersionNumber>

#include <ranges>

namespace cairn {

namespace {

constexpr int toolFormat = 1;

QString toolsFolder() {
    return dataFolder() + "/tools";
}

QString recordPathOf(const QString& name) {
    return compose("%1/%2.json", toolsFolder(), name);
}

QString archivePathOf(const QString& id) {
    return compose("%1/%2.archive", toolsFolder(), id);
}

QString versionIn(const QByteArray& text, const ToolKind::VersionFile& file) {
    return QRegularExpression(file.pattern).match(QString::fromUtf8(text)).captured(1);
}

/// Returns the tool version that the recipes are written for, from the first repository that states
/// a version.
QString versionWantedBy(const Catalog& recipes, const ToolKind& kind) {
    if (kind.recipes.path.isEmpty())
        return {};
    for (const auto& repository : recipes.repositories()) {
        const RecipeFile file{repository->folder(), repository->revision(), kind.recipes.path};
        if (const QString version = versionIn(recipes.read(file).value_or(""), kind.recipes);
            !version.isEmpty())
            return version;
    }
    return {};
}

/// A release gets its own tag. Recipes from between releases get the next release or, if that is
/// not out yet, the default branch. Recipes that state no version get the newest release.
QString revisionSuiting(const QString& wanted, const ToolKind& kind, const ToolKind::Part& part,
                        const QString& clone) {
    QMap<QVersionNumber, QString> releases;
    for (const QString& name : Repository::revisionsOf(clone)) {
        const QVersionNumber version = QVersionNumber::fromString(name.mid(part.tag.size()));
        if (name == part.tag + version.toString())
            releases.insert(version, name);
    }
    const QVersionNumber least =
        std::max(QVersionNumber::fromString(wanted), QVersionNumber::fromString(kind.oldest));
    if (wanted.isEmpty() && !releases.isEmpty())
        return releases.last();
    const auto suitable = releases.lowerBound(least);
    // A fetch moves no local branch, so only the upstream branch is up to date.
    return suitable == releases.end() ? "HEAD@{upstream}" : *suitable;
}

Result<ToolPart> obtainFromMakers(const ToolKind& kind, const ToolKind::Part& part,
                                  const QString& wanted, const Transfer& transfer) {
    const QString clone = compose("%1/clones/%2", toolsFolder(), part.project);
    CAIRN_TRY(QFile::exists(clone) ? fetchRepository(clone, transfer)
                                   : cloneRepository(part.url, clone, Checkout::None, transfer));
    return ToolPart{part.project, clone, revisionSuiting(wanted, kind, part, clone)};
}

ToolPart partAt(const QString& address, const ToolKind::Part& part) {
    const auto [folder, revision] = Repository::splitAddress(address);
    return {part.project, folder, revision.isEmpty() ? "HEAD" : revision};
}

/// True if the problem is that of a link or a submodule, which the tool does not need.
bool isBesideTool(const Problem& problem, const ToolKind::Part& kind, const Repository& clone) {
    const auto holdsIt = [&](const QString& path) {
        return problem.location.file.startsWith(
            RecipeFile{clone.folder(), clone.revision(), path}.id());
    };
    return problem.code == u"unreadable-file" && (std::ranges::none_of(kind.paths, holdsIt) ||
                                                  std::ranges::any_of(kind.without, holdsIt));
}

/// Adds the part's files, and notes its commit.
Result<> readPart(const ToolKind::Part& kind, ToolPart& part, Files& files) {
    const auto repository = CAIRN_TRY(Repository::open(part.folder, part.revision));
    for (const Problem& problem : repository->problems()) {
        if (!isBesideTool(problem, kind, *repository))
            return failure("missing-object", problem.message, {part.folder});
    }
    const auto filesAt = [&](const QString& path) {
        return repository->blobId(path).isEmpty() ? repository->filesBelow(QString(path + '/'))
                                                  : QList{RecipeFile{{}, {}, path}};
    };
    const auto isWanted = [&](const RecipeFile& file) {
        return std::ranges::none_of(
            kind.without, [&](const QString& folder) { return file.path.startsWith(folder); });
    };
    if (filesAt(kind.paths.first()).isEmpty())
        return failure("bad-repository",
                       compose("This is not %1: it has no %2 at %3.", kind.project,
                               kind.paths.first(), part.revision),
                       {part.folder});
    for (const QString& path : kind.paths) {
        for (const RecipeFile& file : filtered(filesAt(path), isWanted))
            files[file.path] = CAIRN_TRY(repository->readBlob(file.path, maxFileSize));
    }
    part.commit = repository->commit();
    return {};
}

Result<> store(const Tool& tool, const QByteArray& archive) {
    const auto entry = [](const ToolPart& part) {
        return QJsonObject{{"project", part.project},
                           {"path", part.folder},
                           {"revision", part.revision},
                           {"commit", part.commit}};
    };
    const QJsonObject record{{"format", toolFormat},
                             {"version", tool.version},
                             {"id", tool.id},
                             {"parts", jsonArray(tool.parts, entry)}};
    CAIRN_TRY(writeFile(tool.archive, archive));
    return writeFile(recordPathOf(tool.name), QJsonDocument(record).toJson());
}

} // namespace

const QList<ToolKind>& ToolKind::all() {
    static const QList<ToolKind> kinds = [] {
        const auto versionFile = [](const YamlNode& node) {
            return VersionFile{node["file"].text, node["pattern"].text};
        };
        const auto part = [](const YamlNode& node) {
            return Part{node["project"].text, node["url"].text, node["tag"].text,
                        node["paths"].texts(), node["without"].texts()};
        };
        const YamlNode table = YamlFile::table("tools.yaml");
        QList<ToolKind> rows;
        for (const auto& [key, row] : std::views::zip(table.keys, table.items))
            rows.append({key.text, row["title"].text, row["launcher"].text, row["oldest"].text,
                         versionFile(row["version"]), versionFile(row["recipes"]),
                         mapped(row["parts"].items, part)});
        return rows;
    }();
    return kinds;
}

Result<ToolKind> ToolKind::named(const QString& name) {
    if (const ToolKind* kind = findBy(all(), &ToolKind::name, name))
        return *kind;
    return failure("unknown-tool", compose("Cairn manages no tool named %1. It can manage: %2.",
                                           name, mapped(all(), &ToolKind::name).join(", ")));
}

Result<std::optional<Tool>> managedTool(const ToolKind& kind) {
    const QString path = recordPathOf(kind.name);
    if (!QFile::exists(path))
        return std::nullopt;
    const QJsonObject record = parseJson(CAIRN_TRY(readFile(path)));
    if (record["format"].toInt() > toolFormat)
        return failure("newer-format", "A newer Cairn wrote this file. Upgrade Cairn to read it.",
                       {path});
    const QString id = record["id"].toString();
    if (!id.startsWith(kind.name + '-') || id.contains('/'))
        return failure("syntax", "It is damaged. Add the tool again.", {path});
    const auto part = [](const QJsonValue& entry) {
        return ToolPart{entry["project"].toString(), entry["path"].toString(),
                        entry["revision"].toString(), entry["commit"].toString()};
    };
    return Tool{kind.name,
                kind.title,
                record["version"].toString(),
                mapped(record["parts"].toArray(), part),
                id,
                archivePathOf(id)};
}

QList<Tool> managedTools() {
    QList<Tool> tools;
    for (const ToolKind& kind : ToolKind::all()) {
        if (const auto tool = managedTool(kind).value_or(std::nullopt))
            tools.append(*tool);
    }
    return tools;
}

Result<Tool> addTool(const QString& name, const QStringList& addresses, const Catalog& recipes,
                     const Transfer& transfer) {
    const ToolKind kind = CAIRN_TRY(ToolKind::named(name));
    if (!addresses.isEmpty() && addresses.size() != kind.parts.size())
        return failure("usage", compose("Give no folder, or else a clone of each of: %1.",
                                        mapped(kind.parts, &ToolKind::Part::project).join(", ")));
    const auto before = managedTool(kind);
    if (!before && before.error().code == u"newer-format")
        return std::unexpected(before.error());

    Tool tool{kind.name, kind.title};
    Files files{{Tool::launcher, resource(kind.launcher)}};
    const QString wanted = versionWantedBy(recipes, kind);
    for (const auto& [index, part] : std::views::enumerate(kind.parts)) {
        tool.parts.append(addresses.isEmpty()
                              ? CAIRN_TRY(obtainFromMakers(kind, part, wanted, transfer))
                              : partAt(addresses[index], part));
        CAIRN_TRY(readPart(part, tool.parts.last(), files));
    }
    tool.version = versionIn(files.value(kind.version.path), kind.version);
    if (!tool.version.isEmpty() &&
        QVersionNumber::fromString(tool.version) < QVersionNumber::fromString(kind.oldest))
        return failure(name == u"spack" ? "old-spack" : "old-eb",
                       compose("This is %1. Cairn works with %2 %3 and later.", tool.toText(),
                               kind.title, kind.oldest));

    const QByteArray content = jsonLine(encoded(files));
    const QByteArray digest = QCryptographicHash::hash(content, QCryptographicHash::Sha256);
    tool.id = compose("%1-%2", name, digest.toHex().left(16));
    tool.archive = archivePathOf(tool.id);
    CAIRN_TRY(store(tool, qCompress(content)));
    if (const auto replaced = before.value_or(std::nullopt); replaced && replaced->id != tool.id)
        QFile::remove(replaced->archive);
    return tool;
}

Result<> removeTool(const QString& name) {
    const std::optional<Tool> tool = CAIRN_TRY(managedTool(CAIRN_TRY(ToolKind::named(name))));
    if (!tool)
        return failure("unknown-tool", compose("The tool %1 has not been added.", name));
    if (QFile record(recordPathOf(name)); !record.remove())
        return failure("unwritable-file", compose("Cannot remove it: %1.", record.errorString()),
                       {record.fileName()});
    QFile::remove(tool->archive);
    return {};
}

} // namespace cairn
