// Reads a spack.yaml into an Environment.
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/spack/config/environment.h"
#include "core/spack/config/spec_lists.h"

#include <QDir>
#include <QRegularExpression>

#include <ranges>

namespace cairn::spack {
namespace {

/// What Spack would do with each section that Cairn leaves alone, and that can change a graph.
const QHash<QString, const char*>& unusedSections() {
    static const QHash<QString, const char*> sections{
        {"repos", "take packages from these. Cairn takes them from its own list of repositories"},
        {"develop", "build these from their folders, at the versions given here"},
        {"toolchains", "expand these names after a %"},
        {"include_concrete", "add the graphs of these environments"},
        {"compilers", "turn these into externals. List them under packages: instead"},
        {"upstreams", "reuse what is installed in these"}};
    return sections;
}

const QStringList& otherSections() {
    static const QStringList sections{"specs",       "definitions", "include",   "packages",
                                      "concretizer", "config",      "view",      "modules",
                                      "mirrors",     "ci",          "gitlab-ci", "cdash",
                                      "container",   "bootstrap",   "env_vars",  "concretization"};
    return sections;
}

class EnvironmentReader {
public:
    EnvironmentReader(Environment& environment, RecipeFile stack, YamlFile file,
                      PackageLoader& loader)
        : m_environment(environment),
          m_stack(std::move(stack)),
          m_file(std::move(file)),
          m_loader(loader),
          m_lists(loader) {}

    void read() {
        const YamlNode& body = bodyOf(m_file);
        for (const auto& [key, value] : std::views::zip(body.keys, body.items))
            checkSection(key, value);
        for (const YamlNode& item : sectionOf(body, "include").items | std::views::reverse)
            note(include(item));
        m_environment.site.apply(m_file, body);
        readUnify(body);
        note(m_lists.define(m_file, sectionOf(body, "definitions")));
        for (const YamlNode& item : body["specs"].items)
            note(readEntry(item));
        const YamlNode& packages = sectionOf(body, "packages");
        for (const auto& [name, entry] : std::views::zip(packages.keys, packages.items))
            adoptRequirement(name.text, entry["require"]);
    }

private:
    void note(const Result<>& result) {
        if (!result)
            m_environment.problems.append(result.error());
    }

    /// True if Cairn reads each of them too. A mapping names them, and a list has their folders.
    bool hasRepositories(const YamlNode& repos) const {
        const auto isKnown = [&](const YamlNode& one) {
            const QString path =
                absolutePath(QString(one.text).remove("$env/"), m_stack.sibling(".").id());
            return std::ranges::any_of(m_loader.repos(), [&](const PackageRepo& repo) {
                return repo.nameSpace == one.text ||
                       QDir::cleanPath(repo.root.root + '/' + repo.root.path) == path;
            });
        };
        return std::ranges::all_of(repos.isMapping() ? repos.keys : repos.items, isKnown);
    }

    void checkSection(const YamlNode& key, const YamlNode& value) {
        const QString name = key.text.section(':', 0, 0);
        const auto warn = [&](const QString& message) {
            m_environment.problems.append(
                {"unused-setting", message, m_file.locate(key), Severity::Warning});
        };
        // Reusing less than Spack would only costs time.
        const bool isHarmless =
            name == u"upstreams" || (name == u"repos" && hasRepositories(value));
        if (unusedSections().contains(name) && !value.items.isEmpty() && !isHarmless)
            m_environment.site.obstacles.append(
                {"unsupported",
                 compose("Cairn does not use %1:, so it would build other software than Spack. %2",
                         name,
                         name == u"repos" ? "Add each of these as a repository."
                                          : "Remove it, or build with Spack itself."),
                 m_file.locate(key)});
        if (unusedSections().contains(name) && !value.items.isEmpty())
            warn(compose("Cairn does not use %1:. Spack would %2.", name, unusedSections()[name]));
        else if (!unusedSections().contains(name) && !otherSections().contains(name))
            warn(compose("Spack has no section %1.%2", name, didYouMean(name, otherSections())));
        else if (name == u"concretizer" && !value["splice"].isNull())
            warn("Cairn does not use splice:. Spack would swap dependencies after solving.");
    }

    Result<RecipeFile> includedFile(const YamlNode& at) const {
        QString path = at.text;
        if (!at.isScalar() || path.contains(u"://"))
            return failure(
                "bad-setting",
                "Cairn includes files and folders, and fetches nothing. Save a copy, and "
                "give its path.",
                m_file.locate(at));
        static const QRegularExpression variable(R"(\$\{?(\w+)\}?)");
        for (const auto& match : variable.globalMatch(at.text)) {
            const QByteArray name = match.captured(1).toUtf8();
            const QString value =
                name == "env" ? "." : qEnvironmentVariable(name == "spack" ? "SPACK_ROOT" : name);
            if (value.isEmpty())
                return failure("bad-setting", compose("%1 is not set.", match.captured()),
                               m_file.locate(at));
            path.replace(match.captured(), value);
        }
        return QDir::isAbsolutePath(path) || path.startsWith('~') ? RecipeFile::onDisk(path)
                                                                  : m_stack.sibling(path);
    }

    Result<> include(const YamlNode& item) {
        if (!CAIRN_TRY(m_lists.applies(m_file, item)))
            return {};
        const Context& context = m_loader.context();
        const RecipeFile file =
            CAIRN_TRY(includedFile(item["path"].isScalar() ? item["path"] : item));
        const bool isFile = context.source->contains(file);
        if (!isFile && !QFileInfo::exists(file.id()) &&
            !context.source->contains(file.sibling(file.name() + "/packages.yaml"))) {
            if (item["optional"].toBool() == true)
                return {};
            return failure("unreadable-file", compose("There is no %1 to include.", file.id()),
                           m_file.locate(item));
        }
        m_environment.site.include(file, context);
        const auto yaml = YamlFile::parse(file.id(), context.source->read(file).value_or(""));
        if (!yaml)
            return {}; // Site::include() has reported the problem.
        readUnify(yaml->root);
        return m_lists.define(*yaml, sectionOf(yaml->root, "definitions"));
    }

    void readUnify(const YamlNode& scope) {
        const YamlNode& unify = sectionOf(scope, "concretizer")["unify"];
        if (unify.text == u"when_possible")
            m_environment.unify = Environment::Unify::WhenPossible;
        else if (unify.toBool() == false || scope["concretization"].text == u"separately")
            m_environment.unify = Environment::Unify::Never;
        else if (unify.toBool() == true)
            m_environment.unify = Environment::Unify::Always;
    }

    SpecText sourceOf(const YamlNode& item) const {
        return {m_stack, m_file.locate(item), item.text.toUtf8(),
                item.isScalar() && !item.alias && !item.text.startsWith('$')};
    }

    Result<> readEntry(const YamlNode& item) {
        const SpecText source = sourceOf(item);
        StackEntry& entry = m_environment.entries.emplace_back(
            item.isScalar() ? item.text : item.keys.value(0).text, source.location);
        for (const Spec& spec : CAIRN_TRY(m_lists.expand(m_file, item))) {
            if (m_environment.request.size() == SpecLists::limit)
                return failure("too-large", compose("A stack may have %1 specs.", SpecLists::limit),
                               source.location);
            m_environment.request.append(
                {std::make_shared<Spec>(spec), RequestedSpec::Kind::Root, source});
            if (source.editable)
                entry.file = m_loader.fileOf(spec.name);
        }
        return {};
    }

    /// A plain `require:` is where the form keeps what the user has chosen for a dependency.
    void adoptRequirement(const QString& package, const YamlNode& required) {
        auto spec = specIn(m_file, required);
        if (!spec || !m_loader.has(package) || !(spec->name.isEmpty() || spec->name == package))
            return;
        spec->name = package;
        m_environment.site.packages[package].required.emplace();
        m_environment.request.append(
            {std::make_shared<Spec>(*spec), RequestedSpec::Kind::Wherever, sourceOf(required)});
    }

    Environment& m_environment;
    const RecipeFile m_stack;
    const YamlFile m_file;
    PackageLoader& m_loader;
    SpecLists m_lists;
};

} // namespace

const YamlNode& bodyOf(const YamlFile& environment) {
    return environment.root[environment.root.indexOf("env") >= 0 ? "env" : "spack"];
}

Result<YamlFile> parseEnvironment(const RecipeFile& stack, const Context& context) {
    const YamlFile file =
        CAIRN_TRY(YamlFile::parse(stack.id(), CAIRN_TRY(context.source->read(stack))));
    if (!bodyOf(file).isMapping())
        return failure("bad-setting", "A spack.yaml has its settings under spack:.",
                       file.locate(file.root));
    if (const YamlNode& specs = bodyOf(file)["specs"]; !specs.isSequence() && !specs.isNull())
        return failure("bad-setting", "specs: takes a list.", file.locate(specs));
    return file;
}

void Environment::readFile(const RecipeFile& stack, PackageLoader& loader) {
    if (auto file = parseEnvironment(stack, loader.context()))
        EnvironmentReader(*this, stack, std::move(*file), loader).read();
    else
        problems.append(file.error());
}

} // namespace cairn::spack
