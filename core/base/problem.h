// core/base: the vocabulary that every other folder speaks. Problems and results, spans and
// edits, files, and child processes.
#pragma once

#include "core/base/fix_action.h"
#include "core/base/text_edit.h"

#include <QString>

#include <optional>

namespace cairn {

/// A place in a file. `line` and `column` count from 1, and are 0 for the file as a whole.
struct Location {
    QString file;
    Span span;
    int line = 0;
    int column = 0;

    bool operator==(const Location&) const = default;
};

/// A fix either edits the file that the problem is in, or carries out an action.
struct Fix {
    QString title;
    TextEdits edits;
    bool automatic = false; ///< There is no doubt of what is meant, so `check --fix` applies it.
    std::optional<FixAction> action;
    QString command;        ///< The command line that carries out the action.
    bool isCertain = false; ///< Its edits are sure to work, so they are offered without a trial.

    bool operator==(const Fix&) const = default;
};

/// Another place that takes part in a problem.
struct Note {
    Location location;
    QString message;

    bool operator==(const Note&) const = default;
};

enum class Severity { Error, Warning, Hint };

/// An error, a warning or a hint about Cairn's input. docs/problems.md lists the codes.
struct Problem {
    QString code;
    QString message;
    Location location;
    Severity severity = Severity::Error;
    QList<Fix> fixes;
    QList<Note> related;

    bool operator==(const Problem&) const = default;
};

using Problems = QList<Problem>;

QString nameOf(Severity severity);

/// Returns null if no problem is an error.
const Problem* firstError(const Problems& problems);

/// `file:line:column`, with as much of it as is known.
QString toText(const Location& location);

/// `file:line:column: severity: message [code]`
QString toText(const Problem& problem);

} // namespace cairn
