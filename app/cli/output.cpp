#include "app/cli/output.h"

#include "core/base/json.h"
#include "core/base/text.h"
#include "core/model/recipe.h"

#include <QDir>

#include <cstdio>
#include <unistd.h>

namespace cairn::cli {
namespace {

/// Why the first write of a result has failed, or 0.
int outputError = 0;

void noteFailureUnless(bool written) {
    if (!written && outputError == 0)
        outputError = errno;
}

Location shortened(Location location) {
    location.file = cli::shortened(location.file);
    return location;
}

QJsonObject placed(QJsonObject object, const Location& location) {
    object["file"] = location.file;
    object["line"] = location.line;
    object["column"] = location.column;
    return object;
}

} // namespace

void print(const QString& text, Stream stream) {
    QString safe = text;
    for (QChar& c : safe) {
        if (c.category() == QChar::Other_Control && c != '\n' && c != '\t')
            c = ' ';
    }
    if (stream == Stream::Results)
        return printBytes(safe.toUtf8() + '\n');
    noteFailureUnless(std::fflush(stdout) == 0);
    std::fputs((safe.toUtf8() + '\n').constData(), stderr);
}

void printBytes(const QByteArray& bytes) {
    noteFailureUnless(
        std::cmp_equal(std::fwrite(bytes.constData(), 1, bytes.size(), stdout), bytes.size()));
}

Result<> finishOutput() {
    noteFailureUnless(std::fflush(stdout) == 0);
    if (outputError == 0 || outputError == EPIPE) // A reader such as `head` has had enough.
        return {};
    return failure("unwritable-file",
                   compose("Cannot write the output: %1.", qt_error_string(outputError)));
}

void printJson(const QJsonObject& object) {
    printBytes(jsonLine(object) + '\n');
}

void print(const Problems& problems, Stream stream) {
    for (Problem problem : problems) {
        problem.location = shortened(problem.location);
        print(toText(problem), stream);
        if (const auto typed = RecipeFile::typedWithId(problem.location.file);
            typed && problem.code == u"syntax")
            print(compose("    %1\n    %2^", typed->path,
                          QString(std::max(problem.location.column - 1, 0), ' ')),
                  stream);
        for (const Note& note : std::as_const(problem.related))
            print(compose("%1: note: %2", toText(shortened(note.location)), note.message), stream);
        for (const Fix& fix : std::as_const(problem.fixes)) {
            // In the window, the dots of a title promise a dialog.
            const QString title = QString(fix.title).remove(u'…');
            print("    fix: " + (fix.command.isEmpty() ? fix.title : title + ": " + fix.command),
                  stream);
        }
    }
}

void printTable(const QList<QStringList>& rows) {
    QList<qsizetype> widths;
    for (const QStringList& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (qsizetype column = 0; column < row.size(); ++column)
            widths[column] = std::max(widths[column], row[column].size());
    }
    for (const QStringList& row : rows) {
        QString line;
        for (qsizetype column = 0; column < row.size(); ++column)
            line += row[column].leftJustified(widths[column] + 2);
        while (line.endsWith(' '))
            line.chop(1);
        print(line);
    }
}

QJsonArray toJson(const QList<Note>& notes) {
    return jsonArray(
        notes, [](const Note& note) { return placed({{"message", note.message}}, note.location); });
}

void printGroups(const QList<std::pair<QString, QStringList>>& groups) {
    QList<QStringList> rows;
    for (const auto& [word, items] : groups) {
        for (const QString& item : items)
            rows.append({word, item});
    }
    printTable(rows);
}

QJsonObject toJson(const QList<std::pair<QString, QStringList>>& groups) {
    QJsonObject object;
    for (const auto& [word, items] : groups)
        object[word] = jsonArray(items);
    return object;
}

void printDiff(const QByteArray& diff, bool json) {
    if (json)
        printJson({{"diff", QString::fromUtf8(diff)}});
    else if (diff.isEmpty())
        print("The texts are the same.", Stream::Messages);
    else
        print(QString::fromUtf8(diff).remove('\r').chopped(1));
}

void printProgress(int done, int total) {
    if (isatty(STDERR_FILENO) == 1)
        std::fprintf(stderr, "%d of %d objects\x1b[K\r", done, total);
}

QJsonArray toJson(const Problems& problems) {
    const auto fix = [](const Fix& f) {
        return QJsonObject{{"title", f.title}, {"command", f.command}};
    };
    return jsonArray(problems, [&](const Problem& problem) {
        return placed({{"code", problem.code},
                       {"severity", nameOf(problem.severity)},
                       {"message", problem.message},
                       {"fixes", jsonArray(problem.fixes, fix)},
                       {"related", toJson(problem.related)}},
                      problem.location);
    });
}

QString shortened(const QString& path) {
    const QString here = QDir::currentPath() + '/';
    return path.startsWith(here) ? path.sliced(here.size()) : path;
}

} // namespace cairn::cli
