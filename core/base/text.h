#pragma once

#include <QString>
#include <QStringList>

#include <concepts>
#include <optional>

namespace cairn {

/// Puts text and integers in place of %1, %2... in one pass, so a % in an argument stays text.
template <typename... Arguments>
QString compose(const char* pattern, const Arguments&... arguments) {
    const auto asText = []<typename T>(const T& argument) {
        if constexpr (std::integral<T>)
            return QString::number(argument);
        else
            return QString(argument);
    };
    return QString::fromUtf8(pattern).arg(asText(arguments)...);
}

/// "1 recipe", "2 recipes"
QString counted(qsizetype count, const QString& noun);

/// The number of insertions, deletions, changes and swaps between two words, ignoring case.
qsizetype editDistance(const QString& from, const QString& to);

/// The candidate that `word` is most likely a misspelling of, if any is close enough.
std::optional<QString> nearestWord(const QString& word, const QStringList& candidates);

/// Returns " Did you mean X?" for the nearest candidate, or an empty string if none is close.
QString didYouMean(const QString& word, const QStringList& candidates);

/// Orders runs of digits by their value, so that 1.10 follows 1.9. Ignores case.
bool naturallyBefore(QStringView left, QStringView right);

/// True if both a shell and make read the unquoted text as one literal word.
bool isPlainWord(const QString& text);

/// The text as one word of a POSIX shell.
QString shellQuoted(const QString& text);

/// Splits a line into words as a POSIX shell does, and expands nothing. A quote that is never
/// closed stays part of its word.
QStringList shellWords(const QString& line);

/// The URL without the password or token that it may hold.
QString withoutSecret(const QString& url);

} // namespace cairn
