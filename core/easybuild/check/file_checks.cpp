#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/easybuild/check/checks.h"
#include "core/easybuild/recipe/checksums.h"
#include "core/easybuild/recipe/parts.h"
#include "core/easybuild/recipe/sources.h"

#include <QCryptographicHash>

namespace cairn::easybuild {
namespace {

class FileCheck {
public:
    FileCheck(const Easyconfig& recipe, EasyconfigLoader& loader)
        : m_recipe(recipe),
          m_loader(loader),
          m_source(*loader.context().source),
          m_names(mapped(recipe.value("sources").asList(), sourceName)),
          m_entries(checksumEntries(recipe.value("checksums"))) {}

    Problems run() {
        m_names += mapped(m_recipe.value("data_sources").asList(), sourceName);
        const qsizetype firstPatch = m_names.size();
        for (const Value& patch : patchesOf(m_recipe)) {
            m_names.append(patchName(patch));
            m_folders[m_names.last()] = patch["alt_location"].text;
        }

        for (const QString& patch : m_names.mid(firstPatch))
            checkPresence(patch, "patches");
        for (const QString& patch : patchesOfParts(m_recipe))
            checkPresence(patch, m_recipe.sets("exts_list") ? "exts_list" : "components");
        if (positionsAreKnown()) {
            checkCount();
            for (qsizetype i = 0; i < std::min(m_names.size(), m_entries.size()); ++i)
                checkEntry(i, i >= firstPatch);
        }
        checkFileName();
        return m_problems;
    }

private:
    const Outline& outline() { return m_loader.outline(m_recipe); }

    /// An easyblock may add sources of its own, or finish their names.
    bool positionsAreKnown() const {
        return !m_recipe.sets("crates") && !m_recipe.sets("components") &&
               !m_names.join(' ').contains(u"%(");
    }

    void checkPresence(const QString& patch, const QString& parameter) {
        if (patch.contains(u"://") || patch.contains(u"%(") || findPatch(m_recipe, patch, m_source))
            return;
        const QList<Span> places = outline().find(parameter, patch);
        const bool mayBeFetched = m_recipe.sets("source_urls") || parameter != u"patches";
        // A file that is only copied in is often one that the admin or a server provides.
        if (mayBeFetched && !patch.endsWith(u".patch"))
            return;
        Problem problem{"missing-patch", compose("No repository has the patch %1.", patch),
                        places.isEmpty() ? outline().locate(parameter)
                                         : outline().locate(places.first()),
                        Severity::Warning};
        const auto others = mapped(m_source.filesStartingWith(patch.left(1)), &RecipeFile::name);
        if (const auto meant = nearestWord(patch, others)) {
            problem.message += compose(" Nearest: %1.", *meant);
            if (!places.isEmpty())
                problem.fixes.append({"Use " + *meant, {{places.first(), meant->toUtf8()}}});
        } else {
            problem.message += " Put it beside the recipe.";
        }
        m_problems.append(problem);
    }

    void checkCount() {
        const QString numbers = compose("%1 for %2", counted(m_entries.size(), "checksum"),
                                        counted(m_names.size(), "file"));
        if (m_entries.size() > m_names.size() &&
            !patchesOfEasyblock(m_recipe).contains(m_entries.last().keys.value(0).text)) {
            const qsizetype last = m_entries.size() - 1;
            Problem problem{"checksum-count",
                            compose("The recipe has %1, so this one checks nothing.", numbers),
                            outline().locate("checksums", last), Severity::Warning};
            // An entry that names a file of the recipe is not the surplus entry.
            const bool stale =
                m_entries[last].isDict() && !m_names.contains(m_entries[last].keys.value(0).text);
            const Expression* list = outline().valueOf("checksums");
            if (list && list->children.size() == m_entries.size())
                problem.fixes.append(
                    {"Remove it", list->entries().remove(outline().bytes(), last), stale});
            m_problems.append(problem);
        } else if (!m_entries.isEmpty() && m_entries.size() < m_names.size() &&
                   checksumListsOf(m_recipe, m_source).isEmpty()) {
            m_problems.append({"checksum-count",
                               compose("The recipe has %1, so %2 is not checked. Update the "
                                       "checksums.",
                                       numbers, m_names[m_entries.size()]),
                               outline().locate("checksums"), Severity::Warning});
        }
    }

    void checkEntry(qsizetype index, bool isPatch) {
        const QString name = m_names[index].section('/', -1);
        const auto checksums = checksumsIn(m_entries[index], name);
        if (!checksums) {
            m_problems.append({"bad-checksum", checksums.error() + " Update the checksums.",
                               outline().locate("checksums", index)});
            return;
        }
        const auto file =
            isPatch ? findPatch(m_recipe, m_names[index], m_source, m_folders[m_names[index]])
                    : std::nullopt;
        const auto bytes = file ? m_source.read(*file) : Result<QByteArray>();
        if (!file || !bytes)
            return;
        const QString digest = QCryptographicHash::hash(*bytes, QCryptographicHash::Sha256).toHex();
        if (allowsDigest(*checksums, digest))
            return;
        Problem problem{"wrong-checksum",
                        compose("%1 does not have this checksum, but %2.", name, digest),
                        outline().locate("checksums", index)};
        problem.related.append({{file->id()}, "This is the patch that would be used."});
        if (const Expression* list = outline().valueOf("checksums");
            list && list->kind == Expression::Kind::List)
            problem.fixes.append(
                {"Accept the patch as it is",
                 {replaceChecksum(list->children.value(index), name, digest, outline().bytes())}});
        m_problems.append(problem);
    }

    /// Text that is being edited gets its new name when it is saved.
    void checkFileName() {
        const RecipeFile& file = m_recipe.file;
        const Identity& identity = m_recipe.identity;
        const bool inOwnFolder =
            file.id().endsWith('/' + identity.name + '/' + identity.fullVersion() + ".eb");
        if (m_source.isDraft(file) || !m_recipe.isReadable() || inOwnFolder ||
            file.name() == identity.fileName() || identity.id().contains(u"%("))
            return;
        m_problems.append({"file-name",
                           compose("No other recipe can depend on this one under its present file "
                                   "name. Rename it to %1.",
                                   identity.fileName()),
                           outline().locate("name"), Severity::Hint});
    }

    const Easyconfig& m_recipe;
    EasyconfigLoader& m_loader;
    const RecipeSource& m_source;
    QStringList m_names;
    QHash<QString, QString> m_folders; ///< The alt_location of each patch.
    QList<Value> m_entries;
    Problems m_problems;
};

} // namespace

Problems fileProblems(const Easyconfig& recipe, EasyconfigLoader& loader) {
    return FileCheck(recipe, loader).run();
}

} // namespace cairn::easybuild
