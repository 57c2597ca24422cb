#include "core/spack/build/downloads.h"

#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/text.h"

#include <QRegularExpression>
#include <QUrl>

namespace cairn::spack {
namespace {

QStringList placesInMirror(const Source& source, const QString& package) {
    static const QRegularExpression ending(R"((\.tar)?\.[a-z]\w*$)");
    QStringList places{package + '/' + source.name};
    if (!source.git.url.isEmpty()) {
        const QString repository = QUrl(source.git.url).path();
        places.prepend(compose("_source-cache/git%1/%2.tar.gz", repository, source.git.revision));
    } else if (!source.checksums.isEmpty()) {
        const QString digest = source.checksums.first().first().value;
        const QString stem = compose("_source-cache/archive/%1/%2", digest.left(2), digest);
        const QString own = ending.match(source.name).captured();
        places = QStringList{stem + (own == u".tgz" ? ".tar.gz" : own), stem} + places;
        places.removeDuplicates();
    }
    return places;
}

} // namespace

Source sourceFor(const QJsonObject& download, const QString& package, const RecipeFile& file,
                 const QStringList& mirrors) {
    Source source{.name = download["name"].toString(),
                  .recipe = file.id(),
                  .subfolders = {package, "."},
                  .instructions = download["instructions"].toString()};
    if (const QStringList sum = stringsOf(download["checksum"]); sum.size() == 2)
        source.checksums = {{{sum.first(), sum.last()}}};
    if (const QJsonValue git = download["git"]; git.isObject())
        source.git = {git["url"].toString(), git["revision"].toString(), package,
                      git["submodules"].toBool(), true};

    const QStringList inMirror = placesInMirror(source, package);
    source.otherPaths = inMirror;
    if (const QString own = download["own_name"].toString(); !own.isEmpty()) {
        static const QRegularExpression onlyVersion(R"(^v?\d)"); // It may be anything's.
        source.otherPaths.append(package + '/' + own);
        if (!onlyVersion.match(own).hasMatch())
            source.otherPaths.append(own);
    }
    for (const QString& mirror : mirrors) {
        const auto within = [&](const QString& place) { return mirror + '/' + place; };
        if (mirror.startsWith('/'))
            source.otherPaths += mapped(inMirror, within);
        else
            source.urls += mapped(inMirror, within);
    }
    source.urls += stringsOf(download["urls"]);
    return source;
}

Source sourceFor(const QJsonObject& download, const SolvedNode& node) {
    return sourceFor(download, node.name, *node.file, node.outcome->sitePackages.site().mirrors);
}

} // namespace cairn::spack
