#include "core/spack/solve/recipe_digest.h"

#include "core/base/lists.h"
#include "core/base/text.h"

#include <QCache>
#include <QCryptographicHash>

#include <mutex>

namespace cairn::spack {
namespace {

QSet<int> linesOfOtherVersions(const QString& file, const ConcreteNode& node) {
    QSet<int> lines;
    for (const Release& release : node.package->releases) {
        if (release.location.file == file)
            lines.insert(release.location.line);
    }
    if (const Release* own =
            findBy(node.package->releases, &Release::version, node.attributes.version);
        own && own->location.file == file)
        lines.remove(own->location.line);
    return lines;
}

/// Returns a recipe's text without blank lines, comment lines and the version() calls of other
/// versions, so that adding a version does not put existing installs out of date.
QByteArray essenceOf(const RecipeFile& file, const QSet<int>& ofOtherVersions,
                     const RecipeSource& source) {
    QByteArray bytes = source.read(file).value_or("");
    bytes.remove(0, byteOrderMarkSize(bytes)).replace("\r\n", "\n").replace('\r', '\n');
    QByteArray essence;
    int number = 0;
    qsizetype openBrackets = 0;
    bool inLongText = false;
    for (const QByteArray& line : bytes.split('\n')) {
        const QByteArrayView code = QByteArrayView(line).trimmed();
        const bool wasInLongText = inLongText;
        inLongText ^= (code.count(R"(""")") + code.count("'''")) % 2 == 1;
        const qsizetype end = inLongText ? line.size() : code.end() - line.constData();
        if ((ofOtherVersions.contains(++number) && code.startsWith("version(")) || openBrackets > 0)
            openBrackets += code.count('(') - code.count(')');
        else if (wasInLongText || !(code.isEmpty() || code.startsWith('#')))
            essence += line.first(end) + '\n';
    }
    return essence;
}

/// Each click in the form solves again, and nearly every recipe is the same as before.
QByteArray recentEssenceOf(const RecipeFile& file, const ConcreteNode& node,
                           const RecipeSource& source) {
    constexpr qsizetype bytesKept = 8 << 20;
    static std::mutex mutex;
    static QCache<std::pair<QByteArray, QSet<int>>, QByteArray> recent(bytesKept);
    const std::pair key(source.contentId(file).value_or(""), linesOfOtherVersions(file.id(), node));
    if (const std::scoped_lock lock(mutex); recent.contains(key))
        return *recent[key];
    const QByteArray essence = essenceOf(file, key.second, source);
    // A file on disk may have been saved while it was read.
    if (const std::scoped_lock lock(mutex); source.contentId(file) == key.first)
        recent.insert(key, new QByteArray(essence), essence.size());
    return essence;
}

/// A condition's constraints on dependencies are assumed to hold. At worst, that causes a rebuild.
bool mayHold(const Condition& condition, const ConcreteNode& node) {
    return std::ranges::all_of(condition, [&](const SharedSpec& spec) {
        return node.attributes.match(*spec, node.platform);
    });
}

QByteArray idsOf(const QList<Patch>& patches, const Package& owner, const ConcreteNode& patched,
                 const SitePackages& sitePackages) {
    const RecipeSource& source = *sitePackages.loader().context().source;
    QByteArray ids;
    for (const Patch& patch : patches) {
        if (!mayHold(patch.when, patched))
            continue;
        const auto file = patch.sha256.isEmpty()
                              ? patchFile(patch.file, owner.inheritedFiles, source)
                              : std::nullopt;
        ids += file ? source.contentId(*file).value_or("") : patch.sha256.toLatin1();
    }
    return ids;
}

} // namespace

QStringList recipeDigests(const QList<ConcreteNode>& nodes, const SitePackages& sitePackages) {
    const RecipeSource& source = *sitePackages.loader().context().source;
    QList<QByteArray> texts(nodes.size());
    for (qsizetype i = 0; i < nodes.size(); ++i) {
        const ConcreteNode& node = nodes[i];
        if (node.externalNode)
            continue;
        for (const RecipeFile& file : node.package->inheritedFiles)
            texts[i] += recentEssenceOf(file, node, source);
        texts[i] += idsOf(node.package->patches, *node.package, node, sitePackages);
        for (const Dependency& line : node.package->dependencies) {
            if (line.patches.isEmpty() || !mayHold(line.when, node))
                continue;
            for (const ConcreteEdge& need : node.needs) {
                if (nodes[need.to].package->name == line.spec->name)
                    texts[need.to] +=
                        idsOf(line.patches, *node.package, nodes[need.to], sitePackages);
            }
        }
    }
    return mapped(texts, [](const QByteArray& text) {
        return QString::fromLatin1(
            QCryptographicHash::hash(text, QCryptographicHash::Sha256).toHex());
    });
}

} // namespace cairn::spack
