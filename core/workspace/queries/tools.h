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

/// Nothing if it has not been added. Fails if its record is damaged, or is a newer Cairn's.
Result<std::optional<Tool>> managedTool(const ToolKind& kind);

/// Those whose records can be read.
QList<Tool> managedTools();

/// Takes `DIR[@REV]` for each part. With no addresses, it clones or fetches the makers'
/// repositories, and takes the release that suits the recipes of the catalog.
Result<Tool> addTool(const QString& name, const QStringList& addresses, const Catalog& recipes,
                     const Transfer& transfer);

/// Leaves the clones, and the copies on hosts that runs may still be using.
Result<> removeTool(const QString& name);

} // namespace cairn
