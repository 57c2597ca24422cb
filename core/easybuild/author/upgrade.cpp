#include "core/easybuild/author/upgrade.h"

#include "core/base/lists.h"
#include "core/easybuild/author/propagation.h"
#include "core/easybuild/author/suffixes.h"
#include "core/easybuild/recipe/version.h"

namespace cairn::easybuild {
namespace {

class EasyconfigUpgrading final : public Upgrading {
public:
    explicit EasyconfigUpgrading(Reader& reader) : m_reader(reader) {}

    QHash<QString, QStringList> versionsOf(const QStringList& software,
                                           const RecipeFile& /*target*/,
                                           const Context& context) const override {
        EasyconfigLoader loader(m_reader, context);
        QHash<QString, QStringList> versions;
        for (const QString& name : software) {
            if (ToolchainKind::named(name))
                continue;
            versions[name] = mapped(loader.recipesOf(name), [](const Easyconfig* recipe) {
                return recipe->identity.version;
            });
            versions[name].removeDuplicates();
        }
        return versions;
    }

    QStringList newerVersions(const QString& software, const QStringList& inUse,
                              const RecipeFile& target, const Context& context) const override {
        const QString newest = std::ranges::max(
            inUse, [](const QString& a, const QString& b) { return compareVersions(a, b) < 0; });
        return filtered(versionsOf({software}, target, context).value(software),
                        [&](const QString& version) {
                            return isSameLine(software, version, newest) &&
                                   compareVersions(version, newest) >= 0;
                        });
    }

    Result<Proposal> upgrade(const Upgrade& upgrade, const Context& context) const override {
        EasyconfigLoader loader(m_reader, context);
        return propagate(upgrade, loader);
    }

private:
    Reader& m_reader;
};

} // namespace

std::unique_ptr<const Upgrading> makeUpgrading(Reader& reader) {
    return std::make_unique<EasyconfigUpgrading>(reader);
}

} // namespace cairn::easybuild
