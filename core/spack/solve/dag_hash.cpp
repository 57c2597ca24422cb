// Spack hashes the JSON of a node as Python writes it: in ASCII, without spaces, and with the keys
// in the order in which Spack has set them. A QJsonObject sorts its keys, so that order is here.
#include "core/spack/solve/dag_hash.h"

#include <QCryptographicHash>
#include <QHash>
#include <QJsonArray>
#include <QLocale>

namespace cairn::spack {
namespace {

/// Returns the order of the keys of the object under a key. Other keys come first, sorted.
QStringList keyOrderUnder(const QString& key) {
    static const QHash<QString, QStringList> orders{
        {"node",
         {"name", "version", "arch", "namespace", "parameters", "external", "patches",
          "package_hash", "dependencies", "build_spec", "annotations"}},
        {"target", {"name", "vendor", "features", "generation", "parents", "cpupart"}},
        {"parameters", flagNames()},
        {"external", {"path", "module", "extra_attributes"}},
        {"dependencies", {"name", "hash", "parameters"}},
        {"build_spec", {"name", "hash"}},
        {"annotations", {"original_specfile_version", "compiler"}}};
    return orders.value(key);
}

class HashedJson {
public:
    explicit HashedJson(const QJsonObject& record) {
        constexpr qsizetype usualSize = 4096;
        m_text.reserve(usualSize);
        addObject(record, "node");
    }

    const QByteArray& text() const { return m_text; }

private:
    /// `place` is the key that the value is under. It is empty within the site's own attributes.
    void add(const QJsonValue& value, const QString& place) {
        if (value.isString())
            addString(value.toString());
        else if (value.isObject())
            addObject(value.toObject(), place);
        else if (value.isArray())
            addArray(value.toArray(), place);
        else if (value.isDouble())
            m_text += QByteArray::number(value.toDouble(), 'f', QLocale::FloatingPointShortest);
        else
            m_text += value.isNull() ? "null" : value.toBool() ? "true" : "false";
    }

    void addString(const QString& text) {
        constexpr QLatin1StringView special("\"\\\b\f\n\r\t");
        constexpr std::string_view escapes = "\"\\bfnrt";
        m_text += '"';
        for (const QChar unit : text) {
            if (unit >= u' ' && unit <= u'~' && unit != u'"' && unit != u'\\')
                m_text += unit.toLatin1();
            else if (const qsizetype at = special.indexOf(unit); at >= 0)
                m_text.append('\\').append(escapes[at]);
            else
                m_text += "\\u" + QByteArray::number(unit.unicode(), 16).rightJustified(4, '0');
        }
        m_text += '"';
    }

    void addArray(const QJsonArray& items, const QString& place) {
        m_text += '[';
        for (const QJsonValue item : items) {
            add(item, place);
            m_text += ',';
        }
        close(']');
    }

    void addObject(const QJsonObject& members, const QString& place) {
        const QStringList order = keyOrderUnder(place);
        const bool isSites = place.isEmpty() || place == u"extra_attributes";
        QStringList keys = members.keys();
        if (!order.isEmpty())
            std::ranges::stable_sort(keys, {}, [&](const auto& key) { return order.indexOf(key); });
        m_text += '{';
        for (const QString& key : std::as_const(keys)) {
            addString(key);
            m_text += ':';
            add(members[key], isSites ? QString() : key);
            m_text += ',';
        }
        close('}');
    }

    void close(char bracket) {
        if (m_text.endsWith(','))
            m_text.chop(1);
        m_text += bracket;
    }

    QByteArray m_text;
};

} // namespace

const QStringList& flagNames() {
    static const QStringList names{"cflags", "cppflags", "cxxflags", "fflags", "ldflags", "ldlibs"};
    return names;
}

QString base32(const QByteArray& bytes) {
    constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyz234567";
    constexpr int bitsPerLetter = 5;
    constexpr qsizetype lettersPerGroup = 8;
    QString text;
    uint pending = 0;
    int count = 0;
    for (const char byte : bytes) {
        pending = (pending << CHAR_BIT) | uchar(byte);
        for (count += CHAR_BIT; count >= bitsPerLetter; count -= bitsPerLetter)
            text += QLatin1Char(letters[(pending >> (count - bitsPerLetter)) % letters.size()]);
    }
    if (count > 0)
        text += QLatin1Char(letters[(pending << (bitsPerLetter - count)) % letters.size()]);
    while (text.size() % lettersPerGroup != 0)
        text += '=';
    return text;
}

QString dagHash(const QJsonObject& record) {
    QJsonObject hashed = record;
    hashed.remove(u"hash");
    return base32(QCryptographicHash::hash(HashedJson(hashed).text(), QCryptographicHash::Sha1));
}

} // namespace cairn::spack
