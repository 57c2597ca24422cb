#include "core/spack/build/pinned_environment.h"

#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/spack/solve/site_packages.h"
#include "core/yaml/yaml_edit.h"

namespace cairn::spack {
namespace {

class Pins {
public:
    explicit Pins(const SolvedGraph& graph) : m_graph(graph) {
        for (const SolvedNode& node : graph.nodes)
            m_copies[node.name] += 1;
        for (const SolvedNode& node : graph.nodes) {
            if (const External* external = node.external())
                m_externals[node.name] += entryOf(*external);
            else
                m_required[node.name].append(specOf(node));
            m_permissions[node.name] = node.outcome->sitePackages.site().permissionsOf(node.name);
        }
    }

    QByteArray text() const {
        QByteArray text = "# Every choice is pinned. Cairn wrote this from a resolved stack.\n"
                          "spack:\n  specs:\n";
        for (const qsizetype root : m_graph.roots) {
            const SolvedNode& node = m_graph.nodes[root];
            text += "  - " + yaml::scalar(node.name + ownSpecOf(node)) + '\n';
        }
        const bool isUnified = m_copies.size() == m_graph.nodes.size();
        text += QByteArray("  view: false\n  concretizer:\n    reuse: false\n    unify: ") +
                (isUnified ? "true" : "when_possible") + "\n  packages:\n";
        QStringList names = m_required.keys() + m_externals.keys();
        names.sort();
        names.removeDuplicates();
        for (const QString& name : std::as_const(names))
            text += "    " + yaml::scalar(name) + ":\n" + settingsOf(name) + permissionsOf(name);
        return text;
    }

private:
    static QString ownSpecOf(const SolvedNode& node) {
        return node.external() ? "@=" + node.version : node.choices().join(' ');
    }

    /// A dependency is named only where its own entry leaves a choice. Notes the providers too.
    QString specOf(const SolvedNode& node) {
        QString spec = ownSpecOf(node);
        for (const ConcreteEdge& need : node.concrete->needs) {
            const SolvedNode& other = m_graph.nodes[m_graph.places[node.targetOf(need).hash]];
            const QStringList& virtuals = need.virtuals;
            const QStringList languages = filtered(virtuals, isLanguage);
            if (!languages.isEmpty())
                spec += " %" + languages.join(',') + '=' + other.name + "@=" + other.version;
            else if (m_copies[other.name] > 1)
                spec += " %" + other.name + ownSpecOf(other);
            for (const QString& name : filtered(virtuals, std::not_fn(isLanguage)))
                m_required[name].append(other.name);
        }
        return spec;
    }

    static QByteArray entryOf(const External& external) {
        QByteArray entry = "      - spec: " + yaml::scalar(external.spec.toText()) + '\n';
        if (!external.prefix.isEmpty())
            entry += "        prefix: " + yaml::scalar(external.prefix) + '\n';
        // JSON is YAML too.
        if (!external.modules.isEmpty())
            entry += "        modules: " +
                     QJsonDocument(jsonArray(external.modules)).toJson(QJsonDocument::Compact) +
                     '\n';
        if (!external.attributes.isEmpty())
            entry += "        extra_attributes: " +
                     jsonLine(external.attributes).replace("\":", "\": ") + '\n';
        return entry;
    }

    /// Two colons keep Spack from adding what its own configuration says.
    QByteArray settingsOf(const QString& name) const {
        QStringList specs = m_required.value(name);
        specs.removeDuplicates();
        const QByteArray externals = m_externals.value(name);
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

    QByteArray permissionsOf(const QString& name) const {
        const Access access = m_permissions.value(name);
        QByteArray lines;
        for (const auto& [key, value] :
             {std::pair{"read", access.read}, {"write", access.write}, {"group", access.group}}) {
            if (!value.isEmpty())
                lines += QByteArray("        ") + key + ": " + yaml::scalar(value) + '\n';
        }
        return lines.isEmpty() ? lines : "      permissions:\n" + lines;
    }

    const SolvedGraph& m_graph;
    QHash<QString, Access> m_permissions;
    QHash<QString, int> m_copies;
    QHash<QString, QStringList> m_required; ///< Of packages and of virtuals.
    QHash<QString, QByteArray> m_externals;
};

} // namespace

QByteArray pinnedEnvironment(const SolvedGraph& graph) {
    return Pins(graph).text();
}

} // namespace cairn::spack
