#include "core/spack/config/package_settings.h"

#include "core/base/lists.h"
#include "core/base/text.h"

#include <QFileInfo>

namespace cairn::spack {
namespace {

Result<Spec> externalSpecIn(const ConfigNode& item) {
    if (!item["spec"].isScalar())
        return failure("bad-setting", "An external needs a spec.", item.location());
    const Spec spec = CAIRN_TRY(item["spec"].toSpec());
    if (!spec.versions.single())
        return std::unexpected(Problem{"bad-setting",
                                       "An external needs one version, as in zlib@1.3.1. Like "
                                       "Spack, Cairn leaves this one out.",
                                       item["spec"].location(), Severity::Warning});
    return spec;
}

Result<ExternalDependency> externalDependencyIn(const ConfigNode& item) {
    ExternalDependency dependency{.id = item["id"].text,
                                  .uses = usesNamed(item["deptypes"].texts()),
                                  .virtuals = item["virtuals"].text.split(',', Qt::SkipEmptyParts),
                                  .location = item.location()};
    if (dependency.id.isEmpty() && item["spec"].isNull())
        return failure("bad-setting", "This needs an id or a spec.", item.location());
    if (dependency.id.isEmpty())
        dependency.spec = std::make_shared<const Spec>(CAIRN_TRY(item["spec"].toSpec()));
    return dependency;
}

Result<External> externalIn(const ConfigNode& item) {
    External external{CAIRN_TRY(externalSpecIn(item)),
                      item["prefix"].text,
                      item["spec"].location(),
                      item["modules"].texts(),
                      item["extra_attributes"].toJson().toObject(),
                      item["id"].text};
    for (const ConfigNode& dependency : item["dependencies"].items)
        external.dependencies.append(CAIRN_TRY(externalDependencyIn(dependency)));
    return external;
}

Result<Versions> versionsIn(const ConfigNode& item) {
    if (const auto versions = Versions::parse(item.text))
        return *versions;
    return failure("bad-setting", "This is not a version or a range.", item.location());
}

/// Reads the entries of `packages:`. An item that is wrong is a problem, and is left out.
class PackageEntryReader {
public:
    explicit PackageEntryReader(Site& site) : m_site(site) {}

    PackageSettings read(const ConfigNode& entry) {
        const ConfigNode& access = entry["permissions"];
        PackageSettings settings{
            .externals = each(entry["externals"], externalIn),
            .buildable = entry["buildable"].toBool(),
            .buildableAt = entry["buildable"].keyLocation(),
            .preferred = rulesIn(entry["prefer"]),
            .versions = each(entry["version"], versionsIn),
            .targets = entry["target"].texts(),
            .permissions = {access["read"].text, access["write"].text, access["group"].text},
            .attributes = entry["package_attributes"].toJson().toObject(),
            .versionsAt = entry["version"].keyLocation(),
            .targetsAt = entry["target"].keyLocation()};
        if (!entry["require"].list().isEmpty())
            settings.required = rulesIn(entry["require"]);
        for (Requirement& rule : settings.preferred)
            rule.policy = Requirement::Policy::Preferably;
        for (const Requirement& rule : rulesIn(entry["conflict"]))
            settings.conflicts.append({rule, rule.specs.first(), rule.message});
        for (const Spec& spec : each(entry["variants"], &ConfigNode::toSpec))
            settings.variants += spec.settings;
        for (const ConfigNode& names : entry["providers"].items)
            settings.providers[names.key] = mapped(each(names, &ConfigNode::toSpec), &Spec::name);
        return settings;
    }

private:
    template <typename Parse,
              typename Item = typename std::invoke_result_t<Parse, ConfigNode>::value_type>
    QList<Item> each(const ConfigNode& list, Parse parse) {
        QList<Item> items;
        for (const ConfigNode& node : list.list()) {
            if (const Result<Item> item = std::invoke(parse, node))
                items.append(*item);
            else
                m_site.problems.append(item.error());
        }
        return items;
    }

    /// Reads the items of `require`, `prefer` or `conflict`.
    QList<Requirement> rulesIn(const ConfigNode& list) {
        QList<Requirement> rules;
        for (const auto& some : each(list, [&](const ConfigNode& item) { return rulesOf(item); }))
            rules += some;
        return rules;
    }

    /// An item makes one rule for each of the keys spec, one_of and any_of that it has.
    Result<QList<Requirement>> rulesOf(const ConfigNode& item) const {
        Requirement common{{item.location()}, {}, item["message"].text};
        common.fromSiteConfig = true;
        if (item["when"].isScalar())
            common.when = {CAIRN_TRY(m_site.toolchains.specIn(item["when"]))};
        const QList<ConfigNode> lists =
            item.isMapping() ? QList{item["spec"], item["one_of"], item["any_of"]} : QList{item};
        QList<Requirement> rules;
        for (const ConfigNode& list : filtered(lists, std::not_fn(&ConfigNode::isEmpty))) {
            Requirement& rule = rules.emplace_back(common);
            if (list.key == u"any_of")
                rule.policy = Requirement::Policy::AnyOf;
            for (const ConfigNode& spec : list.list())
                rule.specs.append(CAIRN_TRY(m_site.toolchains.specIn(spec)));
        }
        if (rules.isEmpty())
            return failure("bad-setting", "This needs spec, one_of or any_of.", item.location());
        return rules;
    }

    Site& m_site;
};

const YamlNode& compilerFacts() {
    static const YamlNode facts = YamlFile::table("spack/defaults.yaml");
    return facts;
}

/// Spack would run the compiler to learn what the entry already says.
Result<External> externalOfOldCompiler(const ConfigNode& entry) {
    Spec spec = CAIRN_TRY(externalSpecIn(entry));
    spec.name = compilerFacts()["renamed_compilers"].textsByKey().value(spec.name, spec.name);
    const ConfigNode& paths = entry["paths"];
    const ConfigNode& fortran = paths["fc"].isScalar() ? paths["fc"] : paths["f77"];
    QJsonObject programs;
    QStringList languages;
    QString folder;
    for (const auto& [key, language, program] : {std::tuple{"c", "c", &paths["cc"]},
                                                 {"cxx", "c++", &paths["cxx"]},
                                                 {"fortran", "fortran", &fortran}}) {
        if (!program->isScalar())
            continue;
        programs[key] = program->text;
        languages.append(language);
        if (folder.isEmpty())
            folder = QFileInfo(program->text).path();
    }
    if (programs.isEmpty())
        return failure("bad-setting", "A compiler needs one of its paths.", entry.location());
    if (spec.name == u"gcc")
        spec.settings.append(Setting{.name = "languages", .values = languages, .exact = true});
    if (spec.name == u"llvm")
        spec.settings.append(Setting{"flang", {fortran.isScalar() ? "true" : "false"}});
    QJsonObject attributes{{"compilers", programs}};
    for (const char* key : {"flags", "environment", "extra_rpaths"}) {
        if (!entry[key].isNull())
            attributes[key] = entry[key].toJson();
    }
    const qsizetype bin = (folder + '/').lastIndexOf(u"/bin/");
    return External{spec, bin > 0 ? folder.left(bin) : folder, entry["spec"].location(),
                    entry["modules"].texts(), attributes};
}

} // namespace

void readPackageSettings(Site& site) {
    const ConfigNode entries = site.settings["packages"];
    for (const ConfigNode& entry : entries.items)
        site.packages[entry.key] = PackageEntryReader(site).read(entry);
}

void convertOldCompilers(Site& site, const HostFacts& host) {
    const ConfigNode section = site.settings["compilers"];
    if (section.items.isEmpty())
        return;
    const auto isExternal = [&](const QString& name) { return !site[name].externals.isEmpty(); };
    if (std::ranges::any_of(compilerFacts()["compilers"].texts(), isExternal))
        return site.problems.append(
            {"unused-setting",
             "compilers: has no effect, because packages: has a compiler. List these there too.",
             section.keyLocation(), Severity::Warning});
    // One file may serve machines with different systems.
    const QList<ConfigNode> all = mapped(section.items, [](const ConfigNode& item) {
        return item["compiler"].isNull() ? item : item["compiler"];
    });
    const QList<ConfigNode> ofHost = filtered(all, [&](const ConfigNode& entry) {
        return entry["operating_system"].text == host.distribution;
    });
    for (const ConfigNode& entry : ofHost.isEmpty() ? all : ofHost) {
        if (const Result<External> external = externalOfOldCompiler(entry))
            site.packages[external->spec.name].externals.append(*external);
        else
            site.problems.append(external.error());
    }
}

} // namespace cairn::spack
