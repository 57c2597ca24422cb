#pragma once

#include "core/easybuild/recipe/easyconfig.h"
#include "core/model/job.h"

namespace cairn::easybuild {

/// An extension or a component, with the files that it names. Its easyblock may need more files.
struct Part {
    QString parameter; ///< Either `exts_list` or `components`.
    qsizetype index;   ///< The position in that list.
    QString name;
    QList<Source> sources;
    QList<Value> patches;
    QList<Value> checksums;
    QList<Value> crates; ///< As entries of `sources`.
};

/// Returns nothing for a bare name, which is a part that comes with the software itself.
std::optional<Part> partAt(const Easyconfig& recipe, const QString& parameter, qsizetype index,
                           const HostFacts& host);

QList<Part> partsOf(const Easyconfig& recipe, const HostFacts& host);

/// The sources of all parts, each with the checksums that its part or `checksums.json` gives it.
QList<Source> sourcesOfParts(const Easyconfig& recipe, const HostFacts& host,
                             const QJsonObject& listedChecksums);

/// The same as Part::patches, at a fraction of the cost of the whole part.
QList<Value> patchesOfPart(const Easyconfig& recipe, const QString& parameter, qsizetype index);

/// The `crates` of a Rust package, as the entries of `sources` that eb makes of them.
QList<Value> cratesOf(const Easyconfig& recipe);

/// Returns only the names of the parts' patches, which costs far less than partsOf().
QStringList patchesOfParts(const Easyconfig& recipe);

} // namespace cairn::easybuild
