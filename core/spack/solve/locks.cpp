#include "core/spack/solve/locks.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/spack/config/lock_file.h"
#include "core/spack/solve/site_packages.h"

namespace cairn::spack {
namespace {

/// Returns the parts of a spec, each with the way to it, in an order that no spelling changes.
QStringList partsOfSpec(const Spec& spec, const QString& path = {}) {
    const QString own = path + spec.name;
    QStringList parts{own + '@' + spec.versions.text() + '/' + spec.hash};
    for (Setting setting : spec.settings) {
        setting.values.sort();
        parts.append(own + ' ' + setting.toText());
    }
    for (const QString& name : spec.virtuals)
        parts.append(own + " for " + name);
    for (const Spec& dependency : spec.dependencies) {
        const QString when = dependency.when ? partsOfSpec(*dependency.when).join(' ') : QString();
        const char* sign = dependency.propagates ? "%%" : dependency.direct ? "%" : "^";
        parts += partsOfSpec(dependency, own + sign + when + ' ');
    }
    parts.sort();
    parts.removeDuplicates();
    return parts;
}

/// LockedChoices tells whether a stack has since chosen against what a lock holds.
class LockedChoices {
public:
    LockedChoices(const Environment::Group& group, const SpackLock& lock, PackageLoader& loader)
        : m_group(group), m_sitePackages(loader, group.site, group.request, {lock.nodes}) {
        const auto nameOf = [](const SharedPrebuilt& node) { return node->name; };
        m_sitePackages.load(mapped(lock.nodes.byHash(), nameOf));
        for (const Setting& preference : group.site["all"].variants) {
            const auto follows = [&](const SharedPrebuilt& node) {
                return !node->isExternal() && node->has(preference);
            };
            if (std::ranges::none_of(lock.nodes.byHash(), follows))
                m_unfollowed.append(preference);
        }
    }

    bool allow(const QString& rootHash) {
        const FixedNode* root = m_sitePackages.fixedNodes().stored(rootHash);
        if (!root)
            return false;
        QMap<QString, QList<const FixedNode*>> nodes;
        gather(*root, root->name, nodes);
        return hasChosenTarget(*root) &&
               std::ranges::all_of(nodes.keys(), [&](const QString& name) {
                   return std::ranges::any_of(
                       nodes[name], [&](const FixedNode* node) { return isAllowed(*node, name); });
               });
    }

    /// Returns the externals below a root that the site and the host no longer have as they were.
    QList<const FixedNode*> changedExternalsOf(const QString& rootHash) {
        const FixedNode& root = *m_sitePackages.fixedNodes().stored(rootHash);
        QMap<QString, QList<const FixedNode*>> nodes;
        gather(root, root.name, nodes);
        QList<const FixedNode*> changed;
        for (const QList<const FixedNode*>& named : std::as_const(nodes))
            changed += filtered(named, [&](const FixedNode* node) {
                return node->externalNode && !m_sitePackages.reusable().isConfigured(*node);
            });
        return changed;
    }

private:
    /// Lists each node under its own name, and under each virtual that it provides.
    static void gather(const FixedNode& node, const QString& name,
                       QMap<QString, QList<const FixedNode*>>& nodes) {
        if (nodes[name].contains(&node))
            return;
        nodes[name].append(&node);
        if (name != node.name)
            return;
        for (const FixedEdge& edge : node.edges) {
            for (const QString& provided : edge.virtuals + QStringList{edge.to->name})
                gather(*edge.to, provided, nodes);
        }
    }

    bool hasChosenTarget(const FixedNode& root) const {
        const Platforms& platforms = m_sitePackages.platforms();
        return m_group.site["all"].targets.size() != 1 || root.externalNode ||
               platforms.targets().contains(root.platform.target);
    }

    bool isAllowed(const FixedNode& node, const QString& name) {
        const auto isMet = [&](const Requirement& rule) { return meets(node, rule); };
        if (name != node.name)
            return std::ranges::all_of(m_sitePackages.requirementsOfVirtual(name), isMet);
        const auto binds = [&](const RequestedSpec& requested) {
            return requested.kind != RequestedSpec::Kind::Wherever ||
                   requested.spec->name != name ||
                   m_sitePackages.fixedNodes().meets(node, *requested.spec, true);
        };
        if (!std::ranges::all_of(m_group.request, binds))
            return false;
        if (node.externalNode)
            return true;
        const Package& package = m_sitePackages.packageOfFixed(name);
        const auto isOpenTo = [&](const Setting& preference) {
            return node.attributes.variants.contains(preference.name) &&
                   m_group.site[name].variants.isEmpty();
        };
        const bool mayBeBuilt =
            !m_sitePackages.unbuildable(name) || m_sitePackages.externals(name).isEmpty();
        return mayBeBuilt && std::ranges::none_of(m_unfollowed, isOpenTo) &&
               std::ranges::all_of(filtered(package.requirements, &Requirement::fromSiteConfig),
                                   isMet);
    }

    bool meets(const FixedNode& node, const Requirement& rule) {
        FixedNodes& fixedNodes = m_sitePackages.fixedNodes();
        const auto holds = [&](const SharedSpec& spec) {
            return fixedNodes.meets(node, *spec, false);
        };
        const auto isMet = [&](const SharedSpec& spec) {
            return fixedNodes.meets(node, *spec, true);
        };
        return rule.policy == Requirement::Policy::Preferably ||
               !std::ranges::all_of(rule.when, holds) || std::ranges::any_of(rule.specs, isMet);
    }

    const Environment::Group& m_group;
    SitePackages m_sitePackages;
    QList<Setting> m_unfollowed; ///< No node of the lock has these variants of `all`.
};

void offerNodes(Offer& offer, const SpackLock& lock) {
    offer.nodes.add(lock.nodes);
    offer.locked.unite({lock.nodes.byHash().keyBegin(), lock.nodes.byHash().keyEnd()});
}

/// The roots need not fit together, since each is complete.
Result<> addRoots(LockedEnvironment& locked, const SpecText& source, const QString& groupName,
                  const PackageLoader& loader) {
    const SpackLock lock = CAIRN_TRY(SpackLock::read(source.file, loader));
    if (const Result<> whole = lock.checkPackages(loader); !whole)
        return failure(whole.error().code, whole.error().message, {source.file.id()});
    Environment& environment = locked.environment;
    Environment::Group group{.name = groupName, .site = environment.site};
    for (const SpackLock::Root& root : lock.roots + lock.includedRoots) {
        const Spec named{lock.nodes.find(root.hash)->name};
        const Spec spec = Spec::parse(root.spec.toUtf8()).value_or(named);
        group.request.append({std::make_shared<const Spec>(spec.name.isEmpty() ? named : spec),
                              RequestedSpec::Kind::Root, source, root.hash});
    }
    environment.request += group.request;
    environment.groups.append(group);
    offerNodes(locked.offer, lock);
    return {};
}

using HeldRoots = QHash<const Spec*, QString>;

/// Returns the hash of each root of the group that the lock holds. The externals of those roots
/// that have changed since are added to `changed`.
HeldRoots heldRoots(const Environment::Group& group, const SpackLock& lock, PackageLoader& loader,
                    QStringList& changed) {
    QHash<QStringList, QString> hashes;
    for (const SpackLock::Root& root : lock.roots) {
        if (const auto spec = Spec::parse(root.spec.toUtf8()); spec && root.group == group.name)
            hashes[partsOfSpec(*spec)] = root.hash;
    }
    if (hashes.isEmpty())
        return {};
    LockedChoices choices(group, lock, loader);
    HeldRoots held;
    for (const RequestedSpec& requested : group.request) {
        // A lock has a toolchain under its name, as the user wrote it.
        const Spec written = Spec::parse(requested.source.text).value_or(Spec());
        const QString hash =
            hashes.value(partsOfSpec(*requested.spec), hashes.value(partsOfSpec(written)));
        if (requested.kind != RequestedSpec::Kind::Root || !choices.allow(hash))
            continue;
        held[requested.spec.get()] = hash;
        changed += mapped(choices.changedExternalsOf(hash), &FixedNode::identity);
    }
    return held;
}

/// Changes each spec both in the whole request and in its group.
template <typename Change>
void changeRequest(Environment& environment, Change change) {
    std::ranges::for_each(environment.request, change);
    for (Environment::Group& group : environment.groups)
        std::ranges::for_each(group.request, change);
}

Problems hintsOfLock(const RecipeFile& file, qsizetype roots, QStringList changedExternals,
                     const RecipeSource& source) {
    const Span whole{0, source.read(file, SpackLock::sizeLimit).value_or("").size()};
    Problems hints{
        {"lock-holds",
         compose("This lock holds %1 of the stack. In a terminal, --fresh solves again.",
                 counted(roots, "root")),
         {file.id()},
         Severity::Hint,
         {{.title = "Solve again", .edits = {{whole, SpackLock::empty()}}, .isCertain = true}}}};
    changedExternals.removeDuplicates();
    for (const QString& external : std::as_const(changedExternals))
        hints.append({"lock-holds",
                      compose("This lock holds the external %1, which has since been changed or "
                              "removed. The graph keeps the old external until you solve again.",
                              external),
                      {file.id()},
                      Severity::Hint,
                      hints.first().fixes});
    return hints;
}

void applyOwnLock(LockedEnvironment& locked, const RecipeFile& file, PackageLoader& loader) {
    const RecipeSource& source = *loader.context().source;
    if (!source.contains(file) || locked.environment.site.ignoresLock)
        return;
    Problems& problems = locked.environment.problems;
    const auto lock = SpackLock::read(file, loader);
    if (!lock)
        return problems.append({lock.error().code, lock.error().message + " So it holds nothing.",
                                lock.error().location, Severity::Warning});
    if (const Result<> whole = lock->checkPackages(loader); !whole)
        problems.append({whole.error().code,
                         whole.error().message + " So it holds no root that needs that package.",
                         {file.id()},
                         Severity::Warning});
    HeldRoots held;
    QStringList changed;
    for (const Environment::Group& group : std::as_const(locked.environment.groups))
        held.insert(heldRoots(group, *lock, loader, changed));
    if (held.isEmpty())
        return;
    changeRequest(locked.environment, [&](RequestedSpec& requested) {
        requested.lockedHash = held.value(requested.spec.get(), requested.lockedHash);
    });
    offerNodes(locked.offer, *lock);
    problems += hintsOfLock(file, held.size(), changed, source);
}

/// Offers the locks of the environments that `concretizer:reuse:from` names.
void offerOtherEnvironments(LockedEnvironment& locked, const PackageLoader& loader) {
    for (const Environment::Group& group : std::as_const(locked.environment.groups)) {
        for (const ReuseSource& source : group.site.reuse.from) {
            if (source.path.isEmpty() || locked.offer.ofEnvironments.contains(source.path))
                continue;
            QSet<QString>& hashes = locked.offer.ofEnvironments[source.path];
            const RecipeFile file = RecipeFile::onDisk(source.path + "/spack.lock");
            const auto lock = SpackLock::read(file, loader);
            if (!lock) {
                locked.environment.problems.append(
                    {lock.error().code,
                     compose("Nothing is reused from %1. %2", file.id(), lock.error().message),
                     source.location, Severity::Warning});
                continue;
            }
            locked.offer.nodes.add(lock->nodes);
            hashes = {lock->nodes.byHash().keyBegin(), lock->nodes.byHash().keyEnd()};
        }
    }
}

void nameByHash(Spec& spec, const QList<PrebuiltIndex>& indexes) {
    for (const PrebuiltIndex& index : indexes) {
        if (spec.name.isEmpty() && !spec.hash.isEmpty() && !index.startingWith(spec.hash).isEmpty())
            spec.name = index.startingWith(spec.hash).first()->name;
    }
    for (Spec& dependency : spec.dependencies)
        nameByHash(dependency, indexes);
}

void nameHashes(Environment& environment, const QList<PrebuiltIndex>& indexes) {
    QHash<const Spec*, SharedSpec> named;
    for (const RequestedSpec& requested : std::as_const(environment.request)) {
        if (std::ranges::none_of(requested.spec->nodes(), &QString::isEmpty, &Spec::name))
            continue;
        Spec spec = *requested.spec;
        nameByHash(spec, indexes);
        named[requested.spec.get()] = std::make_shared<const Spec>(spec);
    }
    changeRequest(environment, [&](RequestedSpec& requested) {
        requested.spec = named.value(requested.spec.get(), requested.spec);
    });
}

} // namespace

LockedEnvironment LockedEnvironment::of(const QList<RecipeFile>& targets, PackageLoader& loader) {
    LockedEnvironment locked{Environment::of(targets, loader)};
    Environment& environment = locked.environment;
    for (const RecipeFile& stack : filtered(targets, isEnvironmentFile)) {
        if (const auto lock = spackLockOf(stack, *loader.context().source))
            applyOwnLock(locked, *lock, loader);
    }
    for (const Environment::IncludedLock& included : std::as_const(environment.includedLocks)) {
        const SpecText source{included.file, included.location};
        if (const Result<> added = addRoots(locked, source, includedGroup, loader); !added)
            environment.problems.append(added.error());
    }
    offerOtherEnvironments(locked, loader);
    nameHashes(environment,
               {loader.context().host.ofEcosystems.get<SpackHost>().prebuilt, locked.offer.nodes});
    return locked;
}

Result<LockedEnvironment> LockedEnvironment::ofLock(const RecipeFile& lock, PackageLoader& loader) {
    const RecipeFile stack = lock.sibling("spack.yaml");
    const bool hasStack = loader.context().source->contains(stack);
    LockedEnvironment locked{
        Environment::of(hasStack ? QList{stack} : QList<RecipeFile>(), loader)};
    locked.environment.request.clear();
    locked.environment.groups.clear();
    locked.environment.entries.clear();
    CAIRN_TRY(addRoots(locked, {lock, {lock.id()}}, "default", loader));
    return locked;
}

} // namespace cairn::spack
