#include "core/catalog/dependents.h"

namespace cairn {

void Dependents::add(const Recipe& recipe) {
    if (m_keys.contains(recipe.key()))
        return;
    m_keys.insert(recipe.key());
    for (const QString& name : recipe.needs)
        m_askers[name].append(m_entries.size());
    m_entries.append({recipe.file, recipe.provides});
}

QList<Dependents::Dependent> Dependents::of(const Recipe& recipe) const {
    QList<Dependent> found;
    QList<qsizetype> queue;
    QList<bool> seen(m_entries.size());
    QSet<QString> followed;
    const auto visit = [&](const QStringList& names, const QString& through) {
        for (const QString& name : names) {
            if (followed.contains(name))
                continue;
            for (const qsizetype asker : m_askers.value(name)) {
                if (seen[asker])
                    continue;
                seen[asker] = true;
                if (m_entries[asker].provides == recipe.provides)
                    continue;
                found.append({m_entries[asker].file, through});
                queue.append(asker);
            }
            followed.insert(name);
        }
    };
    visit(recipe.provides, {});
    while (!queue.isEmpty()) {
        const Entry& next = m_entries[queue.takeFirst()];
        visit(next.provides, next.file.title());
    }
    return found;
}

} // namespace cairn
