#pragma once

#include "core/yaml/yaml.h"

/// Edits that keep comments and layout. New values are given as YAML on one line.
namespace cairn::yaml {

/// The text as a scalar, quoted if it needs to be.
QByteArray scalar(const QString& text);

/// Adds an item to a sequence. A null node becomes a sequence.
TextEdits append(const YamlFile& file, const YamlNode& sequence, const QByteArray& item);

/// Removes an item of a sequence, or a key and its value from a mapping.
TextEdits remove(const YamlFile& file, const YamlNode& collection, qsizetype index);

/// Makes two items of a sequence change places.
TextEdits swap(const YamlFile& file, const YamlNode& sequence, qsizetype a, qsizetype b);

/// Sets the value at a path of keys below a mapping, and creates the mappings that are missing.
TextEdits set(const YamlFile& file, const YamlNode& mapping, const QStringList& path,
              const QByteArray& value);

/// Turns a scalar item of a sequence into a key, with a value at a path of further keys below it.
TextEdits makeKey(const YamlFile& file, const YamlNode& sequence, qsizetype index,
                  const QStringList& path, const QByteArray& value);

/// The reverse of makeKey().
TextEdits keepOnlyKey(const YamlFile& file, const YamlNode& item);

/// Removes the key at a path below a mapping, and the mappings that are then empty.
TextEdits unset(const YamlFile& file, const YamlNode& mapping, const QStringList& path);

} // namespace cairn::yaml
