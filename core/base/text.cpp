#include "core/base/text.h"

#include <QRegularExpression>

#include <algorithm>
#include <numeric>
#include <vector>

namespace cairn {
namespace {

QStringView takeNumber(QStringView& text) {
    const auto* const end = std::ranges::find_if_not(text, [](QChar c) { return c.isDigit(); });
    QStringView number(text.begin(), end);
    text = QStringView(end, text.end());
    while (number.startsWith('0'))
        number = number.mid(1);
    return number;
}

} // namespace

QString counted(qsizetype count, const QString& noun) {
    return compose("%1 %2%3", count, noun, count == 1 ? "" : "s");
}

qsizetype editDistance(const QString& from, const QString& to) {
    const QString a = from.toLower();
    const QString b = to.toLower();
    std::vector<qsizetype> older(b.size() + 1);
    std::vector<qsizetype> previous(older);
    std::vector<qsizetype> row(older);
    std::ranges::iota(row, 0);
    for (qsizetype i = 1; i <= a.size(); ++i) {
        older.swap(previous);
        previous.swap(row);
        row[0] = i;
        for (qsizetype j = 1; j <= b.size(); ++j) {
            const int change = a[i - 1] == b[j - 1] ? 0 : 1;
            row[j] = std::min({previous[j] + 1, row[j - 1] + 1, previous[j - 1] + change});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                row[j] = std::min(row[j], older[j - 2] + 1);
        }
    }
    return row.back();
}

std::optional<QString> nearestWord(const QString& word, const QStringList& candidates) {
    std::optional<QString> nearest;
    qsizetype limit = std::clamp<qsizetype>(word.size() / 4, 1, 3);
    for (const QString& candidate : candidates) {
        if (std::abs(candidate.size() - word.size()) > limit)
            continue;
        if (const qsizetype distance = editDistance(word, candidate); distance <= limit) {
            nearest = candidate;
            limit = distance - 1;
        }
    }
    return nearest;
}

QString didYouMean(const QString& word, const QStringList& candidates) {
    const auto nearest = nearestWord(word, candidates);
    return nearest ? compose(" Did you mean %1?", *nearest) : QString();
}

bool naturallyBefore(QStringView left, QStringView right) {
    while (!left.isEmpty() && !right.isEmpty()) {
        if (left.front().isDigit() && right.front().isDigit()) {
            const QStringView a = takeNumber(left);
            const QStringView b = takeNumber(right);
            if (a != b)
                return a.size() != b.size() ? a.size() < b.size() : a < b;
        } else if (left.front().toLower() != right.front().toLower()) {
            return left.front().toLower() < right.front().toLower();
        } else {
            left = left.mid(1);
            right = right.mid(1);
        }
    }
    return !right.isEmpty();
}

bool isPlainWord(const QString& text) {
    return !text.isEmpty() && std::ranges::all_of(text, [](QChar c) {
        return c.isLetterOrNumber() || c.isMark() || QLatin1StringView("_-+./@").contains(c);
    });
}

QString shellQuoted(const QString& text) {
    if (isPlainWord(text))
        return text;
    return '\'' + QString(text).replace('\'', R"('\'')") + '\'';
}

QStringList shellWords(const QString& line) {
    static const QString quoted = R"re('([^']*)'|"((?:[^"\\]|\\.)*)"|\\(.))re";
    static const QRegularExpression word("(?:" + quoted + R"(|\S)+)");
    static const QRegularExpression piece(quoted + "|(.)");
    static const QRegularExpression escaped(R"(\\(["\\$`]))");
    QStringList words;
    for (const auto& whole : word.globalMatch(line)) {
        QString& text = words.emplace_back();
        for (const auto& part : piece.globalMatch(whole.captured()))
            text += part.captured(1) + part.captured(2).replace(escaped, R"(\1)") +
                    part.captured(3) + part.captured(4);
    }
    return words;
}

QString withoutSecret(const QString& url) {
    static const QRegularExpression login("^((?:http|ftp)s?://)[^/]*@");
    return QString(url).replace(login, R"(\1)");
}

} // namespace cairn
