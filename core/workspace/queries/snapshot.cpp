#include "core/workspace/queries/snapshot.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/easybuild/easybuild.h"
#include "core/reader/reader.h"
#include "core/spack/spack.h"
#include "core/workspace/queries/tools.h"

#include <QDir>

#include <future>

namespace cairn {
namespace {

constexpr qsizetype batchSize = 512;

/// Trying a fix costs a resolution of its file. Later problems get theirs as these are mended.
constexpr int mostTriedInAFile = 25;

/// Errors first, and then the files of the targets before those of their dependencies.
void sortProblems(Problems& problems, const QList<RecipeFile>& targets) {
    const QStringList ids = mapped(targets, &RecipeFile::id);
    const QSet<QString> first(ids.begin(), ids.end());
    std::ranges::stable_sort(problems, {}, [&](const Problem& problem) {
        const Location& at = problem.location;
        return std::tuple(problem.severity, !first.contains(at.file), at.file, at.line, at.column);
    });
}

QList<Clones::Clone> clonesOfTools() {
    QList<Clones::Clone> clones;
    for (const Tool& tool : managedTools()) {
        for (const ToolPart& part : tool.parts)
            clones.append({std::make_shared<Commits>(part.folder, part.project), part.commit});
    }
    return clones;
}

bool isEdit(const Fix& fix) {
    return !fix.action;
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

/// Warns of each recipe in a stack's folder that differs from the one that the graph has.
Problems copiesPassedOver(const RecipeFile& stack, const Graph& graph, const Catalog& catalog) {
    const QString folder = QFileInfo(stack.id()).path();
    Problems problems;
    for (const Node& node : graph.nodes) {
        if (!node.file || node.file->root == folder || !node.file->path.endsWith(u".eb"))
            continue;
        const QList<RecipeFile> copies = catalog.filesNamed(node.file->name());
        const RecipeFile* copy = findBy(copies, &RecipeFile::root, folder);
        // A file that is listed twice is in a repository too, and the user has chosen their order.
        if (!copy || std::ranges::count(copies, copy->id(), &RecipeFile::id) > 1 ||
            catalog.read(*copy) == catalog.read(*node.file))
            continue;
        problems.append({"unused-copy",
                         compose("%1 is not used, because %2 comes first. To use it, add its "
                                 "folder as a repository, or name its path in the stack.",
                                 copy->id(), node.file->id()),
                         {stack.id()},
                         Severity::Warning});
    }
    return problems;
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

} // namespace

Snapshot::Snapshot()
    : m_reader(std::make_shared<Reader>(cacheFolder() + "/recipes.sqlite")),
      m_ecosystems{makeSpack(m_reader), makeEasyBuild(m_reader)},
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
    const QString path = ecosystemOf(file).folderAround(file);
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
    for (const auto& ecosystem : m_ecosystems) {
        if (ecosystem->isRecipe(file) || ecosystem->isStack(file, m_catalog))
            return *ecosystem;
    }
    return *m_ecosystems.last();
}

bool Snapshot::isRecipe(const RecipeFile& file) const {
    return ecosystemOf(file).isRecipe(file);
}

bool Snapshot::isStack(const RecipeFile& file) const {
    return ecosystemOf(file).isStack(file, m_catalog);
}

bool Snapshot::areOfOneKind(const RecipeFile& one, const RecipeFile& other) const {
    return &ecosystemOf(one) == &ecosystemOf(other);
}

QString Snapshot::syntaxOf(const RecipeFile& file) const {
    return isRecipe(file) || isStack(file) ? ecosystemOf(file).syntaxOf(file) : "Diff";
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
    // A slash after an = or an @ is part of a spec.
    if (target.section('=', 0, 0).section('@', 0, 0).contains('/') || isStack(file))
        return failure("unreadable-file", "There is no such file.", {file.id()});
    // Nearly any text is a spec, so that is the last thing to take it for.
    const auto named = m_ecosystems.last()->find(target, context());
    const auto typed = named ? named : m_ecosystems.first()->find(target, context());
    return typed || typed.error().code != u"not-mine" ? typed : named;
}

QStringList Snapshot::targetNames() const {
    QStringList names;
    for (const auto& ecosystem : m_ecosystems)
        names += ecosystem->targetNames(context());
    return names;
}

QList<RecipeFile> Snapshot::recipesIn(const std::shared_ptr<const Repository>& repository) const {
    QList<RecipeFile> files;
    for (const auto& ecosystem : m_ecosystems)
        files += ecosystem->recipesIn(repository, context());
    return files;
}

Result<Recipe> Snapshot::describe(const RecipeFile& file, Ecosystem::Detail detail) const {
    return ecosystemOf(file).read({file}, detail, context()).first();
}

void Snapshot::describeAll(const QList<RecipeFile>& files, Ecosystem::Detail detail,
                           const std::function<void(const QList<Result<Recipe>>&)>& take) const {
    for (const auto& ecosystem : m_ecosystems) {
        const auto own =
            filtered(files, [&](const RecipeFile& file) { return ecosystem->isRecipe(file); });
        // Workers evaluate one batch while the answers to the one before it are taken apart.
        const auto readFrom = [&](qsizetype start) {
            return std::async(std::launch::async, [&, batch = own.mid(start, batchSize)] {
                return batch.isEmpty() ? QList<Result<Recipe>>()
                                       : ecosystem->read(batch, detail, context());
            });
        };
        auto next = readFrom(0);
        for (qsizetype start = 0; start < own.size() && !m_stop.stop_requested();
             start += batchSize)
            take(std::exchange(next, readFrom(start + batchSize)).get());
    }
    if (files.size() > batchSize)
        m_reader->workers().rest();
}

QMap<QString, RecipeFile> Snapshot::companionsOf(const RecipeFile& recipe) const {
    return ecosystemOf(recipe).companionsOf(m_catalog.fileWithId(recipe.id()), context());
}

QHash<QString, QString> Snapshot::generationsOf(const QList<Recipe>& recipes) const {
    QStringList toolchains = mapped(recipes, &Recipe::toolchain);
    toolchains.removeDuplicates();
    toolchains.removeAll(QString());
    QHash<QString, QString> generations;
    for (const auto& ecosystem : m_ecosystems)
        generations.insert(ecosystem->generationsOf(toolchains, context()));
    return generations;
}

QList<Completion> Snapshot::complete(const Cursor& cursor) const {
    const bool known = isRecipe(cursor.file) || isStack(cursor.file);
    return known ? ecosystemOf(cursor.file).complete(cursor, context()) : QList<Completion>();
}

HoverInfo Snapshot::explain(const Cursor& cursor) const {
    const bool known = isRecipe(cursor.file) || isStack(cursor.file);
    return known ? ecosystemOf(cursor.file).explain(cursor, context()) : HoverInfo();
}

Location Snapshot::declarationOf(const Node& from, const Node& to,
                                 const QList<RecipeFile>& targets) const {
    return ecosystemOf(*from.file).declarationOf(from, to, targets, context());
}

Resolution Snapshot::resolveWithCandidates(const QList<RecipeFile>& targets) const {
    const Reader::Question question;
    if (targets.isEmpty())
        return {};
    const Ecosystem& ecosystem = ecosystemOf(targets.first());
    for (const RecipeFile& target : targets) {
        if (&ecosystemOf(target) != &ecosystem)
            return {{},
                    {{"mixed-targets",
                      "One graph cannot hold both easyconfigs and Spack packages.",
                      {target.id()}}}};
    }
    Resolution resolution = ecosystem.resolve(targets, context());
    for (const RecipeFile& target : targets) {
        if (target.isOnDisk() && !ecosystem.isRecipe(target))
            resolution.problems += copiesPassedOver(target, resolution.graph, m_catalog);
    }
    sortProblems(resolution.problems, targets);
    markBrokenNodes(resolution);
    return resolution;
}

Resolution Snapshot::resolve(const QList<RecipeFile>& targets) const {
    Resolution resolution = resolveWithCandidates(targets);
    for (Problem& problem : resolution.problems)
        problem.fixes.removeIf(isEdit);
    return resolution;
}

Resolution Snapshot::check(const QList<RecipeFile>& targets) const {
    const Reader::Question question;
    Resolution resolution = resolveWithCandidates(targets);
    const Problems found = resolution.problems;
    QHash<QString, Problems> before;
    QHash<QString, int> tried;
    for (Problem& problem : resolution.problems) {
        if (std::ranges::none_of(problem.fixes, isEdit) || m_stop.stop_requested())
            continue;
        if (++tried[problem.location.file] > mostTriedInAFile) {
            problem.fixes.removeIf(isEdit);
            continue;
        }
        const RecipeFile file = m_catalog.fileWithId(problem.location.file);
        const QByteArray bytes = m_catalog.read(file).value_or(QByteArray());
        // Typed text may hold the choices for a package that only the targets lead to.
        const QList<RecipeFile> affected = file.isTyped() ? targets : QList{file};
        if (!before.contains(file.id()))
            before[file.id()] = affected == targets ? found : resolve(affected).problems;
        problem.fixes.removeIf([&](const Fix& fix) {
            if (!isEdit(fix))
                return false;
            const Snapshot edited = withDraft(file, applied(bytes, fix.edits));
            return !removes(problem.code, before[file.id()], edited.resolve(affected).problems);
        });
    }
    return resolution;
}

Result<Form> Snapshot::options(const Selection& selection) const {
    const Reader::Question question;
    return ecosystemOf(selection.recipe).options(selection, context());
}

Result<Change> Snapshot::change(const Selection& selection, const QString& key,
                                const QString& value) const {
    const Change change =
        CAIRN_TRY(ecosystemOf(selection.recipe).edit(selection, key, value, context()));
    const RecipeFile& recipe = change.file;
    if (recipe.isTyped() || !isRecipe(recipe))
        return change;
    const Snapshot edited =
        withDraft(recipe, applied(CAIRN_TRY(m_catalog.read(recipe)), change.edits));
    const auto after = edited.describe(recipe, Ecosystem::Detail::Summary);
    if (!after && describe(recipe, Ecosystem::Detail::Summary))
        return failure("bad-value",
                       compose("That would break the recipe. %1", after.error().message),
                       {recipe.id()});
    return change;
}

Result<TextEdits> Snapshot::edit(const RecipeFile& file, const QString& key,
                                 const QString& value) const {
    const Change made = CAIRN_TRY(change({file}, key, value));
    if (made.file != file)
        return failure(
            "usage", compose("%1 is chosen in a spec or a spack.yaml, and not in this file.", key),
            {file.id()});
    return made.edits;
}

QByteArray Snapshot::emptyStack(const RecipeFile& stack) const {
    return ecosystemOf(stack).emptyStack();
}

StackContents Snapshot::readStack(const RecipeFile& stack) const {
    return ecosystemOf(stack).readStack(stack, context());
}

Result<TextEdits> Snapshot::addToStack(const RecipeFile& stack, const RecipeFile& recipe) const {
    return ecosystemOf(stack).addToStack(stack, recipe, context());
}

Result<TextEdits> Snapshot::removeFromStack(const RecipeFile& stack, qsizetype entry) const {
    return ecosystemOf(stack).removeFromStack(stack, entry, context());
}

Result<QByteArray> Snapshot::pinnedStack(const QList<RecipeFile>& targets) const {
    const Resolution resolution = resolve(targets);
    if (const Problem* error = firstError(resolution.problems))
        return std::unexpected(*error);
    return ecosystemOf(targets.first()).pinnedStack(resolution.graph);
}

const Ecosystem* Snapshot::ecosystemOf(const Graph& graph) const {
    const auto root = graph.roots.isEmpty() ? std::nullopt : graph.nodes[graph.roots.first()].file;
    return root ? &ecosystemOf(*root) : nullptr;
}

std::optional<DryRun> Snapshot::dryRun(const Graph& graph, const HostSettings& host) const {
    const Reader::Question question;
    const Ecosystem* ecosystem = ecosystemOf(graph);
    return ecosystem ? ecosystem->dryRun(graph, host, context()) : std::nullopt;
}

QList<Job> Snapshot::jobs(const Graph& graph, const HostSettings& host) const {
    const Reader::Question question;
    const Ecosystem* ecosystem = ecosystemOf(graph);
    return ecosystem ? ecosystem->jobs(graph, host, context()) : QList<Job>();
}

QString Snapshot::python() const {
    return m_reader->python();
}

QByteArray Snapshot::readerVersion() const {
    return m_reader->version();
}

Result<std::shared_ptr<const Repository>> openRepository(const RepositorySettings& settings) {
    if (settings.folder == Configuration::firstSiteFolder())
        QDir().mkpath(settings.folder);
    return Repository::open(settings.folder, settings.revision);
}

} // namespace cairn
