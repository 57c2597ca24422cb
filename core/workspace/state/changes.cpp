#include "core/workspace/state/changes.h"

#include "core/base/text.h"
#include "core/workspace/queries/recipe_revision.h"

#include <QFileInfo>

namespace cairn {
namespace {

QList<std::pair<QString, QStringList>> byRepository(const QList<RecipeFile>& files) {
    QMap<QString, QStringList> paths;
    for (const RecipeFile& file : files)
        paths[file.root].append(file.path);
    return {paths.keyValueBegin(), paths.keyValueEnd()};
}

} // namespace

Changes::Changes(Workspace& workspace, QObject* parent) : QObject(parent), m_workspace(workspace) {
    connect(&workspace.repositories(), &Repositories::opened, this, &Changes::refresh);
    connect(&m_acting, &Background::finished, this, &Changes::changed);
}

void Changes::refresh() {
    m_looking.run([this, all = m_workspace.repositories().configuration().repositories()](
                      const Background::Turn& turn) {
        turn.publish([this, statuses = mapped(all, RepositoryStatus::of)] {
            m_statuses = statuses;
            emit changed();
        });
    });
}

void Changes::act(std::function<Result<QString>()> deed, std::function<void()> afterwards) {
    if (isActing())
        return;
    m_acting.run([this, deed = std::move(deed),
                  afterwards = std::move(afterwards)](const Background::Turn& turn) {
        turn.publish([this, afterwards, words = deed()] {
            if (words && afterwards)
                afterwards();
            m_workspace.reload(); // A failed action may still have changed some files.
            if (words)
                emit done(*words);
            else if (words.error().code == u"no-identity")
                emit identityWanted();
            else
                emit failed(words.error());
        });
    });
    emit changed();
}

void Changes::discard(const QList<RecipeFile>& files) {
    act(
        [files]() -> Result<QString> {
            for (const auto& [folder, paths] : byRepository(files))
                CAIRN_TRY(discardChanges(folder, paths));
            return tr("Discarded the changes to %1").arg(counted(files.size(), tr("file")));
        },
        [this, files] {
            for (const RecipeFile& file : files) {
                if (Document* gone = m_workspace.documentOf(file.id());
                    gone && !gone->isModified() && !QFileInfo::exists(file.id()))
                    m_workspace.close(gone);
            }
        });
}

void Changes::commit(const QList<RecipeFile>& files, const QString& message, const QString& name,
                     const QString& email) {
    act(
        [=]() -> Result<QString> {
            QStringList ids;
            for (const auto& [folder, paths] : byRepository(files)) {
                if (!name.isEmpty())
                    CAIRN_TRY(setIdentity(folder, name, email));
                ids.append(abbreviated(CAIRN_TRY(commitChanges(folder, paths, message))));
            }
            return tr("Committed %1 as %2").arg(counted(files.size(), tr("file")), ids.join(", "));
        },
        [this] { emit committed(); });
}

void Changes::fastForward() {
    act(
        [behind = filtered(m_statuses, &RepositoryStatus::isBehind)]() -> Result<QString> {
            // A repository that cannot be fast-forwarded does not hold the others back.
            for (const Result<>& moved : mapped(
                     behind, [](const RepositoryStatus& one) { return one.branch->fastForward(); }))
                CAIRN_TRY(moved);
            return tr("Fast-forwarded %1").arg(mapped(behind, [](const RepositoryStatus& one) {
                                                   return one.settings.name;
                                               }).join(", "));
        },
        [this] { emit fastForwarded(); });
}

void Changes::startHistory() {
    if (const Repositories::Entry* site = m_workspace.repositories().site()) {
        act([folder = site->settings.folder] {
            return initRepository(folder).transform(
                [&] { return tr("%1 is now in git").arg(folder); });
        });
    }
}

} // namespace cairn
