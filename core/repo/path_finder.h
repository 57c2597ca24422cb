#pragma once

#include "core/repo/git.h"

#include <QHash>

namespace cairn::git {

/// Finds one path in many trees. Neighbouring commits share most subtrees, so few trees are opened.
class PathFinder {
public:
    PathFinder(git_repository* repository, const QString& path)
        : m_repository(repository), m_names(path.toUtf8().split('/')), m_known(m_names.size()) {}

    /// Empty if the tree has no such path.
    QByteArray blobIn(const git_oid* tree) { return below(bytesOf(tree), 0); }

private:
    QByteArray below(const QByteArray& id, qsizetype level) {
        if (level == m_names.size() || id.isEmpty())
            return id;
        if (const auto known = m_known[level].constFind(id); known != m_known[level].cend())
            return *known;
        const git_oid oid = idOf(id);
        Tree tree;
        const git_tree_entry* entry =
            git_tree_lookup(std::out_ptr(tree), m_repository, &oid) == 0
                ? git_tree_entry_byname(tree.get(), m_names[level].constData())
                : nullptr;
        return m_known[level][id] =
                   entry ? below(bytesOf(git_tree_entry_id(entry)), level + 1) : QByteArray();
    }

    git_repository* m_repository;
    QByteArrayList m_names;
    QList<QHash<QByteArray, QByteArray>> m_known;
};

} // namespace cairn::git
