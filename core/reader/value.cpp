#include "core/reader/value.h"

#include "core/base/lists.h"

#include <QJsonArray>

namespace cairn {
namespace {

const Value& none() {
    static const Value value;
    return value;
}

} // namespace

Value Value::decode(const QJsonValue& encoded) {
    if (encoded.isString())
        return of(encoded.toString());
    if (encoded.isBool())
        return {Kind::Bool, encoded.toBool() ? QStringLiteral("True") : QStringLiteral("False")};
    const QJsonArray array = encoded.toArray();
    if (array.isEmpty())
        return {};
    const QString tag = array.first().toString();
    if (tag == u"n")
        return {Kind::Number, array.at(1).toString()};

    Value value{tag == u"t" ? Kind::Tuple : Kind::List};
    if (tag == u"d" && array.size() % 2 == 1)
        value.kind = Kind::Dict;
    const qsizetype keys = value.isDict() ? array.size() / 2 : 0;
    value.keys.reserve(keys);
    value.items.reserve(array.size() - 1 - keys);
    for (qsizetype i = 1; i < array.size(); ++i) {
        if (value.isDict() && i % 2 == 1)
            value.keys.append(decode(array.at(i)));
        else
            value.items.append(decode(array.at(i)));
    }
    return value;
}

QJsonValue Value::encode() const {
    if (isNone())
        return {};
    if (isBool())
        return isTruthy();
    if (isText())
        return text;
    if (isNumber())
        return QJsonArray{"n", text};
    QJsonArray array{isTuple() ? "t" : "l"};
    if (isDict())
        array[0] = "d";
    for (qsizetype i = 0; i < items.size(); ++i) {
        if (isDict())
            array.append(keys[i].encode());
        array.append(items[i].encode());
    }
    return array;
}

bool Value::isTruthy() const {
    if (isBool())
        return text == u"True";
    if (isNumber())
        return text.toDouble() != 0;
    return !text.isEmpty() || !items.isEmpty();
}

const Value& Value::at(qsizetype index) const {
    return index >= 0 && index < items.size() ? items[index] : none();
}

const Value& Value::operator[](QAnyStringView key) const {
    const Value* found = findBy(keys, &Value::text, key);
    return found ? items[found - keys.constData()] : none();
}

bool Value::has(QAnyStringView key) const {
    return findBy(keys, &Value::text, key) != nullptr;
}

QList<Value> Value::asList() const {
    return isSequence() || isNone() ? items : QList{*this};
}

QStringList Value::texts() const {
    return mapped(asList(), &Value::text);
}

} // namespace cairn
