#include "core/spack/solve/solution.h"

#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/spack/solve/recipe_digest.h"

#include <QCryptographicHash>

namespace cairn::spack {
namespace {

QString base32(const QByteArray& bytes) {
    constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyz234567";
    QString text;
    for (const char byte : bytes)
        text += QLatin1Char(letters[uchar(byte) % letters.size()]);
    return text;
}

QString hashOf(const ConcreteNode& node, const QList<ConcreteNode>& nodes,
               const SitePackages& sitePackages) {
    const Platform& platform = sitePackages.platform();
    QStringList lines{node.package->name, node.attributes.version.text(), platform.os,
                      platform.target, node.recipe};
    if (const External* tool =
            node.externalNode ? &node.externalNode->external : sitePackages.hostCompiler())
        lines << tool->spec.toText() << tool->prefix << tool->modules << jsonLine(tool->attributes);
    for (const auto& [name, values] : node.attributes.variants.asKeyValueRange())
        lines.append(name + '=' + values.join(','));
    lines += mapped(node.flags, &Setting::toText);
    for (const ConcreteEdge& need : node.needs) {
        if (nodes[need.to].package->name != replacedPackage)
            lines.append(nodes[need.to].hash + ' ' + QString::number(need.uses.toInt()));
    }
    return base32(QCryptographicHash::hash(lines.join('\n').toUtf8(), QCryptographicHash::Sha256));
}

void addFlags(Solution& solution, const QString& package, const Setting& flags) {
    for (qsizetype i = 0; i < solution.nodes.size(); ++i) {
        if (solution.nodes[i].package->name != package)
            continue;
        const auto below = flags.propagates ? solution.withinReach(i) : QList<qsizetype>();
        for (const qsizetype to : below + QList{i}) {
            ConcreteNode& node = solution.nodes[to];
            if (!node.externalNode && !findBy(node.flags, &Setting::name, flags.name))
                node.flags.append({flags.name, flags.values, flags.kind});
        }
    }
}

void addGitReference(Solution& solution, const QString& package, const Versions& versions) {
    if (const QString reference = versions.gitReference(); !reference.isEmpty())
        addFlags(solution, package, {gitReferenceKey, {reference}, Setting::Kind::Source});
}

/// A reference may also come from `require:` in the configuration, or from a dependent's recipe.
void addRequiredReferences(Solution& solution, const Site& site) {
    const QList<ConcreteNode> nodes = solution.nodes;
    for (const ConcreteNode& node : nodes) {
        const QString& name = node.package->name;
        for (const Requirement& rule : site[name].required.value_or(QList<Requirement>())) {
            for (const SharedSpec& spec : rule.specs) {
                if (spec->versions.contains(node.attributes.version))
                    addGitReference(solution, name, spec->versions);
            }
        }
        for (const ConcreteEdge& need : node.needs) {
            if (need.line)
                addGitReference(solution, nodes[need.to].package->name, need.line->spec->versions);
        }
    }
}

} // namespace

QString ConcreteNode::departures() const {
    Spec changed;
    const NodeAttributes usual =
        NodeAttributes::completed(*package, attributes.version, {}, platform);
    for (const auto& [name, values] : attributes.variants.asKeyValueRange()) {
        const Variant* variant = package->variant(name);
        QStringList defaults = usual.variants.value(name, variant ? variant->defaults : values);
        defaults.sort();
        if (values != defaults)
            changed.settings.append({name, values});
    }
    changed.settings += flags;
    return changed.toText();
}

QList<qsizetype> Solution::withinReach(qsizetype node) const {
    QList<qsizetype> found{node};
    QSet<qsizetype> seen{node};
    for (qsizetype next = 0; next != found.size();) {
        for (const ConcreteEdge& need : nodes[found[next++]].needs) {
            if (need.uses.testAnyFlags(Use::Link | Use::Run) && !seen.contains(need.to))
                seen.insert(found.emplace_back(need.to));
        }
    }
    found.removeFirst();
    return found + filtered(mapped(nodes[node].needs, &ConcreteEdge::to),
                            [&](qsizetype direct) { return !seen.contains(direct); });
}

void Solution::computeHashes(const Request& request, const SitePackages& sitePackages) {
    for (const UserConstraint& constraint : constraintsOf(request)) {
        const Setting* setting = constraint.setting;
        if (setting && (setting->kind == Setting::Kind::Flags || setting->name == u"commit" ||
                        setting->name == u"dev_path"))
            addFlags(*this, constraint.node->name, *setting);
        addGitReference(*this, constraint.node->name, constraint.node->versions);
    }
    addRequiredReferences(*this, sitePackages.site());
    const QStringList recipes = recipeDigests(nodes, sitePackages);
    for (qsizetype i = 0; i < nodes.size(); ++i) {
        nodes[i].recipe = nodes[i].externalNode ? QString() : recipes[i];
        nodes[i].hash = hashOf(nodes[i], nodes, sitePackages);
    }
}

} // namespace cairn::spack
