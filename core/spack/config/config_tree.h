#pragma once

#include "core/model/recipe.h"
#include "core/spack/spec/spec.h"
#include "core/yaml/yaml.h"

#include <QJsonObject>

namespace cairn::spack {

/// A file that settings were read from.
struct ConfigFile {
    RecipeFile file;
    TextMap map;
    QString environment; ///< The folder that `$env` stands for. Empty if there is no stack.
};

/// A value of Spack's configuration. Unlike a YamlNode it knows its file, so one tree can hold the
/// values of many files.
struct ConfigNode {
    using Kind = YamlNode::Kind;

    /// How the value meets the value of a lower scope. The key's last character says so.
    enum class Merging {
        Usual,   ///< `key:` joins lists and mappings, and replaces anything else.
        Replace, ///< `key::`
        Prepend, ///< `key+:` also puts a text before the lower text.
        Append,  ///< `key-:` puts a list or a text after the lower one.
    };

    Kind kind = Kind::Null;
    QString key; ///< The key of a mapping's value, without the character for its Merging.
    Merging merging = Merging::Usual;
    QString text;
    QJsonValue typed;        ///< A scalar's value, if that is a number or a Boolean.
    QList<ConfigNode> items; ///< Of a sequence or a mapping.

    std::shared_ptr<const ConfigFile> origin; ///< Null for Spack's defaults.
    Span span;
    Span keySpan;
    bool isAlias = false; ///< The text of the value is at an anchor elsewhere.

    static ConfigNode of(const YamlNode& node, const std::shared_ptr<const ConfigFile>& origin);

    bool isNull() const { return kind == Kind::Null; }
    bool isScalar() const { return kind == Kind::Scalar; }
    bool isSequence() const { return kind == Kind::Sequence; }
    bool isMapping() const { return kind == Kind::Mapping; }

    /// The value of a key, or a null node.
    const ConfigNode& operator[](QAnyStringView name) const;

    /// The items of a sequence. Any other value that is not null is a list of one.
    QList<ConfigNode> list() const;
    QStringList texts() const;
    std::optional<bool> toBool() const;
    QJsonValue toJson() const;

    /// True if there is no scalar at any depth.
    bool isEmpty() const;
    bool isQuoted() const;

    Location location() const;
    Location keyLocation() const;

    /// Parses a scalar as a spec. A syntax error gets its location in the file.
    Result<Spec> toSpec() const;
};

/// Lays one scope's value over that of the lower scopes, as Spack does. The keys and items of the
/// higher scope come first, and a list does not repeat an item that both scopes have.
ConfigNode overlaid(const ConfigNode& lower, ConfigNode higher);

/// Writes a mapping as block YAML. The keys that `model` has too get its order and its `::`.
QByteArray blockYaml(const QJsonObject& mapping, const ConfigNode& model, int indent);

} // namespace cairn::spack
