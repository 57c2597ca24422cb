#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/easybuild/check/checks.h"
#include "core/easybuild/recipe/editor.h"
#include "core/easybuild/recipe/parameters.h"
#include "core/easybuild/resolve/alternatives.h"
#include "core/easybuild/resolve/missing.h"

#include <QRegularExpression>
#include <QSet>

namespace cairn::easybuild {
namespace {

/// Collects NAME from each `$EBROOTNAME` in a value, except where the use has a default.
void collectRoots(const Value& value, QStringList& found) {
    static const QRegularExpression use(R"(\$(?|EBROOT(\w+)|\{EBROOT(\w+)\}))");
    if (value.text.contains(u"EBROOT")) {
        for (const QRegularExpressionMatch& match : use.globalMatch(value.text))
            found.append(match.captured(1));
    }
    for (const Value& item : value.items)
        collectRoots(item, found);
}

class RootCheck {
public:
    RootCheck(const Closure& closure, qsizetype node, EasyconfigLoader& loader)
        : m_closure(closure),
          m_node(node),
          m_recipe(*closure.origins[node].recipe),
          m_loader(loader) {}

    Problems run() {
        Problems problems;
        for (const QString& written : m_recipe.written) {
            const QString parameter = parameters::canonical(written);
            QStringList used;
            if (!parameters::isProse(parameter))
                collectRoots(m_recipe.value(parameter), used);
            for (const QString& ending : std::as_const(used)) {
                if (m_accounted.isEmpty())
                    survey();
                if (m_complete && !m_accounted.contains(ending))
                    problems.append(report(parameter, ending));
                m_accounted.insert(ending);
            }
        }
        return problems;
    }

private:
    struct Indirect {
        qsizetype node;
        qsizetype through;
    };

    void survey() {
        account(m_recipe);
        for (const Dependency& dependency : m_recipe.dependencies) {
            m_accounted.insert(variableName(dependency.name.section('/', 0, 0)));
            m_complete = m_complete && !dependency.external; // It may set anything.
        }
        for (const Value& allowed : m_recipe.raw("allow_system_deps").items)
            m_accounted.insert(variableName(allowed.at(0).text));
        const QList<Edge>& edges = m_closure.graph.nodes[m_node].edges;
        for (const bool promised : {true, false}) {
            for (const Edge& edge : edges) {
                if (promised == (edge.kind == Edge::Kind::Toolchain || isCollection(edge.to)))
                    visit(edge.to, edge.to, promised);
            }
        }
    }

    /// True if the node is only a list of dependencies. A recipe that depends on the node is taken
    /// to have asked for those dependencies.
    bool isCollection(qsizetype node) const {
        const Easyconfig* recipe = m_closure.origins[node].recipe;
        return recipe &&
               QStringList{"Bundle", "Toolchain", "ModuleRC"}.contains(recipe->easyblock());
    }

    void account(const Easyconfig& recipe) {
        m_accounted.insert(variableName(recipe.identity.name));
        for (const Value& component : recipe.raw("components").items)
            m_accounted.insert(variableName(recipe.templates.expand(component.at(0).text)));
        for (const char* parameter : {"modextravars", "modextrapaths"}) {
            for (const Value& name : recipe.raw(parameter).keys)
                m_accounted.insert(name.text.section("EBROOT", 1));
        }
    }

    void visit(qsizetype start, qsizetype through, bool promised) {
        for (QList<qsizetype> left{start}; !left.isEmpty();) {
            const qsizetype node = left.takeLast();
            const Easyconfig* recipe = m_closure.origins[node].recipe;
            m_complete = m_complete && recipe;
            if (recipe && (promised || node == start))
                account(*recipe);
            if (!recipe || m_seen.contains(node))
                continue;
            m_seen.insert(node);
            m_indirect.insert(variableName(recipe->identity.name), {node, through});
            for (const Edge& edge : m_closure.graph.nodes[node].edges) {
                if (edge.isForRunning())
                    left.append(edge.to);
            }
        }
    }

    Problem report(const QString& parameter, const QString& ending) {
        const Outline& outline = m_loader.outline(m_recipe);
        const QString variable = "EBROOT" + ending;
        const QList<Span> places = outline.find(parameter, variable);
        const Location place =
            places.isEmpty() ? outline.locate(parameter) : outline.locate(places.first());
        if (!m_indirect.contains(ending)) {
            Problem problem{"unset-root",
                            compose("No dependency sets $%1, so it is empty.", variable), place,
                            Severity::Warning};
            const QStringList known = m_accounted.values() + m_indirect.keys();
            if (const auto meant = nearestWord(ending, known)) {
                problem.message += compose(" Did you mean $EBROOT%1?", *meant);
                offer(problem, "Use $EBROOT" + *meant, mapped(places, [&](Span span) {
                          return TextEdit{span, "EBROOT" + meant->toUtf8()};
                      }));
            }
            return problem;
        }
        const auto [node, through] = m_indirect.value(ending);
        const Identity& provider = m_closure.origins[node].recipe->identity;
        Problem problem{"indirect-root",
                        compose("$%1 is set only because %2 happens to load %3. Make that a "
                                "dependency.",
                                variable, m_closure.graph.nodes[through].name, provider.name),
                        place, Severity::Warning};
        const Dependency wanted =
            retargeted({.parameter = "dependencies"}, provider, m_recipe, m_loader);
        offer(problem, "Add " + provider.toText(), Editor(m_recipe, outline).add(wanted), true);
        return problem;
    }

    const Closure& m_closure;
    qsizetype m_node;
    const Easyconfig& m_recipe;
    EasyconfigLoader& m_loader;
    QSet<QString> m_accounted; ///< The names after EBROOT that are valid or already reported.
    QHash<QString, Indirect> m_indirect;
    QSet<qsizetype> m_seen;
    bool m_complete = true; ///< Every module that the build loads is known.
};

} // namespace

Problems rootVariableProblems(const Closure& closure, qsizetype node, EasyconfigLoader& loader) {
    return RootCheck(closure, node, loader).run();
}

} // namespace cairn::easybuild
