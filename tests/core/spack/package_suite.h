#pragma once

#include "core/base/files.h"
#include "tests/support/test.h"

namespace cairn::test {

/// Tests whose folder is a Spack repository of the older kind, with a packages.yaml of its own.
class PackageSuite : public Suite {
protected:
    /// `body` is not indented, and starts on line 3.
    RecipeFile add(const QByteArray& name, const QByteArray& body,
                   const QByteArray& bases = "BundlePackage") const;

    /// `packages` is what stands below `packages:`, and is not indented.
    void configure(const QByteArray& packages) const;

    /// Like add(), for a package that has version 1 and these files as its source. Scripts are
    /// executable. `body` starts on line 5.
    RecipeFile addWithSource(const QByteArray& name, const Files& files, const QByteArray& body,
                             const QByteArray& bases = "Package") const;

    /// Runs a command on this repository, its `sources` and the prefix `apps`.
    Outcome cairn(const QString& words) const;

    Snapshot snapshot() const;
    Resolution check(const RecipeFile& target) const { return snapshot().check({target}); }
    Resolution check(const QString& spec) const { return check(RecipeFile::typed(spec)); }

    /// The nodes in the order of their names, each with its departures from the defaults, as in
    /// "app@1 +gpu, base@8". Or else the first error, and what is related to it.
    static QString summary(const Resolution& resolution);
    QString solve(const QString& spec) const { return summary(check(spec)); }
};

} // namespace cairn::test
