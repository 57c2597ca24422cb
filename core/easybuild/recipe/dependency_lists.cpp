#include "core/easybuild/recipe/dependency_lists.h"

#include "core/base/lists.h"
#include "core/base/text.h"

#include <ranges>

namespace cairn::easybuild {
namespace {

/// A dependency, nothing if the entry is turned off for this architecture, or an error message.
using Entry = std::expected<std::optional<Dependency>, QString>;

Entry readEntry(const Value& entry, const QString& architecture) {
    const auto part = [&](const char* key, qsizetype position) -> const Value& {
        return entry.isDict() ? entry[key] : entry.at(position);
    };
    const Value& name = part("name", 0);
    if (!name.isText() || name.text.isEmpty() || (entry.isSequence() && entry.items.size() > 4))
        return std::unexpected("A dependency is written ('name', 'version', 'suffix', toolchain), "
                               "of which the last two may be left out.");
    if (entry.isSequence() && entry.items.last().text == u"EXTERNAL_MODULE")
        return Dependency{.name = name.text, .external = true};

    const Value version = forArchitecture(part("version", 1), architecture);
    if (version.isBool() && !version.isTruthy())
        return std::nullopt;
    if (version.isNone() && part("version", 1).isDict())
        return std::unexpected(compose("%1 has no version for arch=%2. Add one, or 'arch=*'.",
                                       name.text, architecture));
    if (!version.isText() || version.text.isEmpty())
        return std::unexpected(compose("%1 needs a version, as text in quotes.", name.text));

    const Value& suffix = part("versionsuffix", 2);
    if (!suffix.isText() && suffix.isTruthy())
        return std::unexpected(compose("The third part of %1 is its suffix, and must be text. "
                                       "Put '' before the toolchain.",
                                       name.text));
    const Value& toolchain = part("toolchain", 3);
    if (!toolchain.isNone() && !Toolchain::from(toolchain))
        return std::unexpected(
            compose("The toolchain of %1 must be SYSTEM or ('name', 'version').", name.text));
    return Dependency{.name = name.text,
                      .version = version.text,
                      .suffix = suffix.isText() ? suffix.text : QString(),
                      .toolchain = Toolchain::from(toolchain)};
}

class ListReader {
public:
    ListReader(Easyconfig& recipe, QString architecture)
        : m_recipe(recipe), m_architecture(std::move(architecture)) {}

    void readList(const QString& parameter) {
        const Value& list = m_recipe.raw(parameter);
        if (list.isTruthy() && !list.isSequence()) {
            m_recipe.faults.append({compose("%1 must be a list.", parameter), parameter});
            return;
        }
        for (const auto& [index, entry] : std::views::enumerate(list.items)) {
            // A list of lists gives the dependencies of each of several builds.
            if (parameter == u"builddependencies" && entry.at(0).isSequence()) {
                for (const Value& single : entry.items)
                    add(single, parameter, index, index > 0);
            } else {
                add(entry, parameter, index, false);
            }
        }
    }

    void readMultiple() {
        const Value& versionsByName = m_recipe.raw("multi_deps");
        for (const auto& [index, name] : std::views::enumerate(versionsByName.keys)) {
            const QList<Value> versions = versionsByName.items[index].asList();
            for (const auto& [build, version] : std::views::enumerate(versions))
                add({Value::Kind::Tuple, {}, {}, {name, version}}, "multi_deps", index, build > 0);
        }
    }

private:
    void add(const Value& value, const QString& parameter, qsizetype index, bool alternative) {
        const Entry entry = readEntry(value, m_architecture);
        if (!entry) {
            m_recipe.faults.append({entry.error(), parameter, index});
        } else if (std::optional<Dependency> dependency = *entry) {
            dependency->parameter = parameter;
            dependency->index = index;
            dependency->alternative = alternative;
            m_recipe.dependencies.append(*dependency);
        }
    }

    Easyconfig& m_recipe;
    QString m_architecture;
};

/// `hiddendependencies` declares nothing. It marks what the other lists declare.
void markHidden(Easyconfig& recipe) {
    const auto isMark = [](const Dependency& d) { return d.parameter == u"hiddendependencies"; };
    const QList<Dependency> marks = filtered(recipe.dependencies, isMark);
    recipe.dependencies.removeIf(isMark);
    const auto named = [](const Dependency& d) { return std::tie(d.name, d.version, d.suffix); };
    for (const Dependency& mark : marks) {
        const auto found = std::ranges::find(recipe.dependencies, named(mark), named);
        if (found != recipe.dependencies.end())
            found->hidden = true;
        else
            recipe.faults.append(
                {compose("To be hidden, %1 %2 must also be in dependencies or builddependencies.",
                         mark.name, mark.version),
                 mark.parameter, mark.index});
    }
}

} // namespace

void readDependencies(Easyconfig& recipe, const QString& architecture) {
    ListReader reader(recipe, architecture);
    reader.readMultiple();
    for (const char* parameter : {"builddependencies", "dependencies", "hiddendependencies"})
        reader.readList(parameter);
    markHidden(recipe);
}

} // namespace cairn::easybuild
