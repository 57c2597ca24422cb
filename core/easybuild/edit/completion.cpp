#include "core/easybuild/edit/completion.h"

#include "core/base/caret.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/easybuild/edit/hover.h"
#include "core/easybuild/recipe/parameters.h"
#include "core/easybuild/resolve/alternatives.h"

#include <ranges>

namespace cairn::easybuild {
namespace {

using Completions = QList<Completion>;

/// Returns the recipes whose file names start with `start`, ignoring case.
QList<RecipeFile> recipesStartingWith(const QString& start, const EasyconfigLoader& loader) {
    QStringList letters{start.left(1).toLower(), start.left(1).toUpper()};
    letters.removeDuplicates();
    QList<RecipeFile> files;
    for (const QString& letter : std::as_const(letters))
        files += filtered(loader.context().source->filesStartingWith(letter), [&](const auto& f) {
            return f.path.endsWith(u".eb") && f.name().startsWith(start, Qt::CaseInsensitive) &&
                   loader.find(f.name()) == f;
        });
    return files;
}

/// The variable of the last top-level assignment that starts before an offset.
QString parameterAround(const QByteArray& bytes, qsizetype offset) {
    static const QRegularExpression assignment(R"((?m)^(\w+) *\+?=)");
    QString name;
    for (const auto& match : assignment.globalMatch(QString::fromLatin1(bytes.first(offset))))
        name = match.captured(1);
    return parameters::canonical(name);
}

class Completer {
public:
    Completer(const Cursor& cursor, const QByteArray& bytes, EasyconfigLoader& loader)
        : m_caret(bytes, cursor.offset),
          m_parameter(parameterAround(bytes, m_caret.offset())),
          m_file(cursor.file),
          m_loader(loader) {}

    Completions run() {
        if (m_caret.isInComment())
            return {};
        if (const auto typed = m_caret.before(R"(%\((\w*))"))
            return templates(typed);
        if (const auto typed = m_caret.before(R"(^easyblock *= *['"](\w*))"))
            return among(parameters::genericEasyblocks(), typed,
                         [](const QString&) { return QString(); });
        if (m_parameter.endsWith(u"dependencies") && m_parameter != u"osdependencies") {
            if (const auto typed = m_caret.before(R"(\( *['"]([\w.+-]*))"))
                return names(typed);
            if (const auto typed = m_caret.before(R"(\( *['"]([\w.+-]+)['"] *, *(['"])([\w.+-]*))"))
                return versions(typed);
        }
        if (const auto typed = m_caret.before(R"(^([a-z_]*))"))
            return parameterNames(typed);
        if (const auto typed = m_caret.before(R"(^(?:[^'"]|'[^']*'|"[^"]*")*?\b([A-Z][A-Z0-9_]*))"))
            return among(mapped(constants().keys, &Value::text), typed, [&](const QString& name) {
                return constantText(constants()[name], recipe());
            });
        return {};
    }

private:
    /// Loads the recipe on first use, because most keystrokes complete nothing and do not need it.
    const Easyconfig& recipe() const {
        if (m_recipe)
            return *m_recipe;
        m_recipe = m_loader.load(m_file);
        // The line that is being typed is the likeliest reason why the recipe does not run.
        if (m_recipe->failure)
            m_recipe = m_loader.withDraft(m_file, m_caret.withoutLine()).load(m_file);
        return *m_recipe;
    }

    Value constants() const { return constantsFor(m_loader.context().host); }

    Completions among(QStringList words, const Caret::Match& typed,
                      const std::function<QString(const QString&)>& detailOf,
                      const QByteArray& ending = {}) const {
        words = filtered(words, [&](const QString& word) {
            return word.startsWith(typed.text(), Qt::CaseInsensitive);
        });
        words.sort(Qt::CaseInsensitive);
        words.removeDuplicates();
        return mapped(words, [&](const QString& word) {
            return Completion{
                word, detailOf(word), {m_caret.toEndOfWord(typed.span()), word.toUtf8() + ending}};
        });
    }

    Completions templates(const Caret::Match& typed) const {
        const auto applies = [&](const QString& name) {
            return Templates::softwareBehind(name).isEmpty() ||
                   recipe().templates.unresolvedIn("%(" + name + ")s").isEmpty();
        };
        return among(
            filtered(Templates::knownNames(), applies), typed,
            [&](const QString& name) { return templateText(name, recipe()); },
            m_caret.after(R"(\w*\)s)") ? "" : ")s");
    }

    Completions parameterNames(const Caret::Match& typed) const {
        const auto unset = [&](const QString& name) { return !recipe().sets(name); };
        return among(filtered(parameters::acceptedBy(recipe().easyblock()), unset), typed,
                     parameters::meaningOf, m_caret.after(R"(\w* *=)") ? "" : " = ");
    }

    /// A file's name rules out most recipes, which then need not be read.
    Completions names(const Caret::Match& typed) {
        const QRegularExpression hasToolchain("-(" + ToolchainKind::names().join('|') + ")-[0-9]");
        const QStringList levels =
            mapped(m_loader.hierarchy(recipe().identity.toolchain),
                   [](const Toolchain& level) { return '-' + level.name + '-' + level.version; });
        const auto maySuit = [&](const RecipeFile& file) {
            return !file.name().contains(hasToolchain) ||
                   std::ranges::any_of(levels,
                                       [&](const auto& l) { return file.path.contains(l); });
        };
        QHash<QString, QString> descriptions;
        for (const Easyconfig* other :
             m_loader.load(filtered(recipesStartingWith(typed.text(), m_loader), maySuit))) {
            if (other->isReadable() && suits(recipe(), other->identity.toolchain, m_loader))
                descriptions[other->identity.name] = other->text("description").simplified();
        }
        const QString quote = m_caret.before(R"((['"])[\w.+-]*)").text();
        return among(
            descriptions.keys(), typed, [&](const QString& name) { return descriptions[name]; },
            m_caret.after(R"([\w.+-]*['"])") ? "" : (quote + ", " + quote).toUtf8());
    }

    /// Each completion replaces the rest of the tuple, since a version may need a suffix or SYSTEM.
    Completions versions(const Caret::Match& typed) {
        const auto rest = m_caret.after(R"((?:[^()#]|\([^()]*\))*\))");
        const Span span{typed.span(3).begin,
                        (rest ? rest : m_caret.after(R"([\w.+-]*['"]?)")).span(0).end};
        const QString q = typed.text(2);
        Completions found;
        for (const Easyconfig* other : m_loader.recipesOf(typed.text(1))) {
            const Identity& target = other->identity;
            const Dependency to = retargeted({}, target, recipe(), m_loader);
            if (!to.version.startsWith(typed.text(3)) ||
                !suits(recipe(), target.toolchain, m_loader))
                continue;
            QString text = to.version + q;
            if (to.toolchain || !to.suffix.isEmpty())
                text += ", " + q + to.suffix + q;
            if (to.toolchain && to.toolchain->isSystem())
                text += ", SYSTEM";
            else if (to.toolchain)
                text += compose(", (%1%2%1, %1%3%1)", q, to.toolchain->name, to.toolchain->version);
            found.append({to.version + to.suffix,
                          target.toolchain.toString(),
                          {span, (text + (rest ? ")" : "),")).toUtf8()}});
        }
        std::ranges::stable_partition(
            found, [](const Completion& one) { return one.detail != Toolchain().toString(); });
        return found;
    }

    Caret m_caret;
    QString m_parameter;
    RecipeFile m_file;
    EasyconfigLoader& m_loader;
    mutable std::optional<Easyconfig> m_recipe;
};

} // namespace

QList<Completion> completeRecipe(const Cursor& cursor, EasyconfigLoader& loader) {
    return Completer(cursor, loader.context().source->read(cursor.file).value_or(""), loader).run();
}

QList<Completion> completeStack(const Cursor& cursor, const EasyconfigLoader& loader) {
    const Caret caret(loader.context().source->read(cursor.file).value_or(""), cursor.offset);
    const auto typed = caret.before(R"(^ *- +([\w.+-]+))");
    if (!typed)
        return {};
    QStringList names = mapped(recipesStartingWith(typed.text(), loader), &RecipeFile::name);
    std::ranges::sort(names, naturallyBefore);
    names.removeDuplicates();
    return mapped(names, [&](const QString& name) {
        return Completion{name, {}, {caret.toEndOfWord(typed.span()), name.toUtf8()}};
    });
}

} // namespace cairn::easybuild
