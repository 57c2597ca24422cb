#pragma once

#include "core/spack/config/environment.h"
#include "core/spack/config/spec_edit.h"
#include "core/spack/solve/site_packages.h"

namespace cairn::spack {

/// The text that holds what the user has chosen for one package: its own spec, the spec of the root
/// above it, or its `require:` in a spack.yaml.
class Choices {
public:
    Choices(const Request& request, const RecipeFile& subject, const Package& package,
            SitePackages& sitePackages);

    const QByteArray& text() const { return m_text; }

    /// Null if nothing has been written for a spack.yaml's dependency yet.
    const RequestedSpec* requested() const { return m_requested; }

    /// True if the choices are written with a ^, which cannot reach a build tool's dependencies.
    bool hangOnRoot() const { return !m_isOwn; }

    /// The text with one option changed. The keys are `spec`, `version`, `compiler`,
    /// `provider.VIRTUAL` and `variant.NAME`. An empty value brings the default back.
    Result<QByteArray> with(const QString& key, const QString& value) const;

    /// The same, as if they had this text.
    Choices having(const QByteArray& text) const;

    /// True if the wish is what `key` has been set to.
    bool isAbout(const UserConstraint& constraint, const QString& key) const;

    Result<Change> changeTo(const QByteArray& text) const;

private:
    QStringList rivalsFor(const QString& key) const;
    Result<QStringList> valuesFor(const QString& name, const QString& value) const;

    RecipeFile m_subject;
    const Package& m_package;
    SitePackages& m_sitePackages;
    const RequestedSpec* m_requested = nullptr;
    QByteArray m_text;
    bool m_isOwn = true;
};

} // namespace cairn::spack
