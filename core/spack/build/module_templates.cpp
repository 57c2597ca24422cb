#include "core/spack/build/module_templates.h"

#include "core/base/lists.h"
#include "core/base/text.h"

#include <QDirIterator>

namespace cairn::spack {
namespace {

/// A folder that still has a variable is known only to Spack.
QList<ConfigNode> templateFoldersOf(const Site& site) {
    return filtered(site.settings["config"]["template_dirs"].items, [](const ConfigNode& folder) {
        return folder.text.startsWith('/') && !folder.text.contains('$');
    });
}

} // namespace

QByteArray stampOfTemplates(const Site& site) {
    constexpr qsizetype mostTemplates = 1000;
    QStringList stamps;
    for (const ConfigNode& folder : templateFoldersOf(site)) {
        QDirIterator files(folder.text, QDir::Files, QDirIterator::Subdirectories);
        while (files.hasNext() && stamps.size() < mostTemplates) {
            const QFileInfo file = files.nextFileInfo();
            stamps.append(compose("%1 %2 %3", file.filePath(), file.size(),
                                  file.lastModified().toMSecsSinceEpoch()));
        }
    }
    stamps.sort();
    return stamps.join('\n').toUtf8();
}

Result<Problems> absentTemplates(const Site& site, HostAgent& agent) {
    Problems problems;
    for (const ConfigNode& folder : templateFoldersOf(site)) {
        const QJsonObject answer = CAIRN_TRY(agent.ask("is_folder", {{"path", folder.text}}));
        if (!answer["is_folder"].toBool())
            problems.append({"unused-setting",
                             compose("The host has no folder %1, so Spack takes no template from "
                                     "it. Copy the folder to the host.",
                                     folder.text),
                             folder.location(), Severity::Warning});
    }
    return problems;
}

} // namespace cairn::spack
