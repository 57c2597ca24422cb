#pragma once

#include "core/spack/config/request.h"
#include "core/spack/config/site.h"

namespace cairn::spack {

/// Expands the lists of a spack.yaml: `$name`, `$%name`, `$^name`, matrices and groups.
class SpecLists {
public:
    static constexpr qsizetype limit = 5000;

    explicit SpecLists(PackageLoader& loader) : m_loader(loader) {}

    /// Reads the `definitions:` of a scope. A repeated name appends to the earlier list.
    Result<> define(const YamlFile& file, const YamlNode& definitions);

    /// The specs that one item stands for.
    Result<QList<Spec>> expand(const YamlFile& file, const YamlNode& item) const;

    /// Evaluates the item's `when:`, if it has one.
    Result<bool> applies(const YamlFile& file, const YamlNode& item) const;

private:
    Result<QList<Spec>> expandAll(const YamlFile& file, const YamlNode& list) const;
    Result<QList<Spec>> expandReference(const YamlFile& file, const YamlNode& item) const;
    Result<QList<Spec>> expandMatrix(const YamlFile& file, const YamlNode& item) const;

    PackageLoader& m_loader;
    QHash<QString, QList<Spec>> m_lists;
};

} // namespace cairn::spack
