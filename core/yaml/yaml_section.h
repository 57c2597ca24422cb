#pragma once

#include "core/yaml/yaml.h"

namespace cairn {

/// A mapping of settings, read with a check of each key and value. A null node counts as empty.
class YamlSection {
public:
    /// Fails if the node is no mapping, or has a key that is not `known`.
    static Result<YamlSection> open(const YamlFile& file, const YamlNode& node,
                                    const QStringList& known);

    Result<QString> text(const QString& key) const;
    Result<QStringList> texts(const QString& key) const;
    Result<bool> flag(const QString& key) const;
    Result<int> count(const QString& key, int fallback) const;

private:
    YamlSection(const YamlFile& file, const YamlNode& node) : m_file(&file), m_node(&node) {}
    std::unexpected<Problem> wrong(const QString& key, const QString& wanted) const;

    const YamlFile* m_file;
    const YamlNode* m_node;
};

} // namespace cairn
