#include "core/base/problem.h"

#include "core/base/lists.h"
#include "core/base/text.h"

namespace cairn {

QString nameOf(Severity severity) {
    switch (severity) {
    case Severity::Error:
        return "error";
    case Severity::Warning:
        return "warning";
    case Severity::Hint:
        return "hint";
    }
    std::unreachable();
}

const Problem* firstError(const Problems& problems) {
    return findBy(problems, &Problem::severity, Severity::Error);
}

QString toText(const Location& location) {
    if (location.line == 0)
        return location.file;
    return compose("%1:%2:%3", location.file, location.line, location.column);
}

QString toText(const Problem& problem) {
    const QString place = problem.location.file.isEmpty() ? "" : toText(problem.location) + ": ";
    return compose("%1%2: %3 [%4]", place, nameOf(problem.severity), problem.message, problem.code);
}

} // namespace cairn
