#include "core/yaml/yaml.h"

#include "core/base/files.h"
#include "core/base/lists.h"
#include "core/base/text.h"

#include <QHash>
#include <QRegularExpression>
#include <QSet>

#include <sstream>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>

namespace cairn {
namespace {

constexpr qsizetype maxDepth = 64;

/// Aliases let a small file stand for a huge tree.
constexpr qsizetype maxNodes = 4'000'000;

/// Builds the tree from yaml-cpp's events, and works out the ends that its marks lack.
class TreeBuilder final : public YAML::EventHandler {
public:
    explicit TreeBuilder(QByteArray bytes) : m_bytes(std::move(bytes)) {}

    YamlNode root() const { return m_root; }
    qsizetype offsetOf(const YAML::Mark& mark) const {
        return std::min(m_bytes.size(), byteOrderMarkSize(m_bytes) + std::max(mark.pos, 0));
    }

    void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
    void OnDocumentEnd() override {}

    void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        requireColon();
        add({.span = nullSpan(offsetOf(mark), anchor)}, anchor, mark);
    }

    void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        if (!m_anchors.contains(anchor))
            throw YAML::ParserException(mark, "an alias refers to the value that holds it");
        auto [node, size] = m_anchors[anchor];
        node.span = {offsetOf(mark), wordEnd(offsetOf(mark))};
        node.alias = true;
        m_nodes += size;
        add(node, YAML::NullAnchor, mark);
    }

    void OnScalar(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  const std::string& value) override {
        const qsizetype begin = skipProperties(offsetOf(mark));
        const Span span{begin, scalarEnd(begin, QByteArray::fromStdString(value))};
        add({.kind = YamlNode::Kind::Scalar, .text = QString::fromStdString(value), .span = span},
            anchor, mark);
    }

    void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                         YAML::EmitterStyle::value /*style*/) override {
        open(YamlNode::Kind::Sequence, '[', anchor, mark);
    }
    void OnSequenceEnd() override { close(); }

    void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                    YAML::EmitterStyle::value /*style*/) override {
        open(YamlNode::Kind::Mapping, '{', anchor, mark);
    }
    void OnMapEnd() override { close(); }

private:
    struct Collection {
        YamlNode node;
        YAML::anchor_t anchor;
        YAML::Mark mark;
        qsizetype nodesBefore;
        QSet<QString> keys;
    };

    char at(qsizetype offset) const { return offset < m_bytes.size() ? m_bytes[offset] : '\n'; }

    qsizetype wordEnd(qsizetype offset) const {
        while (!QByteArrayView(" \t\r\n,]}").contains(at(offset)))
            ++offset;
        return offset;
    }

    qsizetype skipProperties(qsizetype offset) const {
        while (at(offset) == '&' || at(offset) == '!')
            offset = skipSpaceAndComments(m_bytes, wordEnd(offset));
        return offset;
    }

    /// yaml-cpp takes a stray word at the end of a mapping for a key. eb and Spack refuse it.
    void requireColon() const {
        const YamlNode parent = m_open.isEmpty() ? YamlNode() : m_open.last().node;
        if (parent.flow || parent.keys.size() <= parent.items.size())
            return;
        const Span key = parent.keys.last().span;
        YAML::Mark mark;
        mark.pos = static_cast<int>(key.begin - byteOrderMarkSize(m_bytes));
        if (at(skipSpaceAndComments(m_bytes, key.end)) != ':')
            throw YAML::ParserException(mark, "a colon after it, or a dash before it, is missing");
    }

    /// An empty value is marked at the next token, which may be lines away. It belongs just
    /// after its anchor, or the colon or dash that announces it.
    Span nullSpan(qsizetype marked, YAML::anchor_t anchor) const {
        const qsizetype begin = anchor == YAML::NullAnchor ? marked : skipProperties(marked);
        const Span word{begin, wordEnd(begin)};
        const bool isSpelt = word.of(m_bytes) == "~" || word.of(m_bytes).toLower() == "null";
        if (isSpelt && ((!m_open.isEmpty() && m_open.last().node.flow) ||
                        skipSpaceAndComments(m_bytes, word.end) >= lineAround(m_bytes, begin).end))
            return word;
        if (anchor != YAML::NullAnchor)
            return {wordEnd(marked), wordEnd(marked)};
        qsizetype offset = m_open.isEmpty() ? marked : m_open.last().node.span.end;
        if (const qsizetype next = skipSpaceAndComments(m_bytes, offset);
            at(next) == ':' || at(next) == '-')
            offset = next + 1;
        return {offset, offset};
    }

    qsizetype scalarEnd(qsizetype begin, const QByteArray& value) const {
        const char quote = at(begin);
        if (quote == '"' || quote == '\'') {
            qsizetype end = begin + 1;
            while (end < m_bytes.size()) {
                const bool escape = quote == '"' ? at(end) == '\\' : m_bytes.mid(end, 2) == "''";
                if (!escape && at(end) == quote)
                    return end + 1;
                end += escape ? 2 : 1;
            }
            return m_bytes.size();
        }
        // Folding changes only white space, so the words can be followed through the file.
        qsizetype end = quote == '|' || quote == '>' ? lineAround(m_bytes, begin).end : begin;
        for (const QByteArray& word : value.simplified().split(' '))
            end = std::max(end, m_bytes.indexOf(word, end) + word.size());
        return end;
    }

    void open(YamlNode::Kind kind, char bracket, YAML::anchor_t anchor, const YAML::Mark& mark) {
        if (m_open.size() == maxDepth)
            throw YAML::ParserException(mark, "it is nested deeper than the limit of 64 levels");
        const qsizetype begin = skipProperties(offsetOf(mark));
        const bool flow = at(begin) == bracket;
        const Span span{begin, flow ? begin + 1 : begin};
        m_open.append({{.kind = kind, .span = span, .flow = flow}, anchor, mark, m_nodes, {}});
    }

    void close() {
        Collection closed = m_open.takeLast();
        Span& span = closed.node.span;
        if (closed.node.flow) {
            span.end = skipSpaceAndComments(m_bytes, span.end);
            if (at(span.end) == ',')
                span.end = skipSpaceAndComments(m_bytes, span.end + 1);
            span.end = std::min(span.end + 1, m_bytes.size());
        }
        applyMergeKey(closed);
        add(closed.node, closed.anchor, closed.mark, m_nodes - closed.nodesBefore);
    }

    static void applyMergeKey(Collection& mapping) {
        const qsizetype index = mapping.node.indexOf("<<");
        if (index < 0)
            return;
        mapping.node.keys.removeAt(index);
        const YamlNode merged = mapping.node.items.takeAt(index);
        const QList<YamlNode> bases = merged.isSequence() ? merged.items : QList{merged};
        for (const YamlNode& base : bases) {
            for (qsizetype i = 0; i < base.keys.size(); ++i) {
                if (mapping.keys.contains(base.keys[i].text))
                    continue;
                mapping.keys.insert(base.keys[i].text);
                mapping.node.keys.append(base.keys[i]);
                mapping.node.items.append(base.items[i]);
            }
        }
    }

    void add(const YamlNode& node, YAML::anchor_t anchor, const YAML::Mark& mark,
             qsizetype descendants = 0) {
        if (++m_nodes > maxNodes)
            throw YAML::ParserException(mark, "it expands to over 4,000,000 values");
        if (anchor != YAML::NullAnchor)
            m_anchors[anchor] = {node, descendants};
        if (m_open.isEmpty()) {
            m_root = node;
            return;
        }
        Collection& parent = m_open.last();
        parent.node.span.end = std::max(parent.node.span.end, node.span.end);
        if (parent.node.isSequence() || parent.node.keys.size() > parent.node.items.size()) {
            parent.node.items.append(node);
            return;
        }
        if (parent.keys.contains(node.text))
            throw YAML::ParserException(mark,
                                        "the key " + node.text.toStdString() + " is repeated");
        parent.keys.insert(node.text);
        parent.node.keys.append(node);
    }

    QByteArray m_bytes;
    YamlNode m_root;
    QList<Collection> m_open;
    QHash<YAML::anchor_t, std::pair<YamlNode, qsizetype>> m_anchors;
    qsizetype m_nodes = 0;
};

} // namespace

qsizetype YamlNode::indexOf(QAnyStringView key) const {
    const YamlNode* found = findBy(keys, &YamlNode::text, key);
    return found ? found - keys.constData() : -1;
}

const YamlNode& YamlNode::operator[](QAnyStringView key) const {
    static const YamlNode null;
    const qsizetype index = indexOf(key);
    return index < 0 ? null : items[index];
}

QStringList YamlNode::texts() const {
    return isScalar() ? QStringList{text} : mapped(items, &YamlNode::text);
}

QHash<QString, QString> YamlNode::textsByKey() const {
    QHash<QString, QString> texts;
    for (qsizetype i = 0; i < keys.size(); ++i)
        texts.insert(keys[i].text, items[i].text);
    return texts;
}

std::optional<bool> YamlNode::toBool() const {
    bool value = false;
    if (YAML::convert<bool>::decode(YAML::Node(text.toStdString()), value))
        return value;
    return std::nullopt;
}

Result<YamlFile> YamlFile::parse(const QString& name, const QByteArray& bytes) {
    YamlFile file{name, TextMap(bytes), {}};
    const auto invalid = [&](const QString& cause, qsizetype offset) {
        return failure("syntax", compose("This is not valid YAML: %1.", cause),
                       file.map.locate(name, {offset, lineAround(bytes, offset).end}));
    };
    if (bytes.contains('\0') || !bytes.isValidUtf8()) {
        const qsizetype position = file.map.text().indexOf(QChar::ReplacementCharacter);
        return invalid("it is not UTF-8", file.map.offsetOf(std::max<qsizetype>(position, 0)));
    }
    // YAML forbids these, and yaml-cpp takes one of them for the end of the file.
    const auto isControl = [](uchar byte) {
        return byte < ' ' && !QByteArrayView("\t\r\n").contains(char(byte));
    };
    if (const auto* control = std::ranges::find_if(bytes, isControl); control != bytes.end())
        return invalid("it has a control character, such as a terminal's colour code",
                       control - bytes.begin());
    // Text pasted from a web page has these, and YAML would make them part of a key.
    if (const qsizetype at = bytes.indexOf(":\xC2\xA0");
        at >= 0 && !Span{lineAround(bytes, at).begin, at}.of(bytes).contains('#'))
        return invalid("a no-break space follows the colon, where a plain space is needed", at + 1);
    // yaml-cpp does not take a lone CR for a line end. An LF in its place moves no offset.
    QByteArray input = bytes;
    for (qsizetype at = 0; (at = input.indexOf('\r', at) + 1) > 0;) {
        if (input.mid(at, 1) != "\n")
            input[at - 1] = '\n';
    }

    TreeBuilder builder(bytes);
    try {
        std::istringstream stream(input.toStdString());
        YAML::Parser parser(stream);
        parser.HandleNextDocument(builder);
        file.root = builder.root();
        if (parser.HandleNextDocument(builder) && !builder.root().isNull())
            return invalid("a second document starts here", builder.root().span.begin);
    } catch (const YAML::Exception& error) {
        static const QRegularExpression tab(R"(^ *\t\s*[^\s#])",
                                            QRegularExpression::MultilineOption);
        if (const qsizetype position = file.map.text().indexOf(tab); position >= 0)
            return invalid("it is indented with a tab, where spaces are needed",
                           file.map.offsetOf(position));
        const qsizetype at = builder.offsetOf(error.mark);
        if (error.msg == YAML::ErrorMsg::UNKNOWN_TOKEN)
            return invalid(compose("only a value in quotes can start with %1", bytes.mid(at, 1)),
                           at);
        return invalid(QString::fromStdString(error.msg), at);
    }
    return file;
}

YamlNode YamlFile::table(const QString& path) {
    return parse(path, resource(path)).value().root;
}

} // namespace cairn
