#include "core/easybuild/resolve/entry_revisions.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/model/fixes.h"

#include <QRegularExpression>

namespace cairn::easybuild {

bool RevisionOption::isRevisionOption(const QString& option) {
    static const QRegularExpression form("^(include-easyblocks-)?from-(commit|pr)$");
    return option.contains(form);
}

Result<QList<RevisionOption>> RevisionOption::parse(const QString& option, const QString& value) {
    static const QRegularExpression number(R"(^[1-9]\d{0,8}\z)");
    static const QRegularExpression commit(R"(^[0-9a-f]{7,40}\z)");
    RevisionOption one{option};
    one.project = one.isForEasyblocks() ? "easybuild-easyblocks" : "easybuild-easyconfigs";
    QList<RevisionOption> all;
    const QStringList items = one.isPullRequest() ? value.split(',') : QStringList{value};
    for (const QString& item : items) {
        const QString word = item.trimmed().toLower();
        if (!word.contains(one.isPullRequest() ? number : commit))
            return failure("bad-stack",
                           compose(one.isPullRequest()
                                       ? "%1 takes the number of a pull request, and not '%2'."
                                       : "%1 takes the id of a commit, and not '%2'.",
                                   option, item));
        one.name = one.isPullRequest() ? pullRequestRevision(word) : word;
        all.append(one);
    }
    return all;
}

QString RevisionOption::toText() const {
    return isPullRequest() ? "pull request " + name.section('/', 1, 1) : "commit " + name.left(10);
}

QList<Revision> RevisionOption::find(const RevisionSource& source) const {
    if (isForEasyblocks() && isPullRequest() && !source.hasCloneOf(project))
        return {};
    return source.revisionsNamed(project, name);
}

Problem RevisionOption::missingProblem(const RevisionSource& source) const {
    Problem problem{"missing-revision", compose("No repository has %1 of %2.", toText(), project)};
    if (isForEasyblocks()) {
        problem.message += " So eb will have to download it on the host.";
        problem.severity = Severity::Warning;
    }
    if (isForEasyblocks() && !source.hasCloneOf(project))
        problem.fixes = {toolFix("Get the easyblocks", "easybuild")};
    else if (source.canFetchFor(project))
        problem.fixes = {{.title = "Fetch " + toText(), .action = RevisionFetch{project, name}}};
    else
        problem.message += " Add a clone that has it, or that has a remote to fetch it from.";
    return problem;
}

std::optional<RecipeFile> RevisionOption::recipeIn(const Revision& revision,
                                                   const QString& fileName,
                                                   const RecipeSource& source) const {
    // A merged pull request stands for its files as they are now, including later changes.
    if (revision.isMerged) {
        for (const RecipeFile& file : source.filesNamed(fileName)) {
            if (file.root == revision.root && !isArchived(file))
                return file;
        }
    }
    const QList<RecipeFile> files = source.revisions().filesNamedAt(revision, fileName);
    if (const RecipeFile* current = findBy(files, isArchived, false))
        return *current;
    return files.isEmpty() ? std::nullopt : std::optional(files.first());
}

QList<RecipeFile> RevisionOption::easyblocksIn(const Revision& revision,
                                               const RevisionSource& source) const {
    using enum RevisionSource::Extent;
    const auto isEasyblock = [](const RecipeFile& file) {
        return file.path.startsWith(u"easybuild/easyblocks/") && file.path.endsWith(u".py") &&
               file.name() != u"__init__.py";
    };
    return filtered(source.filesChangedBy(revision, isPullRequest() ? PullRequest : Commit),
                    isEasyblock);
}

} // namespace cairn::easybuild
