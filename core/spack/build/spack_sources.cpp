#include "core/spack/build/spack_sources.h"

#include "core/base/json.h"
#include "core/base/text.h"
#include "core/spack/build/downloads.h"

#include <QRegularExpression>
#include <QUrl>

namespace cairn::spack {
namespace {

/// Spack knows a source by its checksum or its commit, and otherwise by `title` and the version.
QStringList mirrorPathsOf(const Source& source, const QString& title, const SolvedNode& node) {
    QStringList paths;
    if (!source.checksums.isEmpty()) {
        const QString digest = source.checksums.first().first().value;
        paths.append(compose("_source-cache/archive/%1/%2", digest.left(2), digest));
    } else {
        paths.append(compose("%1/%2-%3", node.name, title, node.version));
    }
    if (!source.git.url.isEmpty()) {
        const QString commit =
            node.concrete->record["parameters"]["commit"].toString(source.git.revision);
        paths.append(compose("_source-cache/git/%1/%2", QUrl(source.git.url).path(),
                             title == node.name ? commit : source.git.revision));
    }
    return paths;
}

/// The name of a resource's file is made from the resource's own name.
QString titleOfResource(const Source& source) {
    static const QRegularExpression aroundName(R"(^-|(\.tar)?\.[a-zA-Z]\w*$)");
    constexpr qsizetype revisionLength = 20;
    const QString revision = QString(source.git.revision).replace('/', '-').left(revisionLength);
    const QString stem = QString(source.name).remove(aroundName);
    return revision.isEmpty() ? stem : stem.chopped(std::min(revision.size() + 1, stem.size()));
}

} // namespace

SpackSources SpackSources::of(const SolvedNode& node, const QJsonObject& inputs) {
    SpackSources found;
    const auto add = [&](const QJsonValue& download, bool isCode) {
        if (!download.toObject().contains("name"))
            return;
        const Source source = sourceFor(download.toObject(), node);
        if (source.name.contains('/') || source.name.startsWith('.'))
            return; // It cannot be the name of a file, so Spack fetches it.
        found.sources.append(source);
        found.places[source.name] =
            jsonArray(mirrorPathsOf(source, isCode ? node.name : titleOfResource(source), node));
    };
    add(inputs["code"], true);
    for (const char* kind : {"resources", "patches"}) {
        const QJsonArray downloads = inputs[kind].toArray();
        for (const QJsonValue download : downloads)
            add(download, false);
    }
    return found;
}

} // namespace cairn::spack
