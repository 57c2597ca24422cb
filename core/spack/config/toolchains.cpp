#include "core/spack/config/toolchains.h"

#include "core/base/lists.h"
#include "core/spack/config/spec_meaning.h"

namespace cairn::spack {
namespace {

/// A toolchain is a spec, or a list of specs whose edges each hold under a condition.
Result<Spec> toolchainIn(const ConfigNode& entry) {
    Spec toolchain;
    for (const ConfigNode& item : entry.list()) {
        if (item.isMapping() && item["spec"].isNull())
            return failure("bad-setting", "This needs a spec.", item.location());
        Spec part = CAIRN_TRY((item.isMapping() ? item["spec"] : item).toSpec());
        if (!std::ranges::all_of(part.dependencies, &Spec::direct))
            return failure("bad-setting", "A toolchain may have % dependencies, and no ^.",
                           item.location());
        for (Spec& edge : part.dependencies) {
            if (item["when"].isNull())
                continue;
            const Spec when = CAIRN_TRY(item["when"].toSpec());
            edge.when = std::make_shared<const Spec>(
                edge.when ? CAIRN_TRY(constrained(*edge.when, when)) : when);
        }
        toolchain = CAIRN_TRY(constrained(toolchain, part));
    }
    return toolchain;
}

/// The solver tells constraints apart by their addresses, so each use of a toolchain must have
/// lists of its own. Writing to every item sees to that.
void placeAt(Spec& spec, Span span) {
    spec.span = spec.nameSpan = spec.versionSpan = spec.hashSpan = span;
    for (Setting& setting : spec.settings)
        setting.span = span;
    for (Spec& dependency : spec.dependencies)
        placeAt(dependency, span);
}

} // namespace

Toolchains::Toolchains(const ConfigNode& section, Problems& problems) {
    for (const ConfigNode& entry : section.items) {
        Result<Spec> toolchain = toolchainIn(entry);
        m_specs[entry.key] = toolchain.value_or(Spec());
        if (toolchain)
            continue;
        if (toolchain.error().location.file.isEmpty())
            toolchain.error().location = entry.keyLocation();
        problems.append(toolchain.error());
    }
}

Result<Spec> Toolchains::expand(Spec spec) const {
    if (m_specs.isEmpty())
        return spec;
    const auto isToolchain = [&](const Spec& edge) {
        return edge.direct && m_specs.contains(edge.name);
    };
    const QList<Spec> named = filtered(spec.dependencies, isToolchain);
    spec.dependencies.removeIf(isToolchain);
    for (Spec& dependency : spec.dependencies)
        dependency = CAIRN_TRY(expand(dependency));
    for (const Spec& edge : named) {
        Spec toolchain = m_specs[edge.name];
        placeAt(toolchain, edge.span);
        for (Spec& compiler : toolchain.dependencies)
            compiler.propagates = compiler.propagates || edge.propagates;
        spec = CAIRN_TRY(constrained(spec, toolchain));
    }
    return spec;
}

Result<SharedSpec> Toolchains::specIn(const ConfigNode& value) const {
    const Result<Spec> spec = expand(CAIRN_TRY(value.toSpec()));
    if (!spec)
        return failure(spec.error().code, spec.error().message, value.location());
    return std::make_shared<const Spec>(*spec);
}

} // namespace cairn::spack
