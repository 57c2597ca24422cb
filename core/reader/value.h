#pragma once

#include <QJsonValue>
#include <QList>
#include <QStringList>

namespace cairn {

/// A Python value. Asking one for what it does not have gives None, or something empty.
struct Value {
    enum class Kind { None, Bool, Number, Text, List, Tuple, Dict };

    Kind kind = Kind::None;
    QString text;       ///< Of a Bool or a Number too, as Python prints it.
    QList<Value> keys;  ///< Of a Dict, in order.
    QList<Value> items; ///< Of a List or a Tuple, or the values of a Dict.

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

    /// A sequence's items, or any other value but None as a list of one.
    QList<Value> asList() const;
    QStringList texts() const;

    bool operator==(const Value&) const = default;
};

} // namespace cairn
