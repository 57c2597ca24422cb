#include "core/easybuild/recipe/easyconfig_loader.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/easybuild/recipe/site_rules.h"
#include "core/easybuild/recipe/version.h"

#include <ranges>
#include <set>

namespace cairn::easybuild {
namespace {

QString folderNameOf(const RecipeFile& file) {
    return file.path.section('/', -2, -2);
}

/// Sites usually name their own hierarchical naming schemes after eb's HierarchicalMNS.
bool hasLevels(const SiteEasyBuild& site) {
    return site["module-naming-scheme"].contains(u"Hierarchical");
}

bool setSameTemplates(const Dependency& a, const Dependency& b) {
    return std::tie(a.name, a.version, a.external) == std::tie(b.name, b.version, b.external);
}

bool isNewer(const Easyconfig* a, const Easyconfig* b) {
    if (const auto order = compareVersions(a->identity.version, b->identity.version); order != 0)
        return order > 0;
    if (a->identity.suffix.size() != b->identity.suffix.size())
        return a->identity.suffix.size() < b->identity.suffix.size();
    return naturallyBefore(b->identity.id(), a->identity.id());
}

} // namespace

bool isArchived(const RecipeFile& file) {
    return file.path.contains(u"__archive__/");
}

Toolchain providedBy(const Identity& identity) {
    return {identity.name, identity.fullVersion()};
}

EasyconfigLoader::EasyconfigLoader(Reader& reader, Context context, RecentEasyconfigs* recent)
    : m_reader(reader),
      m_context(std::move(context)),
      m_recent(recent),
      m_evaluate{"easyconfig", constantsFor(m_context.host).encode()} {}

EasyconfigLoader EasyconfigLoader::withDraft(const RecipeFile& file,
                                             const QByteArray& bytes) const {
    Context context = m_context;
    context.source = m_context.source->withDraft(file, bytes);
    EasyconfigLoader other(m_reader, context, m_recent);
    other.m_commits = m_commits;
    return other;
}

void EasyconfigLoader::dropLoaded() {
    constexpr size_t mostRecipes = 500;
    m_outlines.clear(); // An outline is several times the size of its recipe.
    if (m_recipes.size() > mostRecipes)
        m_recipes.clear();
}

void EasyconfigLoader::searchCommitsOf(const QList<RecipeFile>& files) {
    for (const RecipeFile& file : files) {
        const auto revision = m_context.source->revisions().unlistedRevisionOf(file);
        if (revision && !m_commits.contains(*revision))
            m_commits.append(*revision);
    }
}

QList<const Easyconfig*> EasyconfigLoader::load(const QList<RecipeFile>& files) {
    std::set<QString> seen;
    const auto unread = filtered(files, [&](const RecipeFile& file) {
        const QString id = file.id();
        return !m_recipes.contains(id) && seen.insert(id).second;
    });
    searchCommitsOf(unread);
    const auto changed = filtered(unread, [&](const RecipeFile& file) { return !recall(file); });
    if (!changed.isEmpty()) {
        const bool needsIds = m_recent || !siteOf(m_context.host).hooked.isEmpty();
        const QByteArrayList ids = mapped(changed, [&](const RecipeFile& file) {
            return needsIds ? m_context.source->contentId(file).value_or("") : QByteArray();
        });
        const auto answers = m_reader.read(m_evaluate, changed, m_context);
        for (const auto& [file, id, answer] : std::views::zip(changed, ids, answers))
            take(file, id, answer);
    }
    return mapped(files, [&](const RecipeFile& f) { return &std::as_const(m_recipes).at(f.id()); });
}

bool EasyconfigLoader::recall(const RecipeFile& file) {
    if (!m_recent)
        return false;
    const auto known =
        m_recent->find(file, m_context.source->contentId(file).value_or(""), m_context.host);
    if (!known ||
        !std::ranges::equal(known->ofToolchain, dependenciesOf(known->toolchain), setSameTemplates))
        return false;
    m_recipes.try_emplace(file.id(), known->recipe);
    return true;
}

void EasyconfigLoader::take(const RecipeFile& file, const QByteArray& contentId,
                            const Result<Value>& answer) {
    const SiteEasyBuild& site = siteOf(m_context.host);
    RecentEasyconfigs::Entry made{.contentId = contentId, .host = m_context.host};
    const auto ofToolchain = [&](const Toolchain& toolchain) {
        made.toolchain = toolchain;
        return made.ofToolchain = dependenciesOf(toolchain);
    };
    made.recipe =
        Easyconfig::from(file, answer, m_context.host, site.hooked.value(contentId), ofToolchain);
    applySiteSettings(made.recipe, site);
    m_recipes.try_emplace(file.id(), made.recipe);
    // A file on disk may have been saved while it was read.
    if (m_recent && m_context.source->contentId(file) == contentId)
        m_recent->keep(std::move(made));
}

const Outline& EasyconfigLoader::outline(const RecipeFile& file, const QString& task) {
    const QString key = task + file.id();
    if (!m_outlines.contains(key)) {
        // The spans must belong to these very bytes, even if the file is being saved just now.
        const QByteArray bytes = m_context.source->read(file).value_or(QByteArray());
        Context pinned = m_context;
        pinned.source = m_context.source->withDraft(file, bytes);
        const auto statements = m_reader.read({task, {}}, {file}, pinned).first();
        m_outlines.try_emplace(key, file, bytes, statements.value_or(Value()));
    }
    return m_outlines.at(key);
}

std::optional<RecipeFile> EasyconfigLoader::find(const QString& fileName) const {
    for (const RecipeFile& file : m_context.source->filesNamed(fileName)) {
        if (!isArchived(file))
            return file;
    }
    for (const Revision& commit : m_commits) {
        if (auto file = findAt(commit, fileName))
            return file;
    }
    return std::nullopt;
}

std::optional<RecipeFile> EasyconfigLoader::findAt(const Revision& revision,
                                                   const QString& fileName) const {
    for (const RecipeFile& file : m_context.source->revisions().filesNamedAt(revision, fileName)) {
        if (!isArchived(file))
            return file;
    }
    return std::nullopt;
}

std::optional<RecipeFile> EasyconfigLoader::find(const Identity& identity) const {
    if (auto file = find(identity.fileName()))
        return file;
    for (const RecipeFile& file : m_context.source->filesNamed(identity.fullVersion() + ".eb")) {
        if (folderNameOf(file) == identity.name && !isArchived(file))
            return file;
    }
    return std::nullopt;
}

QList<const Easyconfig*> EasyconfigLoader::recipesOf(const QString& software) {
    const QString start = software + '-';
    const auto files =
        filtered(m_context.source->filesStartingWith(start), [&](const RecipeFile& file) {
            const bool ofOtherSoftware = folderNameOf(file).startsWith(start) &&
                                         file.name().startsWith(folderNameOf(file) + '-');
            return file.path.endsWith(u".eb") && !ofOtherSoftware && find(file.name()) == file;
        });
    auto recipes = filtered(load(files), [&](const Easyconfig* recipe) {
        return recipe->isReadable() && recipe->identity.name == software &&
               recipe->identity.fileName() == recipe->file.name();
    });
    std::ranges::stable_sort(recipes, isNewer);
    // A target's folder may be part of a repository too.
    recipes.erase(std::ranges::unique(recipes).begin(), recipes.end());
    return recipes;
}

const Easyconfig* EasyconfigLoader::recipeOf(const Toolchain& toolchain) {
    const auto file = toolchain.isSystem() ? std::nullopt : match(toolchain).file;
    return file ? &load(*file) : nullptr;
}

QList<Dependency> EasyconfigLoader::dependenciesOf(const Toolchain& toolchain) {
    const QString key = toolchain.toString();
    if (!m_toolchainDependencies.contains(key)) {
        m_toolchainDependencies[key] = {}; // For a toolchain that is built with itself.
        if (const Easyconfig* recipe = recipeOf(toolchain))
            m_toolchainDependencies[key] =
                filtered(recipe->dependencies, std::not_fn(&Dependency::isForBuild));
    }
    return m_toolchainDependencies[key];
}

/// Everything that could be a toolchain among a recipe's dependencies and theirs, nearest first.
QList<Toolchain> EasyconfigLoader::toolchainsNear(const Easyconfig& recipe) {
    QList<Toolchain> near;
    QList<RecipeFile> next;
    const auto visit = [&](const Easyconfig& parent) {
        for (const Dependency& dependency : parent.dependencies) {
            const Toolchain toolchain = dependency.toolchain.value_or(parent.identity.toolchain);
            near.append({{dependency.name, dependency.version + dependency.suffix}, toolchain});
            const Identity identity{dependency.name, dependency.version, dependency.suffix,
                                    toolchain};
            if (const auto file = find(identity); file && &parent == &recipe)
                next.append(*file);
        }
    };
    visit(recipe);
    for (const Easyconfig* dependency : load(next))
        visit(*dependency);
    return near;
}

/// Infers the subtoolchains of a site's own toolchain that the site has not described: the
/// toolchains that it loads, and the toolchains that its parts are built with. A subtoolchain that
/// offers more is searched earlier.
QList<Toolchain> EasyconfigLoader::inferredBelow(const Easyconfig& recipe) {
    QList<Toolchain> below = filtered(toolchainsNear(recipe), [&](const Toolchain& toolchain) {
        const bool buildsAPart = findBy(recipe.dependencies, &Dependency::toolchain, toolchain);
        return !toolchain.isSystem() && (buildsAPart || ToolchainKind::named(toolchain.name));
    });
    std::ranges::stable_sort(below, {}, [](const Toolchain& toolchain) {
        const ToolchainKind* kind = ToolchainKind::named(toolchain.name);
        return std::tuple(kind != nullptr, kind && kind->mpi.isEmpty(),
                          kind && kind->maths.isEmpty(), kind && kind->below.isEmpty());
    });
    return below;
}

QList<Toolchain> EasyconfigLoader::directlyBelow(const Toolchain& toolchain) {
    const Easyconfig* recipe = recipeOf(toolchain);
    const auto& declared = siteOf(m_context.host).toolchains;
    const ToolchainKind* kind = ToolchainKind::named(toolchain.name);
    if (!recipe)
        return {};
    if (!kind && !declared.contains(toolchain.name))
        return inferredBelow(*recipe);
    const QList<Toolchain> near = toolchainsNear(*recipe);
    const QStringList names = declared.value(toolchain.name, kind ? kind->below : QStringList());
    QList<Toolchain> below;
    for (const QString& name : names) {
        const Toolchain sameGeneration{name, toolchain.version};
        const ToolchainKind* lower = ToolchainKind::named(name);
        if (const Toolchain* found = findBy(near, &Toolchain::name, name))
            below.append(*found);
        else if ((!lower || lower->isComposite()) && match(sameGeneration).file)
            below.append(sameGeneration);
    }
    if (declared.contains(toolchain.name))
        return below;
    // A site may give a known name to a toolchain of other parts. Its recipe says which.
    const QSet<QString> usual = ToolchainKind::namesBelow(toolchain.name);
    return below + filtered(inferredBelow(*recipe), [&](const Toolchain& lower) {
               return lower.name != toolchain.name && !usual.contains(lower.name);
           });
}

const QList<Toolchain>& EasyconfigLoader::hierarchy(const Toolchain& toolchain) {
    QList<Toolchain>& levels = m_hierarchies[toolchain.toString()];
    if (!levels.isEmpty())
        return levels;
    levels.append(toolchain);
    for (qsizetype i = 0; i < levels.size(); ++i) {
        for (const Toolchain& lower : directlyBelow(levels[i])) {
            if (!findBy(levels, &Toolchain::name, lower.name))
                levels.append(lower);
        }
    }
    return levels;
}

bool EasyconfigLoader::isInstalled(const Match& match) const {
    // In a hierarchy, an install is known by its recipe's name, which has no dot to hide it.
    return m_context.host.hasModule(hasLevels(siteOf(m_context.host)) ? match.identity.module()
                                                                      : match.module);
}

/// In a hierarchy, only the recipe says in which level a module is.
bool EasyconfigLoader::canDoWithoutRecipe(const Match& match) const {
    return !hasLevels(siteOf(m_context.host)) && isInstalled(match);
}

Match EasyconfigLoader::match(const Toolchain& toolchain) const {
    const Identity identity{toolchain.name, toolchain.version};
    const bool hidden = siteOf(m_context.host).listOf("hide-toolchains").contains(toolchain.name);
    return {identity, find(identity), identity.module(hidden)};
}

Match EasyconfigLoader::matchAllowingInstalled(const Toolchain& toolchain) const {
    Match found = match(toolchain);
    found.isInstalled = !found.file && canDoWithoutRecipe(found);
    return found;
}

Match EasyconfigLoader::matchUnder(const Toolchain& toolchain, const Easyconfig& recipe,
                                   const Dependency& dependency) const {
    const Identity identity{dependency.name, dependency.version, dependency.suffix, toolchain};
    Match found{identity, find(identity), identity.module(dependency.hidden)};

    // Among the commits that a stack names, the recipe's own commit is searched first.
    const RevisionSource& revisions = m_context.source->revisions();
    if (found.file && revisions.unlistedRevisionOf(*found.file)) {
        if (const auto own = revisions.unlistedRevisionOf(recipe.file))
            found.file = findAt(*own, found.file->name()).value_or(*found.file);
    }
    // If the admin has installed the dependency visibly, a hidden install would only replace it.
    if (dependency.hiddenBySite && found.file && siteOf(m_context.host).usesDefaultNames() &&
        m_context.host.hasModule(identity.module()) && !m_context.host.hasModule(found.module))
        found.module = identity.module();
    return found;
}

Match EasyconfigLoader::match(const Easyconfig& recipe, const Dependency& dependency) {
    if (dependency.external)
        return {{dependency.name.section('/', 0, 0), dependency.name.section('/', 1)},
                {},
                dependency.name};
    // Without commits to search, the answer does not depend on which recipe of a toolchain asks.
    if (!m_commits.isEmpty() || dependency.toolchain || dependency.hidden)
        return search(recipe, dependency);
    const Toolchain& toolchain = recipe.identity.toolchain;
    const QStringList question{dependency.name, dependency.version, dependency.suffix,
                               toolchain.name, toolchain.version};
    if (const auto known = m_matches.constFind(question); known != m_matches.constEnd())
        return *known;
    return *m_matches.insert(question, search(recipe, dependency));
}

Match EasyconfigLoader::search(const Easyconfig& recipe, const Dependency& dependency) {
    const SiteEasyBuild& site = siteOf(m_context.host);
    QList<Toolchain> levels =
        dependency.toolchain ? QList{*dependency.toolchain} : hierarchy(recipe.identity.toolchain);
    if (!dependency.toolchain && site.isOn("add-system-to-minimal-toolchains"))
        levels.append(Toolchain());

    // Among the modules that exist, eb takes the highest toolchain's, even with minimal-toolchains.
    const auto firstInstalled = [&]() -> std::optional<Match> {
        for (const Toolchain& toolchain : std::as_const(levels)) {
            Match found = matchUnder(toolchain, recipe, dependency);
            found.isInstalled = !found.file && canDoWithoutRecipe(found);
            if (found.isInstalled || (found.file && isInstalled(found)))
                return found;
        }
        return std::nullopt;
    };
    if (const auto found = site.isOn("use-existing-modules") ? firstInstalled() : std::nullopt)
        return *found;

    const bool lowestFirst = site.isOn("minimal-toolchains");
    for (qsizetype i = 0; i < levels.size(); ++i) {
        const Toolchain& toolchain = levels[lowestFirst ? levels.size() - 1 - i : i];
        if (Match found = matchUnder(toolchain, recipe, dependency); found.file)
            return found;
    }
    return firstInstalled().value_or(matchUnder(levels.first(), recipe, dependency));
}

} // namespace cairn::easybuild
