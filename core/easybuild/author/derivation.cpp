#include "core/easybuild/author/derivation.h"

#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/easybuild/author/suffixes.h"
#include "core/easybuild/recipe/parts.h"
#include "core/easybuild/recipe/sources.h"

#include <ranges>

namespace cairn::easybuild {
namespace {

/// The choice of dependencies for one recipe that is being rewritten.
class DependencyChoice {
public:
    DependencyChoice(const Easyconfig& original, Rewriting& text, const Derivation& derivation,
                     EasyconfigLoader& loader, const Derivation::Chooser& choose)
        : m_original(original),
          m_text(text),
          m_derivation(derivation),
          m_loader(loader),
          m_choose(choose) {}

    /// Sets the versions, and returns the dependencies with their suffixes and toolchains too.
    QList<Dependency> make() {
        const QList<Dependency> written = chooseWritten();
        m_text.setVersions(written);
        QList<Dependency> all;
        for (const Dependency& dependency : movable()) {
            const Dependency* chosen = sameDeclarationIn(written, dependency);
            const bool hasFollowed =
                !chosen || (chosen->version != dependency.version && hasChanged(dependency));
            if (const auto now = hasFollowed ? replacementOf(dependency, dependency.version)
                                             : std::optional(*chosen))
                all.append(*now);
        }
        return all;
    }

private:
    QList<Dependency> movable() const {
        return filtered(m_text.recipe().dependencies, [](const Dependency& dependency) {
            return !dependency.external && !dependency.alternative && !dependency.addedByHook;
        });
    }

    bool hasChanged(const Dependency& dependency) const {
        const Dependency* before = sameDeclarationIn(m_original.dependencies, dependency);
        return before && before->version != dependency.version;
    }

    /// Of the dependencies that share a variable, the first that changes sets it.
    QList<Dependency> chooseWritten() {
        QList<Dependency> chosen;
        QList<const Expression*> changed;
        for (const Dependency& dependency : movable()) {
            const Expression* literal = m_text.literalOf(dependency);
            if (hasChanged(dependency) || m_text.isVersionImplied(dependency) ||
                changed.contains(literal))
                continue;
            const auto now = replacementOf(dependency, {});
            if (now)
                chosen.append(*now);
            if (now && literal && now->version != dependency.version)
                changed.append(literal);
        }
        return chosen;
    }

    /// Returns nothing if no recipe stands for the dependency, so that its text is left alone.
    std::optional<Dependency> replacementOf(Dependency dependency, const QString& version) {
        const Dependency* before = sameDeclarationIn(m_original.dependencies, dependency);
        const Identity old = before ? m_loader.match(m_original, *before).identity
                                    : m_loader.match(m_text.recipe(), dependency).identity;
        const Toolchain user = m_text.recipe().identity.toolchain;
        const bool system = dependency.toolchain ? old.toolchain.isSystem() : user.isSystem();
        const Identity now = m_choose({old, system, user, version});
        if (!m_derivation.fileOf(now))
            return std::nullopt;
        // A suffix may be written as part of the version, and then stays there.
        if (dependency.version + dependency.suffix != now.prefix + now.version + now.suffix) {
            dependency.version = now.prefix + now.version;
            dependency.suffix = now.suffix;
        }
        // A site may have eb look under the system toolchain too, as it has for the old dependency.
        const bool isFoundAnyway =
            m_derivation.drafted()->hierarchy(user).contains(now.toolchain) ||
            (now.toolchain.isSystem() && old.toolchain.isSystem() &&
             !m_original.identity.toolchain.isSystem());
        if (dependency.toolchain || !isFoundAnyway)
            dependency.toolchain = now.toolchain;
        return dependency;
    }

    const Easyconfig& m_original;
    Rewriting& m_text;
    const Derivation& m_derivation;
    EasyconfigLoader& m_loader;
    const Derivation::Chooser& m_choose;
};

QStringList dependenciesNewTo(const Easyconfig& original, const Easyconfig& now) {
    const auto toText = [](const Dependency& one) { return one.name + ' ' + one.version; };
    const QStringList before = mapped(original.dependencies, toText);
    QStringList news = filtered(mapped(now.dependencies, toText),
                                [&](const QString& one) { return !before.contains(one); });
    if (const Toolchain& toolchain = now.identity.toolchain;
        toolchain != original.identity.toolchain)
        news.prepend(toolchain.toString());
    return news;
}

QStringList patchNamesOf(const Easyconfig& recipe) {
    return mapped(patchesOf(recipe), patchName) + patchesOfParts(recipe);
}

} // namespace

RecipeFile destinationFile(const RecipeDestination& destination, const Identity& identity) {
    return destination.place(letterFolder(identity.name), identity.fileName());
}

Derivation::Derivation(RecipeDestination destination, EasyconfigLoader& loader)
    : m_destination(std::move(destination)),
      m_loader(loader),
      m_drafted(std::make_shared<EasyconfigLoader>(loader)) {}

Derived Derivation::rewrite(const Easyconfig& original, const Toolchain& toolchain,
                            const QString& version, const Chooser& choose) {
    const std::shared_ptr<EasyconfigLoader> start = m_drafted;
    Rewriting text(original.file, *start);
    const Identity& old = original.identity;
    if (toolchain != old.toolchain || version != old.version)
        text.setIdentity({.name = old.name, .version = version, .toolchain = toolchain});
    const QList<Dependency> wanted =
        DependencyChoice(original, text, *this, m_loader, choose).make();

    QString suffix = withoutUnresolvedParts(text.recipe().identity.suffix);
    if (hasVersionIn(suffix)) {
        Easyconfig now = text.recipe();
        now.dependencies = filtered(now.dependencies, &Dependency::external) + wanted;
        suffix = suffixAfter(suffix, versionsLoadedBy(original, m_loader),
                             versionsLoadedBy(now, *m_drafted));
    }
    text.setSuffix(suffix);
    text.setDependencies(wanted);

    Identity identity = text.recipe().identity;
    // If either had to be left to the user, the file has the name that it will need.
    identity.toolchain = toolchain;
    identity.suffix = suffix;
    return {&original, identity, text.result(), dependenciesNewTo(original, text.recipe())};
}

void Derivation::add(const Derived& derived) {
    const Identity& identity = derived.identity;
    if (m_files.contains(identity.id()))
        return;
    const Easyconfig& original = *derived.original;
    const RecipeFile file = destinationFile(m_destination, identity);
    m_added[identity.name].append(identity);
    m_files.insert(identity.id(), file);
    addDraft({file, derived.text.bytes, original.file});
    const QStringList needed = patchNamesOf(m_drafted->load(file));
    for (const Draft& patch : patchesFor(file, original, *m_drafted)) {
        if (needed.contains(patch.file.name()))
            addDraft(patch);
    }
    for (const Draft& list : checksumListFor(file, original, *m_drafted->context().source))
        addDraft(list);
    if (identity.version != original.identity.version)
        addRenamedPatches(file, original);
    proposal.problems += derived.text.problemsIn(file);
    if (!derived.newDependencies.isEmpty() && identity != original.identity)
        proposal.problems.append(
            {"untried-recipe",
             compose("It is derived from %1, and has never been built with %2.",
                     original.file.name(), derived.newDependencies.join(", ")),
             {file.id()},
             Severity::Hint});
}

void Derivation::addInPlace(const Derived& derived) {
    const RecipeFile& file = derived.original->file;
    m_files.insert(derived.identity.id(), file);
    addDraft({file, derived.text.bytes, file});
    proposal.problems += derived.text.problemsIn(file);
}

void Derivation::addDraft(const Draft& draft) {
    proposal.add(draft);
    m_drafted = std::make_shared<EasyconfigLoader>(m_drafted->withDraft(draft.file, draft.bytes));
}

/// A patch whose name has `%(version)s` in it needs a copy under its new name.
void Derivation::addRenamedPatches(const RecipeFile& file, const Easyconfig& original) {
    const std::shared_ptr<EasyconfigLoader> loader = m_drafted;
    const Easyconfig& now = loader->load(file);
    const RecipeSource& source = *loader->context().source;
    const QStringList before = patchNamesOf(original);
    const QStringList after = patchNamesOf(now);
    for (const auto& [oldName, newName] : std::views::zip(before, after)) {
        const auto patch = findPatch(original, oldName, source);
        if (!patch || newName.contains('/') || findPatch(now, newName, source))
            continue;
        if (const auto bytes = source.read(*patch, maxPatchSize))
            addDraft({file.sibling(newName), *bytes, patch});
    }
}

std::optional<RecipeFile> Derivation::fileOf(const Identity& identity) const {
    const auto added = m_files.find(identity.id());
    return added == m_files.end() ? m_loader.find(identity) : *added;
}

bool Derivation::isInDestination(const RecipeFile& file) const {
    return file.isOnDisk() && file.root == m_destination.folder;
}

Problem staleChecksums(const RecipeFile& file, const QString& reason) {
    return {"left-to-do",
            compose("Its checksums are those of another version. Update them, and look at its "
                    "patches. %1",
                    reason)
                .trimmed(),
            {file.id()},
            Severity::Warning,
            {{.title = "Update the checksums…",
              .action = ChecksumUpdate{file.id()},
              .command = "cairn checksums " + shellQuoted(file.id())}}};
}

QList<Draft> patchesFor(const RecipeFile& copy, const Easyconfig& recipe,
                        const EasyconfigLoader& loader) {
    if (!recipe.file.isOnDisk() || recipe.file.path.contains('/'))
        return {};
    const RecipeSource& source = *loader.context().source;
    const QStringList names = patchNamesOf(recipe);
    QList<Draft> drafts;
    for (const QString& name : names) {
        const RecipeFile from = recipe.file.sibling(name);
        const RecipeFile to = copy.sibling(name);
        if (const auto bytes = source.read(from);
            bytes && !name.contains('/') && !source.contains(to))
            drafts.append({to, *bytes, from});
    }
    return drafts;
}

QList<Draft> checksumListFor(const RecipeFile& copy, const Easyconfig& recipe,
                             const RecipeSource& source) {
    const RecipeFile list = copy.sibling(listOfChecksums);
    const bool exists = source.contains(list);
    const QJsonDocument present = QJsonDocument::fromJson(source.read(list).value_or("{}"));
    const QJsonObject listed = listedChecksumsOf(recipe, source).value_or(QJsonObject());
    QJsonObject merged = present.object();
    for (const QString& name : listed.keys()) {
        if (!merged.contains(name))
            merged[name] = listed[name];
    }
    if (!present.isObject() || merged == present.object())
        return {};
    return {{list, QJsonDocument(merged).toJson(), exists ? std::optional(list) : std::nullopt}};
}

} // namespace cairn::easybuild
