#include "core/model/resolution.h"

#include "core/base/lists.h"

#include <QSet>

namespace cairn {
namespace {

void sortProblems(Problems& problems, const QList<RecipeFile>& targets) {
    const QStringList ids = mapped(targets, &RecipeFile::id);
    const QSet<QString> first(ids.begin(), ids.end());
    std::ranges::stable_sort(problems, {}, [&](const Problem& problem) {
        const Location& at = problem.location;
        return std::tuple(problem.severity, !first.contains(at.file), at.file, at.line, at.column);
    });
}

void markBrokenNodes(Resolution& resolution) {
    QSet<QString> files;
    for (const Problem& problem : std::as_const(resolution.problems)) {
        if (problem.severity == Severity::Error)
            files.insert(problem.location.file);
    }
    for (Node& node : resolution.graph.nodes) {
        if (node.file && files.contains(node.file->id()))
            node.state = Node::State::Broken;
    }
}

} // namespace

void Resolution::finish(const QList<RecipeFile>& targets) {
    sortProblems(problems, targets);
    markBrokenNodes(*this);
}

Resolution Resolution::withoutEdits() const {
    Resolution result = *this;
    for (Problem& problem : result.problems)
        problem.fixes.removeIf([](const Fix& fix) { return !fix.action; });
    return result;
}

} // namespace cairn
