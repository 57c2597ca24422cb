#pragma once

#include "core/spack/config/host_context.h"

namespace cairn::spack {

/// Expands the lists of a spack.yaml: `$name`, `$%name`, `$^name` and matrices.
class SpecLists {
public:
    static constexpr qsizetype limit = 5000;

    /// Reads the merged `definitions:`. The definitions of one name make one list.
    SpecLists(const ConfigNode& definitions, const HostContext& host, Problems& problems);

    /// The specs that one item stands for.
    Result<QList<Spec>> expand(const ConfigNode& item);

private:
    struct Definition {
        QList<ConfigNode> parts; ///< The lists whose conditions hold.
        ConfigNode first;
        std::optional<Result<QList<Spec>>> specs;
    };

    Result<QList<Spec>> listNamed(const QString& name);
    Result<QList<Spec>> expandAll(const QList<ConfigNode>& items);
    Result<QList<Spec>> expandReference(const ConfigNode& item);
    Result<QList<Spec>> expandMatrix(const ConfigNode& item);

    QHash<QString, Definition> m_definitions;
    QStringList m_open; ///< The lists that are being expanded, the outermost first.
};

} // namespace cairn::spack
