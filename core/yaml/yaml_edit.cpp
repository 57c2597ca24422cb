#include "core/yaml/yaml_edit.h"

#include "core/base/bracketed_list.h"

#include <QRegularExpression>

#include <yaml-cpp/emitter.h>

namespace cairn::yaml {
namespace {

/// An item, or a key with its value.
Span entrySpan(const YamlNode& collection, qsizetype index) {
    const YamlNode& first =
        collection.isMapping() ? collection.keys[index] : collection.items[index];
    return {first.span.begin, collection.items[index].span.end};
}

BracketedList bracketed(const YamlNode& collection) {
    BracketedList list{collection.span, {}};
    for (qsizetype i = 0; i < collection.items.size(); ++i)
        list.items.append(entrySpan(collection, i));
    return list;
}

QByteArray indentTo(const QByteArray& bytes, qsizetype offset) {
    return {offset - lineAround(bytes, offset).begin, ' '};
}

QByteArray indentOf(const QByteArray& bytes, const YamlNode& block) {
    // A span begins after the anchor or the tag of the first key, which is indented in its place.
    static const QRegularExpression property("[&!]|$");
    const Span before{lineAround(bytes, block.span.begin).begin, block.span.begin};
    return {QString::fromLatin1(before.of(bytes)).indexOf(property), ' '};
}

TextEdits appendEntry(const QByteArray& bytes, const YamlNode& collection,
                      const QByteArray& entry) {
    if (collection.flow)
        return bracketed(collection).append(bytes, entry);
    const QByteArray start = indentOf(bytes, collection) + (collection.isSequence() ? "- " : "");
    return {insertLineBelow(bytes, collection.span.end, start + entry)};
}

/// Where an item of a block sequence starts: at its dash.
qsizetype dashOf(const QByteArray& bytes, const YamlNode& sequence, qsizetype index) {
    return index == 0 ? sequence.span.begin
                      : skipSpaceAndComments(bytes, sequence.items[index - 1].span.end);
}

TextEdits replace(const QByteArray& bytes, const YamlNode& node, QByteArray value) {
    // A comment may touch a quote or a bracket, but would become part of a plain value.
    if (bytes.mid(node.span.end, 1) == "#")
        value += ' ';
    if (node.span.size() == 0)
        return {TextEdit::insert(node.span.begin, ' ' + value)};
    // A block sequence may stand at the indentation of its key, and no other value may.
    const bool block = node.isSequence() && !node.flow && !node.alias;
    return {{node.span, block ? "  " + value : value}};
}

QByteArray nested(const QStringList& path, const QByteArray& value) {
    if (path.isEmpty())
        return value;
    return '{' + scalar(path.first()) + ": " + nested(path.mid(1), value) + '}';
}

/// A line for each key. The first line goes at `indent`, and is left without it.
QByteArray nestedInLines(const QStringList& path, const QByteArray& value, const QByteArray& indent,
                         const QByteArray& ending) {
    const QByteArray key = scalar(path.first()) + ':';
    if (path.size() == 1)
        return key + ' ' + value;
    const QByteArray deeper = indent + "  ";
    return key + ending + deeper + nestedInLines(path.mid(1), value, deeper, ending);
}

} // namespace

QByteArray scalar(const QString& text) {
    static const QRegularExpression plain(R"(^(?!null$)[\w/][\w/.+@-]*\z)",
                                          QRegularExpression::CaseInsensitiveOption);
    if (plain.match(text).hasMatch())
        return text.toUtf8();
    YAML::Emitter emitter;
    emitter << YAML::DoubleQuoted << text.toStdString();
    return emitter.c_str();
}

TextEdits append(const YamlFile& file, const YamlNode& sequence, const QByteArray& item) {
    const QByteArray& bytes = file.map.bytes();
    if (sequence.isSequence())
        return appendEntry(bytes, sequence, item);
    const qsizetype line = lineAround(bytes, sequence.span.begin).begin;
    const QByteArray indent = indentTo(bytes, skipSpaceAndComments(bytes, line));
    return {TextEdit::remove(sequence.span),
            insertLineBelow(bytes, sequence.span.end, indent + "  - " + item)};
}

TextEdits remove(const YamlFile& file, const YamlNode& collection, qsizetype index) {
    const QByteArray& bytes = file.map.bytes();
    if (collection.flow)
        return bracketed(collection).remove(bytes, index);
    Span entry = entrySpan(collection, index);
    if (collection.isSequence())
        entry.begin = dashOf(bytes, collection, index);

    const qsizetype lineBegin = lineAround(bytes, entry.begin).begin;
    const bool sharesLine = !Span{lineBegin, entry.begin}.of(bytes).trimmed().isEmpty();
    if (sharesLine)
        return {TextEdit::remove({entry.begin, skipSpaceAndComments(bytes, entry.end)})};
    const Span rest{entry.end, lineAround(bytes, entry.end).end};
    if (const qsizetype comment = rest.of(bytes).indexOf('#'); comment >= 0)
        return {TextEdit::remove({entry.begin, rest.begin + comment})};
    return {TextEdit::remove({lineBegin, nextLine(bytes, entry.end)})};
}

TextEdits swap(const YamlFile& file, const YamlNode& sequence, qsizetype a, qsizetype b) {
    const QByteArray& bytes = file.map.bytes();
    const auto whole = [&](qsizetype index) {
        const Span item = sequence.items[index].span;
        return sequence.flow
                   ? item
                   : Span{dashOf(bytes, sequence, index), lineAround(bytes, item.end).end};
    };
    return {{whole(a), whole(b).of(bytes)}, {whole(b), whole(a).of(bytes)}};
}

TextEdits set(const YamlFile& file, const YamlNode& mapping, const QStringList& path,
              const QByteArray& value) {
    const QByteArray& bytes = file.map.bytes();
    if (path.isEmpty() || !mapping.isMapping())
        return replace(bytes, mapping, nested(path, value));
    const QByteArray rest = ": " + nested(path.mid(1), value);
    const qsizetype index = mapping.indexOf(path.first());
    if (index < 0 && !mapping.flow)
        return appendEntry(bytes, mapping,
                           nestedInLines(path, value, indentOf(bytes, mapping), lineEnding(bytes)));
    if (index < 0)
        return appendEntry(bytes, mapping, scalar(path.first()) + rest);
    // Between braces, a key may stand alone.
    if (const qsizetype end = mapping.keys[index].span.end; mapping.items[index].span.end == end)
        return {TextEdit::insert(end, rest)};
    return set(file, mapping.items[index], path.mid(1), value);
}

TextEdits makeKey(const YamlFile& file, const YamlNode& sequence, qsizetype index,
                  const QStringList& path, const QByteArray& value) {
    const QByteArray& bytes = file.map.bytes();
    const YamlNode& item = sequence.items[index];
    const QStringList keys = QStringList{item.text} + path;
    if (sequence.flow)
        return replace(bytes, item, nested(keys, value));
    const QByteArray ending = lineEnding(bytes);
    const QByteArray lines = nestedInLines(keys, value, indentTo(bytes, item.span.begin), ending);
    // A comment stays on the line of the item.
    const qsizetype end = lines.indexOf(ending);
    return replace(bytes, item, lines.left(end))
           << insertLineBelow(bytes, item.span.end, lines.mid(end + ending.size()));
}

TextEdits keepOnlyKey(const YamlFile& file, const YamlNode& item) {
    const QByteArray& bytes = file.map.bytes();
    const Span key = item.keys.first().span;
    const Span line = lineAround(bytes, key.end);
    if (item.flow || item.items.first().span.begin < line.end)
        return {{item.span, scalar(item.keys.first().text)}};
    return {TextEdit::remove({key.end, bytes.indexOf(':', key.end) + 1}),
            TextEdit::remove({line.end, lineAround(bytes, item.span.end).end})};
}

TextEdits unset(const YamlFile& file, const YamlNode& mapping, const QStringList& path) {
    TextEdits edits;
    const YamlNode* node = &mapping;
    for (const QString& key : path) {
        const qsizetype index = node->indexOf(key);
        if (index < 0)
            return {};
        if (node == &mapping || node->keys.size() > 1)
            edits = remove(file, *node, index);
        node = &node->items[index];
    }
    return edits;
}

} // namespace cairn::yaml
