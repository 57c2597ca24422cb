#pragma once

#include "core/spack/package/node_attributes.h"

#include <QHash>
#include <QJsonObject>

namespace cairn::spack {

/// A Prebuilt is a node whose every choice was made before this solve, and whose hash is known. It
/// names its dependencies by their hashes, so choosing it chooses them too.
struct Prebuilt {
    /// A Solved node is from a lock or an earlier group, and may still have to be built.
    enum class Origin { Installed, Upstream, Cache, Solved };

    struct Edge {
        QString hash;
        Uses uses; ///< No flag is set for a test-only dependency.
        QStringList virtuals;
    };

    Origin origin = Origin::Solved;
    QString prefix; ///< This is where it is installed, or the address of its build cache.
    QString hash;
    QString name;
    NodeAttributes attributes;
    Platform platform;
    QList<Setting> flags; ///< These are compiler flags, `commit` and `dev_path`.
    QList<Edge> edges;
    QJsonObject record; ///< This is the node as Spack stores it, with its hash.

    /// Reads a node of a lock, a spec.json, a database or a cache's index. The record must have
    /// its `hash`.
    static Result<Prebuilt> fromRecord(const QJsonObject& record, Origin origin,
                                       const QString& prefix = {});

    bool isExternal() const { return record.contains("external"); }

    /// Tests a setting of any kind. Compiler flags match if the node has each of them.
    bool has(const Setting& setting) const;
};

using SharedPrebuilt = std::shared_ptr<const Prebuilt>;

/// A PrebuiltIndex finds prebuilt nodes by their hashes and their names. Copies are cheap.
class PrebuiltIndex {
public:
    /// Of two nodes with one hash, the first stays. So add what is installed before a cache.
    void add(Prebuilt node);
    void add(const PrebuiltIndex& others);

    bool isEmpty() const { return m_nodes.isEmpty(); }
    const QMap<QString, SharedPrebuilt>& byHash() const { return m_nodes; }

    /// Returns null if no node has this whole hash.
    const Prebuilt* find(const QString& hash) const { return m_nodes.value(hash).get(); }

    QList<const Prebuilt*> named(const QString& name) const { return m_named.value(name); }
    QList<const Prebuilt*> startingWith(const QString& hash) const;

    /// A hash says what a node is, so two indexes are equal if they have the same hashes.
    bool operator==(const PrebuiltIndex& other) const {
        return m_nodes.keys() == other.m_nodes.keys();
    }

private:
    void insert(const SharedPrebuilt& node);

    QMap<QString, SharedPrebuilt> m_nodes;
    QHash<QString, QList<const Prebuilt*>> m_named;
};

} // namespace cairn::spack
