#include "core/spack/spec/version.h"

#include <QStringList>
#include <QVarLengthArray>

#include <algorithm>
#include <array>

namespace cairn::spack {
namespace {

// The first byte of each part of a key.
constexpr char endMark = 1;
constexpr char wordMark = 2;
constexpr char numberMark = 3;
constexpr char branchMark = 4;
constexpr char beyond = '\x7f';

constexpr std::array branches{u"stable", u"nightly", u"trunk",  u"head",
                              u"master", u"main",    u"develop"};
constexpr std::array stages{u"alpha", u"beta", u"rc", u"final"};
constexpr char released = 3;

using Parts = QVarLengthArray<QStringView, 8>;

template <typename Words>
char positionIn(const Words& words, QStringView part) {
    const auto found = std::ranges::find_if(words, [&](QStringView word) { return word == part; });
    return found == words.end() ? char{-1} : static_cast<char>(found - words.begin());
}

Parts partsOf(QStringView text) {
    Parts parts;
    for (qsizetype start = 0, end = 0; start < text.size(); start = std::max(end, start + 1)) {
        for (end = start; end < text.size() && text[end].isLetterOrNumber() &&
                          text[end].isDigit() == text[start].isDigit();)
            ++end;
        if (end > start)
            parts.append(text.sliced(start, end - start));
    }
    return parts;
}

QByteArray numberKey(QByteArray digits) {
    while (digits.startsWith('0'))
        digits.remove(0, 1);
    return digits.prepend(static_cast<char>(std::min<qsizetype>(digits.size(), beyond)))
        .prepend(numberMark);
}

QByteArray keyOf(QStringView part) {
    if (part.front().isDigit())
        return numberKey(part.toLatin1());
    if (const char branch = positionIn(branches, part); branch >= 0)
        return QByteArray(1, branchMark).append(branch);
    return wordMark + part.toLatin1() + '\0';
}

QByteArray plusOne(QByteArray digits) {
    digits.prepend('0');
    auto digit = digits.rbegin();
    for (; *digit == '9'; ++digit)
        *digit = '0';
    ++*digit;
    return digits;
}

} // namespace

Version::Version(QString text) : m_text(std::move(text)) {
    Parts parts = partsOf(m_text);
    QByteArray ending = QByteArray(1, endMark).append(released);
    const bool numbered = parts.size() > 2 && parts.last().front().isDigit();
    if (const qsizetype at = parts.size() - (numbered ? 2 : 1);
        at > 0 && positionIn(stages, parts[at]) >= 0) {
        ending[1] = positionIn(stages, parts[at]);
        m_prerelease = ending[1] != released;
        ending += numbered ? keyOf(parts.last()) : QByteArray();
        parts.resize(at);
    }
    QByteArray allButLast;
    for (const QStringView part : parts) {
        allButLast = m_key;
        m_key += keyOf(part);
        m_branch = m_branch || positionIn(branches, part) >= 0;
    }
    if (m_prerelease)
        m_next = m_key + ending + '\0';
    else if (!parts.isEmpty() && parts.last().front().isDigit())
        m_next = allButLast + numberKey(plusOne(parts.last().toLatin1())) + ending;
    else
        m_next = m_key + beyond;
    m_key += ending;
}

QString Versions::gitReference() const {
    if (!isExact())
        return {};
    const QString reference = m_text.section('=', 0, 0);
    return reference.startsWith(u"git.") ? reference.section('.', 1) : reference;
}

std::optional<Versions> Versions::parse(const QString& text) {
    Versions versions;
    versions.m_text = text;
    for (const QString& untrimmed : text.split(',')) {
        const QString item = untrimmed.trimmed();
        const QStringList ends = item.split(':');
        // A git reference counts as the version that follows its =.
        const Version low(ends.first().section('=', -1));
        const bool exact = item.contains('=');
        if (item.isEmpty() || item.endsWith('=') || ends.size() > (exact ? 1 : 2))
            return std::nullopt;
        const Version high = ends.size() == 1 ? low : Version(ends.last());
        const Range range{low.m_text.isEmpty() ? QByteArray() : low.m_key,
                          exact ? low.m_key + '\0' : high.m_next};
        if (range.end <= range.low)
            return std::nullopt;
        versions.m_ranges.append(range);
    }
    if (text == u":")
        versions.m_ranges.clear();
    return versions;
}

Versions Versions::only(const Version& version) {
    Versions versions;
    versions.m_text = '=' + version.text();
    versions.m_ranges.append({version.m_key, version.m_key + '\0'});
    return versions;
}

bool Versions::contains(const Version& version) const {
    return isAny() || std::ranges::any_of(m_ranges, [&](const Range& range) {
               return range.low <= version.m_key && version.m_key < range.end;
           });
}

bool Versions::overlaps(const Versions& other) const {
    return isAny() || other.isAny() || std::ranges::any_of(m_ranges, [&](const Range& a) {
               return std::ranges::any_of(
                   other.m_ranges, [&](const Range& b) { return a.low < b.end && b.low < a.end; });
           });
}

std::optional<Version> Versions::single() const {
    if (m_ranges.size() != 1 || m_text.contains(':'))
        return std::nullopt;
    return Version(m_text.section('=', -1));
}

} // namespace cairn::spack
