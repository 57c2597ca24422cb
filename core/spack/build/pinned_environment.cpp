#include "core/spack/build/pinned_environment.h"

#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/spack/build/install_settings.h"
#include "core/spack/solve/node_record.h"
#include "core/spack/solve/site_packages.h"
#include "core/yaml/yaml_edit.h"

#include <QRegularExpression>

namespace cairn::spack {
namespace {

/// JSON is YAML too.
QByteArray flowOf(const QJsonObject& object) {
    static const QRegularExpression lineBreak("\n *");
    return QString::fromUtf8(QJsonDocument(object).toJson()).remove(lineBreak).toUtf8();
}

/// The solver's settings without which Spack would refuse a pinned graph.
QJsonObject allowancesOf(const Site& site) {
    QJsonObject allowances;
    if (const ConfigNode& copies = site.settings["concretizer"]["duplicates"]; copies.origin)
        allowances["duplicates"] = copies.toJson();
    if (!site.targetPolicy.isHostCompatible)
        allowances["targets"] = QJsonObject{{"host_compatible", false}};
    return allowances;
}

QByteArray lineOf(const ExternalDependency& dependency) {
    QJsonObject entry;
    if (dependency.spec)
        entry["spec"] = dependency.spec->toText();
    else
        entry["id"] = dependency.id;
    if (dependency.uses)
        entry["deptypes"] = jsonArray(namesOf(dependency.uses));
    if (!dependency.virtuals.isEmpty())
        entry["virtuals"] = dependency.virtuals.join(',');
    return "        - " + flowOf(entry) + '\n';
}

class Pins {
public:
    explicit Pins(const SolvedStack& stack)
        : m_graph(stack.graph), m_environment(stack.environment) {
        for (const SolvedNode& node : m_graph.nodes) {
            m_copies[node.name] += 1;
            for (const ConcreteEdge& need : node.concrete->needs) {
                for (const QString& name : filtered(need.virtuals, std::not_fn(isLanguage)))
                    m_required[name].append(nodeAt(node, need).name);
            }
        }
        for (QStringList& providers : m_required)
            providers.removeDuplicates();
        m_providers = m_required;
        for (const SolvedNode& node : m_graph.nodes) {
            if (const External* external = node.external())
                m_externals[node.name].append(entryOf(*external));
            else
                m_required[node.name].append(specOf(node));
            m_sites[node.name] = &node.outcome->sitePackages.site();
        }
    }

    /// Tells the root from each other node of its package, by what it links and runs at any depth.
    QString specOfRoot(const QString& hash) const {
        const SolvedNode& root = m_graph.nodes[m_graph.places[hash]];
        if (m_copies[root.name] == 1)
            return root.name + ownSpecOf(root);
        if (const External* external = root.external())
            return external->spec.toText();
        QString spec = root.name + specOf(root, Naming::InRoot);
        QList<const SolvedNode*> reached{&root};
        for (qsizetype next = 0; next < reached.size(); ++next) {
            for (const Edge& edge : filtered(reached[next]->edges, &Edge::isForRunning)) {
                const SolvedNode& other = m_graph.nodes[edge.to];
                if (m_copies[other.name] == 1 || reached.contains(&other) || isRuntime(other))
                    continue;
                reached.append(&other);
                spec += " ^" + (other.external() ? other.external()->spec.toText()
                                                 : other.name + specOf(other, Naming::InRoot));
            }
        }
        return spec;
    }

    QByteArray text(const QList<RequestedRoot>& roots, QJsonObject settings) const {
        QByteArray text = "# Every choice is pinned. Cairn wrote this from a resolved stack.\n"
                          "spack:\n  specs:\n" +
                          specsOf(roots);
        const bool isUnified = m_copies.size() == m_graph.nodes.size();
        text += QByteArray("  concretizer:\n    reuse: false\n    unify: ") +
                (isUnified ? "true" : "when_possible") + '\n' +
                blockYaml(allowancesOf(m_environment.site), {}, 4);
        settings.remove("packages");
        if (!settings.contains("view"))
            text += "  view: false\n";
        QStringList secrets;
        text += m_environment.site.toYaml(withoutPasswords(settings, secrets), 2) + "  packages:\n";
        if (const QByteArray ofAll = permissionsOf("all"); !ofAll.isEmpty())
            text += "    all:\n" + ofAll;
        QStringList names = m_required.keys() + m_externals.keys();
        names.sort();
        names.removeDuplicates();
        for (const QString& name : std::as_const(names))
            text += "    " + yaml::scalar(name) + ":\n" + settingsOf(name) + attributesOf(name) +
                    (m_copies.contains(name) ? permissionsOf(name) : "");
        return text;
    }

private:
    /// A root names the rivals that it links or runs after a `^`. If one of them came after a `%`
    /// too, Spack would drop the `^` with all that follows it.
    enum class Naming { InEntry, InRoot };

    const SolvedNode& nodeAt(const SolvedNode& node, const ConcreteEdge& need) const {
        return m_graph.nodes[m_graph.places[node.targetOf(need).hash]];
    }

    /// A compiler's runtime follows from the compiler, and one graph may have several.
    static bool isRuntime(const SolvedNode& node) {
        return node.concrete->package && node.concrete->package->tags.contains(u"runtime");
    }

    QByteArray specsOf(const QList<RequestedRoot>& roots) const {
        QMap<QString, QByteArrayList> lines;
        for (const RequestedRoot& root : roots) {
            const QByteArray line = "  - " + yaml::scalar(root.spec) + '\n';
            if (!lines[root.group].contains(line))
                lines[root.group].append(line);
        }
        QByteArray text = lines.take("default").join();
        for (const auto& [name, specs] : lines.asKeyValueRange()) {
            text += "  - group: " + yaml::scalar(name) + '\n';
            const auto* group = findBy(m_environment.groups, &Environment::Group::name, name);
            const QStringList needs =
                filtered(group ? group->needs : QStringList(), [&](const QString& need) {
                    return findBy(roots, &RequestedRoot::group, need);
                });
            if (!needs.isEmpty())
                text += "    needs: [" + mapped(needs, yaml::scalar).join(", ") + "]\n";
            if (group && !group->isExplicit)
                text += "    explicit: false\n";
            text += "    specs:\n  " + specs.join("  ");
        }
        return text;
    }

    static QString ownSpecOf(const SolvedNode& node) {
        return node.external() ? "@=" + node.version : node.choices().join(' ');
    }

    /// A dependency is named only where the entries of `packages:` leave a choice.
    QString specOf(const SolvedNode& node, Naming naming = Naming::InEntry) const {
        QString spec = ownSpecOf(node);
        const auto hasRivals = [&](const QString& name) { return m_providers[name].size() > 1; };
        for (const ConcreteEdge& need : node.concrete->needs) {
            const SolvedNode& other = nodeAt(node, need);
            const QStringList languages = filtered(need.virtuals, isLanguage);
            const QStringList chosen = filtered(need.virtuals, hasRivals);
            if (!languages.isEmpty())
                spec += " %" + languages.join(',') + '=' + other.name + "@=" + other.version;
            else if (isRuntime(other) || (naming == Naming::InRoot && need.uses != Use::Build &&
                                          m_copies[other.name] > 1))
                continue;
            else if (!chosen.isEmpty())
                spec += " %" + chosen.join(',') + '=' + other.name + ownSpecOf(other);
            else if (m_copies[other.name] > 1)
                spec += " %" + other.name + ownSpecOf(other);
        }
        return spec;
    }

    static QByteArray entryOf(const External& external) {
        QByteArray entry = "      - spec: " + yaml::scalar(external.spec.toText()) + '\n';
        if (!external.prefix.isEmpty())
            entry += "        prefix: " + yaml::scalar(external.prefix) + '\n';
        if (!external.modules.isEmpty())
            entry += "        modules: " +
                     QJsonDocument(jsonArray(external.modules)).toJson(QJsonDocument::Compact) +
                     '\n';
        if (!external.id.isEmpty())
            entry += "        id: " + yaml::scalar(external.id) + '\n';
        if (!external.dependencies.isEmpty())
            entry += "        dependencies:\n" + mapped(external.dependencies, lineOf).join();
        if (!external.attributes.isEmpty())
            entry += "        extra_attributes: " + flowOf(external.attributes) + '\n';
        return entry;
    }

    /// Two colons keep Spack from adding what its own configuration says.
    QByteArray settingsOf(const QString& name) const {
        QStringList specs = m_required.value(name);
        specs.removeDuplicates();
        const QByteArray externals = m_externals.value(name).join();
        if (specs.isEmpty())
            return "      buildable: false\n      externals::\n" + externals;
        const QByteArray allowed =
            specs.size() == 1
                ? yaml::scalar(specs.first())
                : "any_of:\n        - " + mapped(specs, yaml::scalar).join("\n        - ");
        if (!externals.isEmpty())
            return "      externals::\n" + externals;
        return "      require::\n      - " + allowed + '\n' +
               (m_copies.contains(name) ? "      buildable: true\n      externals:: []\n" : "");
    }

    const Site& siteOf(const QString& name) const {
        return *m_sites.value(name, &m_environment.site);
    }

    QByteArray attributesOf(const QString& name) const {
        QStringList secrets;
        const QJsonObject attributes =
            attributesWithoutPasswords(siteOf(name)[name].attributes, secrets);
        return attributes.isEmpty() ? QByteArray()
                                    : "      package_attributes: " + flowOf(attributes) + '\n';
    }

    QByteArray permissionsOf(const QString& name) const {
        const Access access = siteOf(name).permissionsOf(name);
        QByteArray lines;
        for (const auto& [key, value] :
             {std::pair{"read", access.read}, {"write", access.write}, {"group", access.group}}) {
            if (!value.isEmpty())
                lines += QByteArray("        ") + key + ": " + yaml::scalar(value) + '\n';
        }
        return lines.isEmpty() ? lines : "      permissions:\n" + lines;
    }

    const SolvedGraph& m_graph;
    const Environment& m_environment;
    QHash<QString, const Site*> m_sites;
    QHash<QString, int> m_copies;
    QHash<QString, QStringList> m_required; ///< Of packages and of virtuals.
    QHash<QString, QStringList> m_providers;
    QHash<QString, QByteArrayList> m_externals;
};

} // namespace

QByteArray pinnedEnvironment(const SolvedStack& stack) {
    const Pins pins(stack);
    QList<RequestedRoot> roots = stack.graph.requested;
    for (RequestedRoot& root : roots)
        root.spec = pins.specOfRoot(root.hash);
    return pins.text(roots, stack.environment.site.installSettings());
}

QByteArray lockedEnvironment(const SolvedStack& stack, const QJsonObject& settings) {
    return Pins(stack).text(stack.graph.requested, settings);
}

} // namespace cairn::spack
