// core/spack/edit: the form, completion and hover text for Spack packages and environments. The
// text is the only record of the user's choices: the form is derived from it, and changing an
// option returns text edits. A choice goes into a spec or a `require:`. Only the attributes and the
// tables of directives edit a package.py. Nothing here writes a file.
#pragma once

#include "core/spack/config/environment.h"
#include "core/spack/config/spec_edit.h"
#include "core/spack/solve/site_packages.h"

namespace cairn::spack {

/// The text that holds the user's choices for one package. It is the package's own spec, the spec
/// of the root that depends on the package, or the package's `require:` in a spack.yaml.
class Choices {
public:
    Choices(const Request& request, const RecipeFile& subject, const Package& package,
            SitePackages& sitePackages);

    const QByteArray& text() const { return m_text; }

    /// The spec that holds the choices. It is null for a dependency in a spack.yaml that has no
    /// choices yet.
    const RequestedSpec* requested() const { return m_requested; }

    /// True if the choices are written with a ^, which cannot reach a build tool's dependencies.
    bool usesCaretSyntax() const { return !m_isOwn; }

    /// Returns the text with one option changed. The keys are `spec`, `version`, `compiler`,
    /// `provider.VIRTUAL` and `variant.NAME`. An empty value restores the default.
    Result<QByteArray> with(const QString& key, const QString& value) const;

    /// Returns a copy of these choices that has `text` as its text.
    Choices withText(const QByteArray& text) const;

    /// Returns a copy that reads packages through `sitePackages`, so that another thread can use
    /// it.
    Choices through(SitePackages& sitePackages) const;

    /// True if the constraint comes from the current value of the option `key`.
    bool isSetBy(const UserConstraint& constraint, const QString& key) const;

    Result<Change> changeTo(const QByteArray& text) const;

private:
    QStringList alternativesFor(const QString& key) const;
    Result<QStringList> valuesFor(const QString& name, const QString& value) const;

    RecipeFile m_subject;
    const Package& m_package;
    SitePackages* m_sitePackages;
    const RequestedSpec* m_requested = nullptr;
    QByteArray m_text;
    bool m_isOwn = true;
};

} // namespace cairn::spack
