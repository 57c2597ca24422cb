#include "core/easybuild/recipe/checksums.h"

#include "core/base/text.h"
#include "core/easybuild/recipe/python_literal.h"

namespace cairn::easybuild {
namespace {

std::optional<Checksum> singleChecksum(const Value& value) {
    static const QStringList types{"adler32", "crc32", "md5", "sha1", "sha256", "sha512", "size"};
    if (value.isTuple() && value.items.size() == 2 && types.contains(value.at(0).text))
        return Checksum{value.at(0).text, value.at(1).text};
    if (value.isText() && (value.text.size() == 64 || value.text.size() == 32))
        return Checksum{value.text.size() == 64 ? QStringLiteral("sha256") : QStringLiteral("md5"),
                        value.text};
    return std::nullopt;
}

} // namespace

std::expected<Checksums, QString> checksumsIn(const Value& entry, const QString& file) {
    if (entry.isNone())
        return {};
    if (const auto single = singleChecksum(entry))
        return Checksums{{*single}};
    if (entry.isDict() && entry.has(file))
        return checksumsIn(entry[file], file);
    if (entry.isDict())
        return std::unexpected(
            compose("The checksum in the place of %1 is for %2.", file, entry.keys.value(0).text));
    if (!entry.isSequence())
        return std::unexpected(compose("The checksum of %1 is not 64 hexadecimal digits.", file));

    Checksums all;
    QList<Checksum> alternatives;
    for (const Value& item : entry.items) {
        const Checksums inner = CAIRN_TRY(checksumsIn(item, file));
        if (entry.isTuple() && inner.size() > 1)
            return std::unexpected(
                compose("Cairn cannot honour a list of checksums as an alternative for %1.", file));
        all += inner;
        alternatives += inner.value(0);
    }
    return entry.isTuple() && !alternatives.isEmpty() ? Checksums{alternatives} : all;
}

QList<Value> checksumEntries(const Value& checksums) {
    return checksums.isTruthy() ? checksums.asList() : QList<Value>();
}

bool allowsDigest(const Checksums& checksums, const QString& sha256) {
    return std::ranges::all_of(checksums, [&](const QList<Checksum>& alternatives) {
        return std::ranges::any_of(alternatives, [&](const Checksum& checksum) {
            return checksum.type != u"sha256" || checksum.value.toLower() == sha256;
        });
    });
}

QByteArray checksumEntry(const QString& file, const QString& sha256) {
    return '{' + pythonText(file) + ": " + pythonText(sha256) + '}';
}

TextEdit replaceChecksum(const Expression& entry, const QString& file, const QString& sha256,
                         const QByteArray& bytes) {
    const Expression* digest = entry.kind == Expression::Kind::Text ? &entry : entry.valueOf(file);
    return digest ? TextEdit{digest->span, pythonText(sha256, digest->span.of(bytes))}
                  : TextEdit{entry.span, checksumEntry(file, sha256)};
}

} // namespace cairn::easybuild
