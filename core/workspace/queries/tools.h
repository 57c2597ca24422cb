#pragma once

#include "core/catalog/catalog.h"
#include "core/model/tool.h"
#include "core/repo/remote.h"

namespace cairn {

/// The tools that Cairn manages for hosts that lack their own. Each is a record and an archive in
/// Cairn's data folder, so it outlives the repositories that it was read from. Calls block.

/// A row of resources/tools.yaml.
struct ToolKind {
    struct Part {
        QString project;
        QString url;
        QString tag;
        QStringList paths;
        QStringList without;
    };
    struct VersionFile {
        QString path;
        QString pattern;
    };

    QString name;
    QString title;
    QString launcher;
    QString oldest;
    VersionFile version;
    VersionFile recipes;
    QList<Part> parts;

    static const QList<ToolKind>& all();
    static Result<ToolKind> named(const QString& name);
};

/// Returns nothing if the tool has not been added. Fails if the tool's record is damaged, or was
/// written by a newer Cairn.
Result<std::optional<Tool>> managedTool(const ToolKind& kind);

/// Returns the managed tools whose records can be read.
QList<Tool> managedTools();

/// `addresses` has a `DIR[@REV]` for each part of the tool. With no addresses, this clones or
/// fetches the upstream repositories, and picks the release that suits the catalog's recipes.
Result<Tool> addTool(const QString& name, const QStringList& addresses, const Catalog& recipes,
                     const Transfer& transfer);

/// Removes the tool's record and archive. The clones stay, and so do the copies on hosts, which
/// runs may still be using.
Result<> removeTool(const QString& name);

} // namespace cairn
