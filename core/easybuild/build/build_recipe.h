#pragma once

#include "core/easybuild/recipe/easyconfig_loader.h"

#include <QSet>

namespace cairn::easybuild {

/// An easyconfig as a build sees it: with the build's own templates, and with a note of which
/// parameters have been used. That is how a parameter that nothing honours is left to eb,
/// and never ignored.
class BuildRecipe {
public:
    BuildRecipe(const Easyconfig& recipe, const HostSettings& host, SiteEasyBuild site,
                EasyconfigLoader& loader);

    const Easyconfig& easyconfig() const { return m_recipe; }
    const Identity& identity() const { return m_recipe.identity; }
    const Context& context() const { return m_loader.context(); }
    const HostSettings& host() const { return m_host; }

    const SiteEasyBuild& site() const { return m_site; }
    EasyconfigLoader& loader() const { return m_loader; }
    const QString& installFolder() const { return m_installFolder; }
    const QString& scratchFolder() const { return m_scratchFolder; }
    const QString& buildFolder() const { return m_buildFolder; }
    int cores() const { return m_cores; }

    /// Where the tree keeps a copy of each recipe that was installed.
    QString archiveRoot() const;

    /// Directly. One that the site filters out does not count.
    bool dependsOn(const QString& software) const;

    /// A list whose entries may depend on the architecture, and may be tuples of alternatives.
    QList<QStringList> choices(const Value& list) const;

    /// The host's, or else the recipe's.
    QStringList cudaCapabilities();

    /// Gives `%(start_dir)s` a value. It is known only once the sources are unpacked, so this is a
    /// mark that steps.sh replaces, and is of no use outside the script.
    void enterScript() { m_templates.set("start_dir", "@START_DIR@"); }

    /// Each of these expands the parameter, and marks it as honoured.
    Value take(const QString& parameter);
    bool flag(const QString& parameter);
    QString text(const QString& parameter, const QString& fallback = {});
    QStringList texts(const QString& parameter);

    /// A template that has no value stays as it is.
    QString expand(const QString& text) const { return m_templates.expand(text); }

    /// Marks parameters that have no effect on this kind of build in EasyBuild either.
    void pass(const QStringList& parameters);

    /// Refuses a name that could not be one word of a command and one component of a path.
    void requirePlainName(const QString& parameter, const QString& name);
    /// With the code "unsupported", the message is a reason to have eb build the recipe.
    void refuse(const QString& parameter, const QString& message,
                const QString& code = "unsupported", const QList<Fix>& fixes = {});

    /// The parameter needs the host's CUDA compute capabilities, and those are not set.
    void refuseForCapabilities(const QString& parameter);
    void refuseWhatIsLeft();

    /// A place costs a second pass over the recipe, so a refusal gets its place only from locate().
    struct Refusal {
        QString parameter; ///< Empty if the refusal is about the whole recipe.
        Problem problem;

        bool operator==(const Refusal&) const = default;
    };
    Problem locate(const Refusal& refusal) const;
    Problems refusals() const;

    /// The first refusal that is a reason to have eb build the recipe.
    std::optional<Refusal> firstUnsupported() const;

private:
    void setCudaTemplates();
    void requireResolved(const QString& parameter, const Value& value);

    const Easyconfig& m_recipe;
    const HostSettings& m_host;
    SiteEasyBuild m_site;
    EasyconfigLoader& m_loader;
    Templates m_templates;
    QString m_installFolder;
    QString m_scratchFolder;
    QString m_buildFolder;
    int m_cores;
    QSet<QString> m_taken;
    QList<Refusal> m_refusals;
};

} // namespace cairn::easybuild
