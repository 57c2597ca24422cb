// core/yaml: YAML with spans and lossless edits, and the configuration file. yaml-cpp and its
// exceptions stop here.
#pragma once

#include "core/base/result.h"
#include "core/base/text_map.h"

#include <QHash>
#include <QStringList>

namespace cairn {

/// Scalars are always text, so 2.30 stays 2.30.
struct YamlNode {
    enum class Kind { Null, Scalar, Sequence, Mapping };

    Kind kind = Kind::Null;
    QString text;
    QList<YamlNode> keys;  ///< Of a mapping.
    QList<YamlNode> items; ///< Of a sequence, or the values of a mapping.
    Span span;
    bool flow = false;  ///< Written in brackets.
    bool alias = false; ///< Written as `*name`, so the spans of its children are elsewhere.

    bool isNull() const { return kind == Kind::Null; }
    bool isScalar() const { return kind == Kind::Scalar; }
    bool isSequence() const { return kind == Kind::Sequence; }
    bool isMapping() const { return kind == Kind::Mapping; }

    /// The value of a key, or a null node. Merge keys (`<<`) have been applied.
    const YamlNode& operator[](QAnyStringView key) const;

    /// The position of a key, or -1.
    qsizetype indexOf(QAnyStringView key) const;

    /// The texts of a sequence's items, or a scalar's text alone.
    QStringList texts() const;

    /// The scalar values of a mapping.
    QHash<QString, QString> textsByKey() const;

    /// Any of YAML 1.1's spellings of true and false.
    std::optional<bool> toBool() const;
};

struct YamlFile {
    QString name;
    TextMap map;
    YamlNode root;

    /// Refuses duplicate keys, several documents, and more than 64 levels of nesting.
    static Result<YamlFile> parse(const QString& name, const QByteArray& bytes);

    /// Which of these keys the file's top mapping has first, or nothing. Parsing stops at that key,
    /// so this is quick, and a syntax error further down does not matter.
    static QString firstKeyAmong(const QByteArray& bytes, const QStringList& keys);

    /// One of the tables in resources/.
    static YamlNode table(const QString& path);

    Location locate(const YamlNode& node) const { return map.locate(name, node.span); }
};

} // namespace cairn
