#include "core/easybuild/author/suffixes.h"

#include "core/easybuild/recipe/version.h"

#include <QRegularExpression>

namespace cairn::easybuild {
namespace {

bool isShortFor(const QString& shortened, const QString& version) {
    return version.startsWith(shortened + '.');
}

QString versionToName(const QString& named, const QString& before, const QString& after) {
    if (before == after || (named != before && isShortFor(named, after)))
        return named;
    return isShortFor(named, before) ? after.section('.', 0, named.count('.')) : after;
}

} // namespace

LoadedVersions versionsLoadedBy(const Easyconfig& recipe, EasyconfigLoader& loader) {
    LoadedVersions versions;
    QList<const Easyconfig*> queue{&recipe};
    const auto visit = [&](const Match& match) {
        if (versions.contains(match.identity.name))
            return;
        versions.insert(match.identity.name, match.identity.version);
        if (match.file)
            queue.append(&loader.load(*match.file));
    };
    while (!queue.isEmpty()) {
        const Easyconfig& user = *queue.takeFirst();
        QList<Dependency> dependencies = user.dependencies;
        std::ranges::stable_partition(dependencies, std::not_fn(&Dependency::isForBuild));
        for (const Dependency& dependency : std::as_const(dependencies)) {
            if (!dependency.alternative && (&user == &recipe || !dependency.isForBuild()))
                visit(loader.match(user, dependency));
        }
        if (!user.identity.toolchain.isSystem())
            visit(loader.match(user.identity.toolchain));
    }
    return versions;
}

bool hasVersionIn(const QString& suffix) {
    return std::ranges::any_of(suffix, [](QChar character) { return character.isDigit(); });
}

QString suffixAfter(QString suffix, const LoadedVersions& before, const LoadedVersions& after) {
    for (const auto& [software, version] : after.asKeyValueRange()) {
        // Suffixes say CUDA for CUDAcore.
        const QString name = software.endsWith(u"core") ? software.chopped(4) : software;
        if ((name != software && after.contains(name)) ||
            !suffix.contains(name, Qt::CaseInsensitive))
            continue;
        const QString old = before.value(software);
        // A version may have a dash in it, so the old version is looked for as a whole first.
        const QString whole = old.isEmpty() ? QString() : QRegularExpression::escape(old) + '|';
        const QRegularExpression part('-' + QRegularExpression::escape(name) + "(?:core)?(-?)(" +
                                          whole + R"(\d[\w.]*)(?=-|$))",
                                      QRegularExpression::CaseInsensitiveOption);
        const QRegularExpressionMatch match = part.match(suffix);
        const QString named = match.captured(2);
        // With no dash before them, digits may be part of a word, as in -int64.
        const bool isVersion =
            match.capturedLength(1) > 0 || named == old || isShortFor(named, old);
        if (match.hasMatch() && isVersion && (old.isEmpty() || isSameLine(software, named, old)))
            suffix.replace(match.capturedStart(2), named.size(),
                           versionToName(named, old, version));
    }
    return suffix;
}

QString withoutUnresolvedParts(QString suffix) {
    static const QRegularExpression part(R"((-[A-Za-z]+)?-?%\(\w+\)s)");
    return suffix.remove(part);
}

bool isSameLine(const QString& software, const QString& one, const QString& other) {
    if (software == u"Python" || software == u"Java")
        return sharedComponents(one, other) > 0;
    return one.startsWith('v') == other.startsWith('v');
}

QString shapeOf(QString suffix) {
    static const QRegularExpression python3(R"(-Python-3[\w.]*)");
    static const QRegularExpression line(R"((-(?:Java|Python)-\d+)[\w.]*)");
    static const QRegularExpression version(R"((-(?:CUDA|Julia|Perl|R))-\d[\w.]*)");
    return suffix.remove(python3).replace(line, R"(\1)").replace(version, R"(\1)");
}

LoadedVersions versionsNamedIn(const QString& suffix) {
    static const QRegularExpression part(R"(-(CUDA|Java|Julia|Perl|Python|R)-(\d[\w.]*))");
    LoadedVersions versions;
    for (const QRegularExpressionMatch& match : part.globalMatch(suffix))
        versions.insert(match.captured(1), match.captured(2));
    return versions;
}

} // namespace cairn::easybuild
