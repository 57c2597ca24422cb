#include "core/spack/solve/node_record.h"

#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/spack/solve/dag_hash.h"
#include "core/spack/solve/node_flags.h"
#include "core/spack/solve/patches.h"
#include "core/spack/solve/satisfies.h"

#include <QCryptographicHash>
#include <QRegularExpression>

namespace cairn::spack {
namespace {

constexpr int specfileVersion = 5;

QString flagOf(const ConcreteNode& node, const QString& name) {
    const Setting* flag = findBy(node.flags, &Setting::name, name);
    return flag ? flag->values.join(',') : QString();
}

const Release* releaseOf(const ConcreteNode& node) {
    return findBy(node.package->releases, &Release::version, node.attributes.version);
}

/// Returns the `commit` variant. Spack also asks the network for the commit of a tag or a branch.
/// Solving never does that here, so such a node is as Spack makes it without a network.
QString commitOf(const ConcreteNode& node) {
    static const QRegularExpression wholeCommit("^[0-9a-f]{40}$");
    if (const QString asked = flagOf(node, "commit"); !asked.isEmpty())
        return asked;
    if (const QString reference = flagOf(node, gitReferenceKey); !reference.isEmpty())
        return wholeCommit.match(reference).captured();
    const Release* release = releaseOf(node);
    const bool isFetched = !node.externalNode && flagOf(node, "dev_path").isEmpty();
    return release && isFetched ? release->commit : QString();
}

QString sourceIdOf(const ConcreteNode& node) {
    if (!node.package->hasCode)
        return {};
    const Release* release = releaseOf(node);
    if (const QString commit = commitOf(node); !commit.isEmpty() || !release)
        return commit;
    return node.gitVersion.isEmpty() ? release->sourceId : release->commit;
}

QJsonObject externalRecord(const External& external) {
    return {{"path", external.prefix.isEmpty() ? QJsonValue() : external.prefix},
            {"module", external.modules.isEmpty() ? QJsonValue() : jsonArray(external.modules)},
            {"extra_attributes", external.attributes}};
}

class NodeRecorder {
public:
    NodeRecorder(const Solution& solution, qsizetype index, const SitePackages& sitePackages)
        : m_solution(solution),
          m_index(index),
          m_node(solution.nodes[index]),
          m_sitePackages(sitePackages) {}

    QJsonObject record(const CanonicalText& text, const QList<AppliedPatch>& patches) const {
        const QString& version =
            m_node.gitVersion.isEmpty() ? m_node.attributes.version.text() : m_node.gitVersion;
        QJsonObject record{
            {"name", m_node.package->name},
            {"version", version},
            {"arch", m_node.platform.record()},
            {"namespace", nameSpace()},
            {"package_hash", packageHash(text, patches)},
            {"annotations", QJsonObject{{"original_specfile_version", specfileVersion}}}};
        QJsonObject parameters = variants();
        for (const QString& name : flagNames())
            parameters[name] = jsonArray(flags(name));
        if (QStringList sums = mapped(patches, &AppliedPatch::sha256); !sums.isEmpty()) {
            record["patches"] = jsonArray(sums);
            sums.sort();
            parameters["patches"] = jsonArray(sums);
        }
        record["parameters"] = parameters;
        if (m_node.externalNode)
            record["external"] = externalRecord(m_node.externalNode->external);
        if (!m_node.needs.isEmpty())
            record["dependencies"] = dependencies();
        return record;
    }

private:
    QString nameSpace() const {
        for (const PackageRepo& repo : m_sitePackages.loader().repos()) {
            if (!repo.packageIn(m_node.package->file).isEmpty())
                return repo.nameSpace;
        }
        return {};
    }

    QString packageHash(const CanonicalText& text, const QList<AppliedPatch>& patches) const {
        const QByteArray code = text.textFor(
            [&](const Spec& spec) { return satisfies(m_solution, m_index, spec, m_sitePackages); });
        QStringList parts = mapped(patches, [](const AppliedPatch& patch) {
            return compose("%1:%2", patch.sha256, patch.level);
        });
        parts << sourceIdOf(m_node)
              << base32(QCryptographicHash::hash(code, QCryptographicHash::Sha1));
        parts.sort();
        return base32(
            QCryptographicHash::hash(parts.join(QString()).toUtf8(), QCryptographicHash::Sha256));
    }

    /// A variant may be defined several times. The last definition whose condition holds counts.
    const Variant* definitionOf(const QString& name) const {
        const Variant* found = nullptr;
        for (const Variant& variant : m_node.package->variants) {
            if (variant.name == name &&
                (!found || satisfies(m_solution, m_index, variant.when, m_sitePackages)))
                found = &variant;
        }
        return found;
    }

    QJsonValue valueOf(const QString& name, QStringList values) const {
        const Variant* variant = definitionOf(name);
        const bool isSwitch = variant ? variant->isSwitch() : Setting{name, values}.isSwitch();
        if (isSwitch)
            return values.value(0) == u"true";
        values.sort();
        const bool isList = !variant || variant->multi || values.size() != 1;
        return isList ? QJsonValue(jsonArray(values)) : values.first();
    }

    QJsonObject variants() const {
        QJsonObject found;
        for (const auto& [name, values] : m_node.attributes.variants.asKeyValueRange())
            found[name] = valueOf(name, values);
        if (const QString commit = commitOf(m_node); !commit.isEmpty())
            found["commit"] = commit;
        if (const QString path = flagOf(m_node, "dev_path"); !path.isEmpty())
            found["dev_path"] = path;
        // An external's spec is taken as it is written, even where the package has no such variant.
        const QList<Setting> written =
            m_node.externalNode ? m_node.externalNode->external.spec.settings : QList<Setting>();
        for (const Setting& setting : written) {
            if (setting.kind == Setting::Kind::Variant && !found.contains(setting.name))
                found[setting.name] = valueOf(setting.name, setting.values);
        }
        return found;
    }

    /// The `flags` of an external compiler come before the node's own.
    QStringList flags(const QString& name) const {
        if (m_node.externalNode) {
            const Setting* written = m_node.externalNode->external.spec.setting(name);
            return written ? wordsOf(*written) : QStringList();
        }
        QStringList words = flagsOfCompilers(m_solution, m_index, name);
        appendFlags(words, wordsOf({name, {flagOf(m_node, name)}}));
        return words;
    }

    /// Edges are sorted by name. Two edges to one name are sorted by the value of their types.
    QJsonArray dependencies() const {
        QList<ConcreteEdge> needs = m_node.needs;
        std::ranges::stable_sort(needs, {}, [&](const ConcreteEdge& need) {
            return std::tuple(m_solution.nodes[need.to].package->name,
                              need.uses.testFlag(Use::Build), need.uses.testFlag(Use::Run),
                              need.uses.testFlag(Use::Link));
        });
        return jsonArray(needs, [&](const ConcreteEdge& need) {
            QStringList virtuals = need.virtuals;
            virtuals.sort();
            virtuals.removeDuplicates();
            const QJsonObject parameters{{"deptypes", jsonArray(namesOf(need.uses))},
                                         {"virtuals", jsonArray(virtuals)}};
            return QJsonObject{{"name", m_solution.nodes[need.to].package->name},
                               {"hash", m_solution.nodes[need.to].hash},
                               {"parameters", parameters}};
        });
    }

    const Solution& m_solution;
    const qsizetype m_index;
    const ConcreteNode& m_node;
    const SitePackages& m_sitePackages;
};

} // namespace

NodeTexts canonicalTextsOf(const QList<ConcreteNode>& nodes, const SitePackages& sitePackages) {
    const PackageLoader& loader = sitePackages.loader();
    PackageCache& cache = loader.packageCache();
    const auto isNew = [](const ConcreteNode& node) { return !node.prebuilt; };
    return cache.canonicalTexts().of(mapped(filtered(nodes, isNew), &ConcreteNode::package),
                                     cache.reader(), loader.context());
}

Problems assignRecords(Solution& solution, NodeTexts texts, const SitePackages& sitePackages) {
    const QList<QList<AppliedPatch>> patches = appliedPatches(solution, sitePackages);
    Problems problems;
    for (qsizetype i = 0; i < solution.nodes.size(); ++i) {
        ConcreteNode& node = solution.nodes[i];
        if (node.prebuilt) {
            node.record = node.prebuilt->record;
            node.hash = node.prebuilt->hash;
        } else {
            const Result<CanonicalTexts::Shared> text = texts.takeFirst();
            if (!text)
                problems.append(text.error());
            node.record = NodeRecorder(solution, i, sitePackages)
                              .record(text ? **text : CanonicalText({}), patches[i]);
            node.hash = dagHash(node.record);
        }
        node.record["hash"] = node.hash;
    }
    return problems;
}

} // namespace cairn::spack
