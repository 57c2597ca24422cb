#include "core/easybuild/resolve/closure.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/easybuild/recipe/editor.h"
#include "core/easybuild/recipe/reading_checks.h"
#include "core/easybuild/recipe/site_rules.h"
#include "core/easybuild/resolve/missing.h"

#include <deque>

namespace cairn::easybuild {
namespace {

Edge::Kind kindOf(const Dependency* declaration) {
    if (!declaration)
        return Edge::Kind::Toolchain;
    return declaration->isForBuild() ? Edge::Kind::Build : Edge::Kind::Run;
}

/// Finds the nodes level by level, so that each level is read at once, and then orders them.
class Walk {
public:
    explicit Walk(EasyconfigLoader& loader) : m_loader(loader) {}

    Closure from(const QList<RecipeFile>& roots, const QHash<QString, QStringList>& filters) {
        QList<qsizetype> starts;
        for (const Easyconfig* root : m_loader.load(roots))
            starts.append(addRoot(*root));
        m_rootCount = std::ssize(m_found);
        if (filters.isEmpty()) {
            expandFrom(starts);
        } else {
            // A root's filters apply to the nodes that no earlier root needs, so the roots are
            // expanded one at a time.
            for (qsizetype i = 0; i < starts.size(); ++i) {
                m_filters = filters.value(roots[i].id());
                expandFrom({starts[i]});
            }
        }
        for (const qsizetype start : std::as_const(starts)) {
            place(start);
            if (!m_closure.graph.roots.contains(m_found[start].place))
                m_closure.graph.roots.append(m_found[start].place);
        }
        return m_closure;
    }

private:
    struct Link {
        qsizetype to;
        const Dependency* declaration;
    };
    struct Found {
        Node node;
        const Easyconfig* recipe = nullptr;
        QList<Link> links;
        qsizetype linksFollowed = 0;
        bool isExpanded = false;
        bool onPath = false;
        qsizetype place = -1; ///< The node's index in the finished graph.
    };

    qsizetype add(const Match& match, bool external = false) {
        const Identity& identity = match.identity;
        const QString id = idOf(match, external);
        if (!m_indexes.contains(id)) {
            const auto absent =
                external || match.isInstalled ? Node::State::External : Node::State::Missing;
            m_indexes.insert(id, std::ssize(m_found));
            m_found.push_back(
                {{id, identity.name, identity.prefix + identity.version, identity.flavour(),
                  match.module, match.file, match.file ? Node::State::Resolved : absent}});
            m_found.back().node.isInstalled = match.isInstalled;
        }
        return m_indexes[id];
    }

    qsizetype addRoot(const Easyconfig& root) {
        const qsizetype index = add({root.identity, root.file, root.module()});
        if (const RecipeFile used = m_found[index].node.file.value_or(root.file); used != root.file)
            m_closure.problems.append({"duplicate-recipe",
                                       compose("%1 also describes %2, and is used in its place.",
                                               used.id(), root.identity.toText()),
                                       m_loader.outline(root).locate("name"), Severity::Warning});
        return index;
    }

    void expandFrom(QList<qsizetype> indexes) {
        while (!indexes.isEmpty() && !m_loader.context().stop.stop_requested()) {
            QList<Found*> level;
            for (const qsizetype index : std::as_const(indexes)) {
                Found& found = m_found[index];
                if (found.node.file && !found.isExpanded)
                    level.append(&found);
                found.isExpanded = true;
            }
            const auto recipes =
                m_loader.load(mapped(level, [](const Found* found) { return *found->node.file; }));
            indexes.clear();
            for (qsizetype i = 0; i < level.size(); ++i) {
                expand(*level[i], *recipes[i]);
                indexes += mapped(level[i]->links, &Link::to);
            }
        }
    }

    void expand(Found& found, const Easyconfig& recipe) {
        found.recipe = &recipe;
        m_closure.problems += readingProblems(recipe, m_loader);
        if (recipe.isReadable() && recipe.identity.id() != found.node.id) {
            m_closure.problems.append(
                {"misnamed-recipe",
                 compose("This file is needed as %1, but describes %2. Rename it to %3.",
                         found.node.module, recipe.module(), recipe.identity.fileName()),
                 m_loader.outline(recipe).locate("version")});
            if (recipe.identity.name == found.node.name &&
                recipe.identity.version != found.node.version &&
                m_loader.context().source->isDraft(recipe.file))
                offerUpgrade(m_closure.problems.last(), found.node.name + '/' + found.node.version,
                             recipe.identity.version);
        } else if (recipe.isReadable()) {
            // A toolchain is asked for with its suffix as part of its version.
            found.node.version = recipe.identity.prefix + recipe.identity.version;
            found.node.flavour = recipe.identity.flavour();
            if (recipe.raw("hidden").isTruthy())
                found.node.module = recipe.module();
        }

        if (!recipe.identity.toolchain.isSystem()) {
            const Match match = m_loader.matchAllowingInstalled(recipe.identity.toolchain);
            if (!link(found, match, nullptr))
                m_closure.problems.append(missingToolchain(recipe, m_loader));
        }
        for (const Dependency& dependency : recipe.dependencies) {
            if (!dependency.filtered && !isFilteredBy(m_filters, dependency) &&
                !link(found, m_loader.match(recipe, dependency), &dependency))
                m_closure.problems.append(missingDependency(recipe, dependency, m_loader));
        }
    }

    /// False if there is no recipe to link to.
    bool link(Found& found, const Match& match, const Dependency* declaration) {
        const qsizetype to = add(match, declaration && declaration->external);
        // A root stays visible even if the site's settings hide it as a dependency.
        const bool hiddenByRecipe =
            declaration && declaration->hidden && !declaration->hiddenBySite;
        if (match.module.contains(u"/.") && (to >= m_rootCount || hiddenByRecipe))
            m_found[to].node.module = match.module;
        const auto known = std::ranges::find(found.links, to, &Link::to);
        if (known == found.links.end())
            found.links.append({to, declaration});
        else if (kindOf(known->declaration) == Edge::Kind::Build)
            known->declaration = declaration;
        return m_found[to].node.state != Node::State::Missing;
    }

    /// Depth first, with a stack of its own, since a chain may be thousands long.
    void place(qsizetype start) {
        for (QList<qsizetype> path{start}; !path.isEmpty() && m_found[start].place < 0;) {
            Found& found = m_found[path.last()];
            found.onPath = found.linksFollowed < found.links.size();
            if (!found.onPath) {
                finish(found);
                path.removeLast();
                continue;
            }
            const Link link = found.links[found.linksFollowed];
            if (m_found[link.to].onPath) {
                reportCycle(path.mid(path.indexOf(link.to)), link.declaration);
                found.links.removeAt(found.linksFollowed);
            } else if (m_found[link.to].place < 0) {
                path.append(link.to);
            } else {
                ++found.linksFollowed;
            }
        }
    }

    void finish(Found& found) {
        found.node.edges = mapped(found.links, [&](const Link& link) {
            return Edge{m_found[link.to].place, kindOf(link.declaration)};
        });
        found.place = m_closure.graph.nodes.size();
        m_closure.graph.nodes.append(found.node);
        m_closure.origins.append({found.recipe, mapped(found.links, &Link::declaration)});
    }

    void reportCycle(const QList<qsizetype>& cycle, const Dependency* closing) {
        const Easyconfig& recipe = *m_found[cycle.last()].recipe;
        QStringList names = mapped(cycle, [&](qsizetype i) { return m_found[i].node.module; });
        Problem problem{"cycle",
                        compose("These depend on each other, so none can be built first: %1 → %2.",
                                names.join(" → "), names.first()),
                        locateDeclaration(recipe, closing, m_loader)};
        for (qsizetype i = 0; i + 1 < cycle.size(); ++i) {
            const Found& step = m_found[cycle[i]];
            problem.related.append(
                {locateDeclaration(*step.recipe, step.links[step.linksFollowed].declaration,
                                   m_loader),
                 compose("%1 needs %2.", names[i], names[i + 1])});
        }
        if (closing)
            offer(problem, "Remove " + closing->name,
                  Editor(recipe, m_loader.outline(recipe)).remove(*closing));
        m_closure.problems.append(problem);
    }

    EasyconfigLoader& m_loader;
    std::deque<Found> m_found;
    QHash<QString, qsizetype> m_indexes;
    qsizetype m_rootCount = 0; ///< The roots come first in m_found.
    QStringList m_filters;
    Closure m_closure;
};

} // namespace

Closure Closure::of(const QList<RecipeFile>& roots, EasyconfigLoader& loader,
                    const QHash<QString, QStringList>& filters) {
    return Walk(loader).from(roots, filters);
}

QString idOf(const Match& match, bool external) {
    return external ? "external:" + match.module : match.identity.id();
}

Location locateDeclaration(const Easyconfig& recipe, const Dependency* declaration,
                           EasyconfigLoader& loader) {
    const Outline& outline = loader.outline(recipe);
    return declaration ? outline.locate(*declaration) : outline.locate("toolchain");
}

} // namespace cairn::easybuild
