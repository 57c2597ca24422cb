#include "core/easybuild/build/build_recipe.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/easybuild/recipe/parameters.h"
#include "core/easybuild/recipe/site_rules.h"
#include "core/easybuild/site/settings.h"
#include "core/model/fixes.h"

namespace cairn::easybuild {

BuildRecipe::BuildRecipe(const Easyconfig& recipe, const HostSettings& host, SiteEasyBuild site,
                         EasyconfigLoader& loader)
    : m_recipe(recipe),
      m_host(host),
      m_site(std::move(site)),
      m_loader(loader),
      m_templates(recipe.templates),
      m_installFolder(host.tree.softwareRoot() + '/' + recipe.identity.module()),
      m_scratchFolder(host.buildFolderOf(recipe.identity.id())),
      m_cores(std::max(host.scheduler.cores, 1)) {
    m_buildFolder = flag("buildininstalldir") ? m_installFolder : m_scratchFolder + "/work";
    for (const char* parameter : {"parallel", "maxparallel"}) {
        if (const Value limit = take(parameter); limit.isBool() && !limit.isTruthy())
            m_cores = 1;
        else if (limit.text.toInt() > 0)
            m_cores = std::min(m_cores, limit.text.toInt());
    }
    for (const char* setting : {"parallel", "max-parallel"}) {
        if (const int limit = m_site[setting].toInt(); limit > 0)
            m_cores = std::min(m_cores, limit);
    }
    m_templates.set("rpath_enabled", isEnabled("rpath", m_site) ? "true" : "false");
    m_templates.set("installdir", m_installFolder);
    m_templates.set("builddir", m_buildFolder);

    m_templates.set("parallel", QString::number(m_cores));
    setCudaTemplates();
}

QStringList BuildRecipe::cudaCapabilities() {
    const QStringList own = texts("cuda_compute_capabilities");
    const QStringList ofHost = m_site.listOf("cuda-compute-capabilities");
    return ofHost.isEmpty() ? own : ofHost;
}

QString BuildRecipe::archiveRoot() const {
    const QString ofEb = m_site.listOf("repositorypath").join('/'); // A folder may follow.
    const bool sameTree = m_site.withTreeOfEb({}).tree.softwareRoot() == m_host.tree.softwareRoot();
    return sameTree && !ofEb.isEmpty() ? ofEb : m_host.tree.prefix + "/ebfiles_repo";
}

bool BuildRecipe::dependsOn(const QString& software) const {
    const Dependency* dependency = findBy(m_recipe.dependencies, &Dependency::name, software);
    return dependency && !dependency->filtered &&
           !isFilteredBy(m_site.listOf("filter-deps"), *dependency);
}

QList<QStringList> BuildRecipe::choices(const Value& list) const {
    QList<QStringList> all;
    for (const Value& entry : list.asList()) {
        if (const Value chosen = forArchitecture(entry, context().host.architecture);
            !chosen.isNone())
            all.append(chosen.texts());
    }
    return all;
}

void BuildRecipe::setCudaTemplates() {
    const QStringList dotted = cudaCapabilities();
    if (dotted.isEmpty())
        return;
    const QStringList bare = mapped(dotted, [](QString version) { return version.remove('.'); });
    m_templates.set("cuda_compute_capabilities", dotted.join(','));
    m_templates.set("cuda_cc_space_sep", dotted.join(' '));
    m_templates.set("cuda_cc_semicolon_sep", dotted.join(';'));
    m_templates.set("cuda_cc_space_sep_no_period", bare.join(' '));
    m_templates.set("cuda_cc_cmake", bare.join(';'));
    m_templates.set("cuda_cc_nvhpc", "cc" + bare.join(",cc"));
    m_templates.set("cuda_int_comma_sep", bare.join(','));
    m_templates.set("cuda_int_space_sep", bare.join(' '));
    m_templates.set("cuda_int_semicolon_sep", bare.join(';'));
    m_templates.set("cuda_sm_comma_sep", "sm_" + bare.join(",sm_"));
    m_templates.set("cuda_sm_space_sep", "sm_" + bare.join(" sm_"));
}

void BuildRecipe::requireResolved(const QString& parameter, const Value& value) {
    for (const QString& name : m_templates.unresolvedIn(value.text)) {
        if (name.startsWith(u"cuda_"))
            refuseForCapabilities(parameter);
        else
            refuse(parameter, compose("Cairn has no value for %(%1)s.", name));
    }
    for (const Value& item : value.items)
        requireResolved(parameter, item);
}

Value BuildRecipe::take(const QString& parameter) {
    requireResolved(parameter, m_recipe.raw(parameter));
    m_taken.insert(parameter);
    return m_templates.expand(m_recipe.raw(parameter));
}

bool BuildRecipe::flag(const QString& parameter) {
    if (parameter == u"keepsymlinks" && !m_recipe.sets(parameter))
        return majorVersionOf(m_site) >= 5;
    return m_recipe.sets(parameter) ? take(parameter).isTruthy()
                                    : parameters::isOnByDefault(parameter);
}

QString BuildRecipe::text(const QString& parameter, const QString& fallback) {
    const Value value = take(parameter);
    if (!value.items.isEmpty())
        refuse(parameter, compose("%1 is a list, which asks for several builds.", parameter));
    return value.isTruthy() ? value.text : fallback;
}

QStringList BuildRecipe::texts(const QString& parameter) {
    const Value value = take(parameter);
    if (!value.isTruthy())
        return {};
    if (!std::ranges::all_of(value.asList(), &Value::isText))
        refuse(parameter, compose("%1 must be text, or a list of texts.", parameter), "bad-value");
    return value.texts();
}

void BuildRecipe::pass(const QStringList& parameters) {
    for (const QString& parameter : parameters)
        m_taken.insert(parameter);
}

void BuildRecipe::requirePlainName(const QString& parameter, const QString& name) {
    if (!isPlainWord(name) || name.contains('/') || name.startsWith('-') || name.startsWith('.'))
        refuse(parameter,
               compose("'%1' becomes part of paths and commands. It may hold only letters, digits "
                       "and _-+.@, "
                       "and not start with a dash or a dot.",
                       name),
               "unsafe-name");
}

void BuildRecipe::refuse(const QString& parameter, const QString& message, const QString& code,
                         const QList<Fix>& fixes) {
    const Refusal refusal{parameter, {code, message, {}, Severity::Error, fixes}};
    if (!m_refusals.contains(refusal))
        m_refusals.append(refusal);
}

Problem BuildRecipe::locate(const Refusal& refusal) const {
    Problem problem = refusal.problem;
    problem.location = refusal.parameter.isEmpty()
                           ? Location{m_recipe.file.id()}
                           : m_loader.outline(m_recipe).locate(refusal.parameter);
    return problem;
}

Problems BuildRecipe::refusals() const {
    return mapped(m_refusals, [this](const Refusal& refusal) { return locate(refusal); });
}

std::optional<BuildRecipe::Refusal> BuildRecipe::firstUnsupported() const {
    const auto codeOf = [](const Refusal& refusal) { return refusal.problem.code; };
    const Refusal* found = findBy(m_refusals, codeOf, u"unsupported");
    return found ? std::optional(*found) : std::nullopt;
}

void BuildRecipe::refuseForCapabilities(const QString& parameter) {
    const QString message =
        compose("%1 is built for particular GPUs. Set cuda_compute_capabilities for the host.",
                identity().name);
    const auto messageOf = [](const Refusal& refusal) { return refusal.problem.message; };
    if (!findBy(m_refusals, messageOf, message))
        refuse(parameter, message, "undefined-template",
               {settingFix("Name the GPUs…", m_host, "cuda_compute_capabilities", "8.0",
                           "The CUDA compute capabilities of the host's GPUs. On a GPU node, "
                           "`nvidia-smi --query-gpu=compute_cap --format=csv` prints them.")});
}

void BuildRecipe::refuseWhatIsLeft() {
    if (findBy(m_recipe.dependencies, &Dependency::alternative, true))
        refuse("builddependencies", "Its dependencies ask for several builds.");
    const QStringList known = parameters::acceptedBy(m_recipe.easyblock());
    for (const QString& written : m_recipe.written) {
        const QString parameter = parameters::canonical(written);
        const bool atDefault =
            m_recipe.raw(parameter).isTruthy() == parameters::isOnByDefault(parameter);
        if (!m_taken.contains(parameter) && !atDefault && known.contains(parameter))
            refuse(parameter,
                   compose("Cairn cannot honour %1 in a %2 build.", written, m_recipe.easyblock()));
    }
}

} // namespace cairn::easybuild
