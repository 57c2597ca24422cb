#include "core/easybuild/easybuild.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/easybuild/analysis.h"
#include "core/easybuild/author/authoring.h"
#include "core/easybuild/author/derivation.h"
#include "core/easybuild/author/releases.h"
#include "core/easybuild/author/upgrade.h"
#include "core/easybuild/build/obstacles.h"
#include "core/easybuild/edit/completion.h"
#include "core/easybuild/edit/form.h"
#include "core/easybuild/edit/hover.h"
#include "core/easybuild/edit/stack_form.h"
#include "core/easybuild/edit/stack_options.h"
#include "core/easybuild/edit/summary.h"
#include "core/easybuild/recipe/sources.h"
#include "core/easybuild/resolve/easystack.h"
#include "core/easybuild/resolve/generation_names.h"
#include "core/easybuild/site/probe.h"
#include "core/easybuild/site/settings.h"
#include "core/model/authoring.h"

#include <QFileInfo>

namespace cairn::easybuild {
namespace {

class Easyconfigs final : public RecipeFormat {
public:
    explicit Easyconfigs(std::shared_ptr<Reader> reader) : m_reader(std::move(reader)) {}

    bool isRecipe(const RecipeFile& file) const override { return file.path.endsWith(u".eb"); }

    QList<RecipeFile> recipesIn(const std::shared_ptr<const Listing>& repository,
                                const Context& /*context*/) const override {
        return filtered(repository->filesStartingWith({}),
                        [&](const RecipeFile& file) { return isRecipe(file); });
    }

    QString folderAround(const RecipeFile& file) const override {
        return QFileInfo(file.id()).path();
    }

    Result<std::optional<RecipeFile>> find(const QString& target,
                                           const Context& context) const override {
        return findRecipe(target, {*m_reader, context});
    }

    QStringList targetNames(const Context& context) const override {
        const auto isTarget = [&](const RecipeFile& f) { return isRecipe(f) && !isArchived(f); };
        return mapped(filtered(context.source->filesStartingWith({}), isTarget), &RecipeFile::name);
    }

    QList<Result<Recipe>> read(const QList<RecipeFile>& files, Detail detail,
                               const Context& context) const override {
        EasyconfigLoader loader(*m_reader, context);
        return mapped(loader.load(files),
                      [&](const Easyconfig* recipe) { return describe(*recipe, detail, loader); });
    }

    QList<Result<QJsonObject>> dump(const QList<RecipeFile>& files,
                                    const Context& context) const override {
        EasyconfigLoader loader(*m_reader, context);
        return mapped(loader.load(files),
                      [&](const Easyconfig* recipe) { return dumpOf(*recipe, loader); });
    }

    QMap<QString, RecipeFile> companionsOf(const RecipeFile& recipe,
                                           const Context& context) const override {
        return patchFilesOf(EasyconfigLoader(*m_reader, context).load(recipe), *context.source);
    }

    QList<Draft> additionsFor(const RecipeFile& destination, const RecipeFile& recipe,
                              const Context& context) const override {
        EasyconfigLoader loader(*m_reader, context);
        return checksumListFor(destination, loader.load(recipe), *context.source);
    }

    QHash<QString, QString> generationsOf(const QStringList& toolchains,
                                          const Context& context) const override {
        EasyconfigLoader loader(*m_reader, context);
        return generationNames(toolchains, loader);
    }

private:
    std::shared_ptr<Reader> m_reader;
};

class Easystacks final : public StackFormat {
public:
    explicit Easystacks(std::shared_ptr<Reader> reader) : m_reader(std::move(reader)) {}

    bool isStack(const RecipeFile& file, const RecipeSource& /*source*/) const override {
        return isEasystack(file);
    }

    QByteArray empty() const override { return "easyconfigs:\n"; }
    QString pathFor(const QString& name) const override { return name + ".yaml"; }

    StackContents read(const RecipeFile& stack, const Context& context) const override {
        return readEasystack(stack, {*m_reader, context});
    }

    Result<TextEdits> add(const RecipeFile& stack, const RecipeFile& recipe,
                          const Context& context) const override {
        return addEntryTo(stack, recipe, {*m_reader, context});
    }

    Result<TextEdits> remove(const RecipeFile& stack, qsizetype entry,
                             const Context& context) const override {
        return removeFromEasystack(stack, entry, {*m_reader, context});
    }

private:
    std::shared_ptr<Reader> m_reader;
};

class EasyconfigEditing final : public EditorSupport {
public:
    explicit EasyconfigEditing(std::shared_ptr<Reader> reader) : m_reader(std::move(reader)) {}

    QString syntaxOf(const RecipeFile& file) const override {
        return isEasystack(file) ? "YAML" : "Easyconfig";
    }

    QList<Completion> complete(const Cursor& cursor, const Context& context) const override {
        EasyconfigLoader loader(*m_reader, context);
        return isEasystack(cursor.file) ? completeStack(cursor, loader)
                                        : completeRecipe(cursor, loader);
    }

    HoverInfo hover(const Cursor& cursor, const Context& context) const override {
        EasyconfigLoader loader(*m_reader, context);
        return isEasystack(cursor.file) ? hoverInStack(cursor, loader)
                                        : hoverInRecipe(cursor, loader);
    }

    Result<Change> edit(const Selection& selection, const QString& key, const QString& value,
                        const Context& context) const override {
        EasyconfigLoader loader(*m_reader, context);
        if (isEasystack(selection.recipe) || (isEasystack(selection.subject) && isKeyOfStack(key)))
            return editStack(selection, key, value, loader);
        return Change{selection.recipe,
                      CAIRN_TRY(editOption(loader.load(selection.recipe), key, value, loader))};
    }

private:
    std::shared_ptr<Reader> m_reader;
};

class EasyconfigResolver final : public Resolver {
public:
    explicit EasyconfigResolver(std::shared_ptr<Reader> reader) : m_reader(std::move(reader)) {}

    Result<> probe(const HostProbe& host, HostSettings& settings, HostFacts& facts) const override {
        const SiteEasyBuild site = CAIRN_TRY(askAboutEb(host, m_reader->cache(), settings));
        site.fillIn(settings);
        facts.ofEcosystems.set(site);
        return {};
    }

    SharedAnalysis analyse(const QList<RecipeFile>& targets,
                           const Context& context) const override {
        ++m_solves;
        return easybuild::analyse(targets, context, m_reader, m_recent);
    }

    qsizetype solves() const override { return m_solves; }

private:
    std::shared_ptr<Reader> m_reader;
    std::shared_ptr<RecentEasyconfigs> m_recent = std::make_shared<RecentEasyconfigs>();
    mutable std::atomic<qsizetype> m_solves = 0;
};

} // namespace

Variables describeEbSettings(const SiteEasyBuild& site) {
    Variables lines;
    const EbSettings settings = site.all();
    for (const auto& [name, value] : settings.asKeyValueRange())
        lines.append(
            {"eb " + name, compose("%1 (%2)", value, nameOf(supportOf(name, value, site)))});
    return lines;
}

Problems faultsOfEb(const SiteEasyBuild& site, const HostSettings& host) {
    if (!site.present && site.fault.isEmpty())
        return {};
    Problems faults = obstaclesToEb(site, host);
    for (Problem& fault : faults)
        fault.severity = Severity::Warning; // Cairn's own builds do not need eb.
    return faults;
}

std::optional<QString> flatModuleOf(const QString& software, const QString& fileName) {
    if (!fileName.startsWith(software + '-') || !fileName.endsWith(u".eb"))
        return std::nullopt;
    return software + '/' + fileName.chopped(3).mid(software.size() + 1);
}

Ecosystem makeEcosystem(const std::shared_ptr<Reader>& reader) {
    return {.title = "EasyBuild",
            .recipes = std::make_shared<Easyconfigs>(reader),
            .stacks = std::make_shared<Easystacks>(reader),
            .editor = std::make_shared<EasyconfigEditing>(reader),
            .resolver = std::make_shared<EasyconfigResolver>(reader),
            .authoring = makeAuthoring(*reader),
            .upgrading = makeUpgrading(*reader),
            .releases = makeReleases(reader),
            .toolchains = makeToolchainAuthoring(*reader)};
}

} // namespace cairn::easybuild
