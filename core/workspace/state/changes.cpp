#include "core/workspace/state/changes.h"

#include "core/base/text.h"
#include "core/repo/push.h"
#include "core/repo/switching.h"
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
        [this, files] { closeIfGone(files); });
}

void Changes::closeIfGone(const QList<RecipeFile>& files) {
    for (const RecipeFile& file : files) {
        if (Document* gone = m_workspace.documentOf(file.id());
            gone && !gone->isModified() && !QFileInfo::exists(file.id()))
            m_workspace.close(gone);
    }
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

void Changes::createBranch(const QString& folder, const QString& name) {
    act([=] {
        return cairn::createBranch(folder, name).transform([&] {
            return tr("Created the branch %1, and switched to it").arg(name);
        });
    });
}

void Changes::switchBranch(const QString& folder, const QString& name) {
    m_workspace.afterEdits([=, this] {
        const QList<RecipeFile> open =
            filtered(mapped(m_workspace.documents(), &Document::file), [&](const RecipeFile& file) {
                return file.isOnDisk() && QFileInfo::exists(file.id());
            });
        const QList<RecipeFile> unsaved = filtered(
            mapped(m_workspace.modifiedDocuments(), &Document::file), &RecipeFile::isOnDisk);
        const QString stack = m_workspace.stack() && open.contains(m_workspace.stack()->file())
                                  ? m_workspace.stack()->file().id()
                                  : QString();
        const auto deed = [=]() -> Result<QString> {
            CAIRN_TRY(cairn::switchBranch(folder, name, mapped(unsaved, &RecipeFile::id)));
            if (stack.isEmpty() || QFileInfo::exists(stack))
                return tr("Switched to %1").arg(name);
            return tr("Switched to %1, which does not have the open stack").arg(name);
        };
        act(deed, [this, open] {
            closeIfGone(open);
            emit switched();
        });
    });
}

void Changes::setRemote(const RepositorySettings& repository, const QString& address) {
    act(
        [=]() -> Result<QString> {
            CAIRN_TRY(setPushRemote(repository.folder, repository.revision, address));
            return tr("%1 pushes to %2")
                .arg(repository.name, pushUrlOf(repository.folder, repository.revision));
        },
        [this, repository] { emit remoteSet(repository); });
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
