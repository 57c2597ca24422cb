#pragma once

#include <QJsonValue>
#include <QList>
#include <QStringList>

namespace cairn {

/// A Python value. Asking for a missing key or item gives None or an empty result.
struct Value {
    enum class Kind { None, Bool, Number, Text, List, Tuple, Dict };

    Kind kind = Kind::None;
    QString text;       ///< The string, or a Bool or a Number as Python prints it.
    QList<Value> keys;  ///< The keys of a Dict, in order.
    QList<Value> items; ///< The items of a List or a Tuple, or the values of a Dict.

    static Value of(const QString& text) { return {Kind::Text, text}; }

    /// The form that resources/python/reader/values.py describes.
    static Value decode(const QJsonValue& encoded);
    QJsonValue encode() const;

    bool isNone() const { return kind == Kind::None; }
    bool isBool() const { return kind == Kind::Bool; }
    bool isNumber() const { return kind == Kind::Number; }
    bool isText() const { return kind == Kind::Text; }
    bool isTuple() const { return kind == Kind::Tuple; }
    bool isDict() const { return kind == Kind::Dict; }
    bool isSequence() const { return kind == Kind::List || kind == Kind::Tuple; }

    /// What `if value:` would decide.
    bool isTruthy() const;

    const Value& at(qsizetype index) const;
    const Value& operator[](QAnyStringView key) const;
    bool has(QAnyStringView key) const;

    /// Returns the items of a sequence. None gives an empty list, and any other value a list of
    /// itself.
    QList<Value> asList() const;
    QStringList texts() const;

    bool operator==(const Value&) const = default;
};

} // namespace cairn
