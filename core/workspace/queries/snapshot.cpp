#include "core/workspace/queries/snapshot.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/easybuild/easybuild.h"
#include "core/reader/reader.h"
#include "core/spack/spack.h"
#include "core/workspace/queries/stack_lock.h"
#include "core/workspace/queries/tools.h"

#include <QDir>
#include <QRegularExpression>

namespace cairn {
namespace {

/// Trying a fix costs a resolution of its file. Later problems get theirs as these are mended.
constexpr int mostTriedInAFile = 25;

QList<Clones::Clone> clonesOfTools() {
    QList<Clones::Clone> clones;
    for (const Tool& tool : managedTools()) {
        for (const ToolPart& part : tool.parts)
            clones.append({std::make_shared<Commits>(part.folder, part.project), part.commit});
    }
    return clones;
}

bool needsTrial(const Fix& fix) {
    return !fix.action && !fix.isCertain;
}

/// A file that no longer runs has lost all of its other problems, and is none the better for it.
bool removes(const QString& code, const Problems& before, const Problems& after) {
    const auto change = [&](const QString& kind) {
        return std::ranges::count(after, kind, &Problem::code) -
               std::ranges::count(before, kind, &Problem::code);
    };
    static const QStringList fatal{"syntax", "evaluation", "undefined-name", "bad-value", "cycle"};
    return change(code) < 0 &&
           std::ranges::none_of(fatal, [&](const QString& kind) { return change(kind) > 0; });
}

/// The analysis of targets that no ecosystem can resolve together, or of no targets at all.
class EmptyAnalysis final : public Analysis {
public:
    EmptyAnalysis(const QList<RecipeFile>& targets, const Context& context,
                  const Problems& problems)
        : Analysis(targets, context), m_resolution{{}, problems} {}

    const Resolution& resolution() const override { return m_resolution; }

    Result<Form> form(const RecipeFile& /*recipe*/, std::stop_token /*stop*/) const override {
        return refusal();
    }

    Location declarationOf(const Node& /*from*/, const Node& /*to*/,
                           std::stop_token /*stop*/) const override {
        return {};
    }

    Result<QByteArray> pinnedStack() const override { return refusal(); }

    QHash<QString, QString> fingerprints(std::stop_token /*stop*/) const override { return {}; }

    Result<HostFindings> consultHost(const HostSettings& /*host*/, HostAgent& /*agent*/,
                                     std::stop_token /*stop*/) const override {
        return HostFindings();
    }

    Result<Work> work(const HostSettings& /*host*/, HostAgent& /*agent*/, Job::Extent /*extent*/,
                      std::stop_token /*stop*/) const override {
        return Work();
    }

private:
    std::unexpected<Problem> refusal() const {
        return std::unexpected(m_resolution.problems.value(0, {"usage", "Name a target."}));
    }

    Resolution m_resolution;
};

} // namespace

Snapshot::Snapshot()
    : m_reader(std::make_shared<Reader>(cacheFolder() + "/recipes.sqlite")),
      m_ecosystems(std::make_shared<Ecosystems>(spack::makeEcosystem(m_reader),
                                                easybuild::makeEcosystem(m_reader))),
      m_facts(HostFacts::ofThisMachine()) {}

Snapshot Snapshot::withCatalog(Catalog catalog) const {
    Snapshot copy = *this;
    copy.m_catalog = std::move(catalog);
    copy.m_catalog.setToolClones(clonesOfTools());
    return copy;
}

Snapshot Snapshot::withDraft(const RecipeFile& file, const QByteArray& bytes) const {
    Snapshot copy = *this;
    copy.m_catalog.setDraft(file, bytes);
    return copy;
}

Snapshot Snapshot::withFacts(const HostFacts& facts) const {
    Snapshot copy = *this;
    copy.m_facts = facts;
    return copy;
}

Snapshot Snapshot::withStop(std::stop_token stop) const {
    Snapshot copy = *this;
    copy.m_stop = std::move(stop);
    return copy;
}

Snapshot Snapshot::withFolderOf(const RecipeFile& file) const {
    Snapshot copy = *this;
    const QString path = ecosystemOf(file).recipes->folderAround(file);
    const auto reach = path == QFileInfo(file.id()).path() ? Repository::Reach::Nearby
                                                           : Repository::Reach::Everything;
    const auto folder =
        path.isEmpty() ? nullptr : Repository::open(path, {}, reach).value_or(nullptr);
    if (folder && isRecipe(file))
        copy.m_catalog.prepend(folder);
    else if (folder)
        copy.m_catalog.append(folder);
    return copy;
}

Context Snapshot::context() const {
    return {std::make_shared<Catalog>(m_catalog), m_facts, m_stop};
}

const Ecosystem& Snapshot::ecosystemOf(const RecipeFile& file) const {
    const Ecosystem& spack = m_ecosystems->spack;
    const bool isSpacks = spack.recipes->isRecipe(file) || spack.stacks->isStack(file, m_catalog);
    return isSpacks ? spack : m_ecosystems->easybuild;
}

bool Snapshot::isRecipe(const RecipeFile& file) const {
    return ecosystemOf(file).recipes->isRecipe(file);
}

bool Snapshot::isStack(const RecipeFile& file) const {
    return ecosystemOf(file).stacks->isStack(file, m_catalog);
}

Result<RecipeFile> Snapshot::find(const QString& target) const {
    const RecipeFile file = RecipeFile::onDisk(target);
    if (m_catalog.contains(file) && !isRecipe(file) && !isStack(file) && !target.endsWith(u".lock"))
        return failure(
            "unreadable-file",
            "A recipe is a package.py or ends in .eb, and a stack ends in .yaml or .yml.",
            {file.id()});
    if (m_catalog.contains(file))
        return file;
    // A spec starts with a package's name, and can have a slash only after that name, or before a
    // hash.
    static const QRegularExpression path(R"(^[^\s^%@=]*/)");
    static const QRegularExpression hash(R"(^([\w-]*)/[a-z2-7]{7,32}($|\s))");
    const QRegularExpressionMatch byHash = hash.match(target);
    const bool namesHash = byHash.hasMatch() && !QFileInfo(byHash.captured(1)).isDir();
    if ((target.contains(path) && !namesHash) || isStack(file) ||
        (isRecipe(file) && target.contains('/')))
        return failure("unreadable-file", "There is no such file.", {file.id()});
    // Nearly any text is a spec, so that is the last thing to take the target for.
    const auto named = m_ecosystems->easybuild.recipes->find(target, context());
    if (named)
        return **named;
    if (const auto spec = CAIRN_TRY(m_ecosystems->spack.recipes->find(target, context())))
        return *spec;
    return std::unexpected(named.error());
}

Result<Recipe> Snapshot::describe(const RecipeFile& file, RecipeFormat::Detail detail) const {
    return ecosystemOf(file).recipes->read({file}, detail, context()).first();
}

Result<QJsonObject> Snapshot::dump(const RecipeFile& file) const {
    return ecosystemOf(file).recipes->dump({file}, context()).first();
}

SharedAnalysis Snapshot::analyse(const QList<RecipeFile>& targets) const {
    const Reader::Question question;
    if (targets.isEmpty())
        return std::make_shared<EmptyAnalysis>(targets, context(), Problems());
    const Ecosystem& ecosystem = ecosystemOf(targets.first());
    for (const RecipeFile& target : targets) {
        if (isLock(target, *this)) {
            const Problem lock{"usage", "This is a lock. Name its stack instead.", {target.id()}};
            return std::make_shared<EmptyAnalysis>(targets, context(), Problems{lock});
        }
        if (&ecosystemOf(target) == &ecosystem)
            continue;
        const Problem mixed{"mixed-targets",
                            "One graph cannot hold both easyconfigs and Spack packages.",
                            {target.id()}};
        return std::make_shared<EmptyAnalysis>(targets, context(), Problems{mixed});
    }
    return ecosystem.resolver->analyse(targets, context());
}

Resolution Snapshot::resolve(const QList<RecipeFile>& targets) const {
    return analyse(targets)->resolution().withoutEdits();
}

Resolution Snapshot::check(const QList<RecipeFile>& targets) const {
    const Reader::Question question;
    return withTriedFixes(*analyse(targets));
}

Resolution Snapshot::withTriedFixes(const Analysis& analysis) const {
    const Reader::Question question;
    const QList<RecipeFile>& targets = analysis.targets();
    Resolution resolution = analysis.resolution();
    const Problems found = resolution.problems;
    QHash<QString, Problems> before;
    QHash<QString, int> tried;
    for (Problem& problem : resolution.problems) {
        if (std::ranges::none_of(problem.fixes, needsTrial) || m_stop.stop_requested())
            continue;
        if (++tried[problem.location.file] > mostTriedInAFile) {
            problem.fixes.removeIf(needsTrial);
            continue;
        }
        const RecipeFile file = m_catalog.fileWithId(problem.location.file);
        const QByteArray bytes = m_catalog.read(file).value_or(QByteArray());
        // Typed text may hold the choices for a package that only the targets lead to.
        const QList<RecipeFile> affected = file.isSpec ? targets : QList{file};
        if (!before.contains(file.id()))
            before[file.id()] = affected == targets ? found : resolve(affected).problems;
        problem.fixes.removeIf([&](const Fix& fix) {
            if (!needsTrial(fix))
                return false;
            const Snapshot edited = withDraft(file, applied(bytes, fix.edits));
            return !removes(problem.code, before[file.id()], edited.resolve(affected).problems);
        });
    }
    return resolution;
}

Result<std::shared_ptr<const Repository>> openRepository(const RepositorySettings& settings) {
    if (settings.folder == Configuration::firstSiteFolder())
        QDir().mkpath(settings.folder);
    return Repository::open(settings.folder, settings.revision);
}

} // namespace cairn
