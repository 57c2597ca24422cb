#include "core/spack/edit/assistance.h"

#include "core/base/caret.h"
#include "core/base/lists.h"
#include "core/spack/config/environment.h"
#include "core/spack/config/repositories_in_view.h"

namespace cairn::spack {
namespace {

using Details = QList<std::pair<QString, QString>>;

const QHash<QString, QString>& directives() {
    static const auto meanings = YamlFile::table("spack/directives.yaml").textsByKey();
    return meanings;
}

/// A spec up to the caret, and which package that part of it is about.
class SpecAtCaret {
public:
    SpecAtCaret(const Cursor& cursor, PackageLoader& loader)
        : caret(loader.context().source->read(cursor.file).value_or(""), cursor.offset),
          m_loader(loader),
          m_edited(cursor.file) {
        const bool inPackage = isPackageFile(cursor.file);
        const auto spec = caret.before(
            inPackage
                ? R"((?:\b(?:depends_on|extends|conflicts|requires|provides|when|satisfies)\(|)"
                  R"(\bwhen *=) *['"]([^'"]*))"
                : R"(^ *- +['"]?([^'"]*))");
        if (!spec || caret.isInComment())
            return;
        m_text = spec.text();
        static const QRegularExpression named(R"(^(?:.*[\^%])? *([\w-]+)(?![\w=-]))");
        const QString name = named.match(*m_text).captured(1);
        m_file = name.isEmpty() && inPackage ? cursor.file : loader.fileOf(name);
    }

    const Caret caret;

    bool exists() const { return m_text.has_value(); }
    bool isAtName() const {
        static const QRegularExpression name(R"((^|[\^%]) *[\w-]*$)");
        return m_text && m_text->contains(name);
    }

    /// Returns null if the spec names no package that can be read.
    SharedPackage package() const { return packageIn(m_file); }
    SharedPackage packageIn(const std::optional<RecipeFile>& file) const {
        if (!file)
            return nullptr;
        if (const auto package = m_loader.load({*file}).first(); package || file != m_edited)
            return package.value_or(nullptr);
        // The half-typed line is the likeliest reason why the package fails to load.
        Context without = m_loader.context();
        without.source = without.source->withDraft(*file, caret.withoutLine());
        return PackageLoader(m_loader.packageCache(), without, {*file})
            .load({*file})
            .first()
            .value_or(nullptr);
    }

private:
    PackageLoader& m_loader;
    RecipeFile m_edited;
    std::optional<QString> m_text;
    std::optional<RecipeFile> m_file;
};

QList<Completion> among(const Details& words, const Caret::Match& typed,
                        const QByteArray& ending = {}) {
    QList<Completion> found;
    for (const auto& [word, detail] : words) {
        if (word.startsWith(typed.text()))
            found.append({word, detail, {typed.span(), word.toUtf8() + ending}});
    }
    return found;
}

Details withoutDetails(QStringList words) {
    words.removeDuplicates();
    return mapped(words, [](const QString& word) { return std::pair(word, QString()); });
}

QList<Completion> attributesOf(const Package& package, const Caret& caret) {
    if (const auto typed = caret.before(R"(@(?:[\w.-]*[:,])*=?([\w.-]*))")) {
        return among(mapped(package.releases,
                            [](const Release& release) {
                                return std::pair(release.version.text(),
                                                 QString(release.deprecated ? "deprecated" : ""));
                            }),
                     typed);
    }
    if (const auto typed = caret.before(R"(([\w-]+)=(?:[\w.-]+,)*([\w.-]*))");
        typed && package.variant(typed.text()))
        return among(
            withoutDetails(mapped(package.variant(typed.text())->values, &Variant::Value::text)),
            caret.before(R"([=,]([\w.-]*))"));
    const auto typed = caret.before(R"([+~ ]([\w-]*))");
    const bool switches = static_cast<bool>(caret.before(R"([+~][\w-]*)"));
    Details variants;
    if (typed) {
        for (const QString& name : package.variantNames()) {
            if (const Variant* variant = package.variant(name); variant->isSwitch() == switches)
                variants.append({name, variant->description});
        }
    }
    return among(variants, typed, switches ? "" : "=");
}

} // namespace

QList<Completion> completionsAt(const Cursor& cursor, PackageLoader& loader) {
    useRepositoriesFor(cursor.file, loader);
    const SpecAtCaret spec(cursor, loader);
    const Caret& caret = spec.caret;
    if (spec.isAtName()) {
        QStringList names = loader.names() + loader.providers().keys();
        names.sort();
        return among(withoutDetails(names), caret.before(R"(([\w-]*))"));
    }
    if (const SharedPackage package = spec.package())
        return attributesOf(*package, caret);
    const auto typed = caret.before(R"(^    (?:with )?([a-z_]+))");
    if (!typed || !isPackageFile(cursor.file))
        return {};
    Details words(directives().keyValueBegin(), directives().keyValueEnd());
    std::ranges::sort(words);
    return among(words, typed, caret.after(R"(\()") ? "" : "(");
}

HoverInfo hoverAt(const Cursor& cursor, PackageLoader& loader) {
    useRepositoriesFor(cursor.file, loader);
    const SpecAtCaret spec(cursor, loader);
    const Caret& caret = spec.caret;
    const QString word = caret.around(R"(([\w-]+))").text();
    if (const auto file = spec.isAtName() ? loader.fileOf(word) : std::nullopt) {
        const SharedPackage package = spec.packageIn(file);
        return {(word + '\n' + (package ? package->description : QString())).trimmed(), file};
    }
    if (spec.isAtName() && loader.providers().contains(word))
        return {"A virtual package, provided by " + loader.providers()[word].join(", ") + '.'};
    if (const SharedPackage package = spec.package(); package && package->variant(word)) {
        const Variant& variant = *package->variant(word);
        return {
            (variant.description + "\nBy default " + variant.defaults.join(',') + '.').trimmed()};
    }
    if (const auto quoted = caret.around(R"((['"])([\w][^'"]*)\1)")) {
        if (const RecipeFile beside = cursor.file.sibling(quoted.text(2));
            loader.context().source->contains(beside))
            return {beside.id(), beside};
    }
    const auto call = caret.around(R"(\b(\w+)(?=\())");
    return {isPackageFile(cursor.file) ? directives().value(call.text()) : QString()};
}

} // namespace cairn::spack
