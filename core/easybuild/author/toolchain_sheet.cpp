#include "core/easybuild/author/toolchain_sheet.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/easybuild/author/bump.h"
#include "core/easybuild/recipe/python_literal.h"
#include "core/easybuild/resolve/alternatives.h"

namespace cairn::easybuild {
namespace {

QString roleOf(const QString& software) {
    const ToolchainKind* own = ToolchainKind::named(software);
    if (own && (!own->isComposite() || own->mpi == u"built-in"))
        return "compiler";
    if (software == u"CUDA" || software == u"CUDAcore")
        return "cuda";
    for (const QString& name : ToolchainKind::names()) {
        const ToolchainKind& kind = *ToolchainKind::named(name);
        if (kind.mpi == software)
            return "mpi";
        if (kind.maths.contains(software.section('.', 0, 0)) || software.startsWith(u"imkl"))
            return "maths";
    }
    return "other";
}

/// The software that can fill a role.
QStringList softwareFor(const QString& role) {
    QStringList software;
    for (const QString& name : ToolchainKind::names())
        software.append(role == u"mpi" ? ToolchainKind::named(name)->mpi
                                       : ToolchainKind::named(name)->maths.value(0));
    software.removeDuplicates();
    software.removeAll(QString());
    return role == u"cuda" ? QStringList{"CUDA"} : software;
}

bool restsOn(const QString& name, const QString& compiler) {
    return name == compiler ||
           std::ranges::any_of(ToolchainKind::named(name)->below, [&](const QString& lower) {
               return lower != u"GCCcore" && restsOn(lower, compiler);
           });
}

/// Returns EasyBuild's name for a toolchain of these parts, or an empty string. A name that is
/// already in use is preferred.
QString usualNameFor(const QString& compiler, const QString& mpi, const QString& blas,
                     const EasyconfigLoader& loader) {
    QStringList names = filtered(ToolchainKind::names(), [&](const QString& name) {
        const ToolchainKind& kind = *ToolchainKind::named(name);
        return name != compiler && !kind.cuda && kind.mpi == mpi && kind.maths.value(0) == blas &&
               restsOn(name, compiler);
    });
    std::ranges::stable_partition(names, [&](const QString& name) {
        return !loader.context().source->filesStartingWith(name + '-').isEmpty();
    });
    return names.value(0);
}

/// The user's choices. Where the user has chosen nothing, the old toolchain's part is used.
class Design {
public:
    Design(Toolchain base, ToolchainChoices choices, EasyconfigLoader& loader)
        : m_base(std::move(base)), m_choices(std::move(choices)), m_loader(loader) {
        chooseCompiler();
        choosePart("mpi", "MPI");
        choosePart("maths", "Maths");
        choosePart("cuda", "CUDA");
        const QString usual =
            usualNameFor(compiler.name, parts["mpi"].name, parts["maths"].name, loader);
        toolchain = {m_choices.value("name", usual),
                     m_choices.value("version", m_base.version + ".1")};
        options.append({.key = "name",
                        .label = "Name",
                        .value = toolchain.name,
                        .help = usual.isEmpty() ? "EasyBuild has no name for these parts." : ""});
        options.append({.key = "version", .label = "Version", .value = toolchain.version});
    }

    Toolchain toolchain;
    Toolchain compiler;
    QMap<QString, Identity> parts; ///< The parts by role. A part with no name is left out.
    QList<Option> options;

private:
    void add(const QString& key, const QString& label, const QString& value,
             const QStringList& values) {
        options.append(
            {.key = key,
             .label = label,
             .kind = Option::Kind::Choice,
             .value = value,
             .choices = mapped(values, [](const QString& v) { return Choice{v, v}; }),
             .trouble = values.contains(value) ? "" : "no such recipe for this compiler"});
    }

    void chooseCompiler() {
        const auto role = [](const Toolchain& level) { return roleOf(level.name); };
        const auto all = filtered(availableToolchains(m_loader), [&](const Toolchain& level) {
            return role(level) == u"compiler" && level.name != u"GCCcore";
        });
        const Toolchain* own = findBy(m_loader.hierarchy(m_base), role, u"compiler");
        const QString value = m_choices.value(
            "compiler", (own && all.contains(*own) ? *own : all.value(0)).toString());
        compiler = Toolchain::parse(value).value_or(Toolchain());
        add("compiler", "Compiler", value, mapped(all, &Toolchain::toString));
    }

    void choosePart(const QString& role, const QString& label) {
        QList<Identity> fitting;
        for (const QString& software : softwareFor(role))
            fitting += mapped(m_loader.recipesOf(software), &Easyconfig::identity);
        fitting.removeIf([&](const Identity& part) {
            return !part.toolchain.isSystem() &&
                   !m_loader.hierarchy(compiler).contains(part.toolchain);
        });
        QString usual = "none";
        for (const Dependency& old : m_loader.dependenciesOf(m_base)) {
            const auto alike =
                filtered(fitting, [&](const Identity& p) { return p.name == old.name; });
            const Identity* same = findBy(alike, &Identity::version, old.version);
            if (!alike.isEmpty() && usual == u"none")
                usual = (same ? *same : alike.first()).module();
        }
        const QString value = m_choices.value(role, usual);
        const auto module = [](const Identity& part) { return part.module(); };
        const auto shortName = [](const Identity& p) {
            return p.name + '/' + p.version + p.suffix;
        };
        const Identity* chosen = findBy(fitting, module, value);
        chosen = chosen ? chosen : findBy(fitting, shortName, value);
        parts[role] = chosen ? *chosen : Identity();
        add(role, label, chosen ? chosen->module() : value,
            QStringList{"none"} + mapped(fitting, module));
    }

    Toolchain m_base;
    ToolchainChoices m_choices;
    EasyconfigLoader& m_loader;
};

Draft recipeFor(const Toolchain& toolchain, const QList<Identity>& parts,
                const RecipeDestination& destination) {
    const auto present = filtered(parts, [](const Identity& part) { return !part.name.isEmpty(); });
    QByteArray lines;
    for (const Identity& part : present) {
        lines += "    (" + pythonText(part.name) + ", " + pythonText(part.prefix + part.version);
        if (!part.toolchain.isSystem() || !part.suffix.isEmpty())
            lines += ", " + pythonText(part.suffix);
        lines += part.toolchain.isSystem() ? "),\n" : ", " + pythonPair(part.toolchain) + "),\n";
    }
    const QString text = compose(
        "easyblock = 'Toolchain'\n\nname = %1\nversion = %2\n\nhomepage = '(none)'\n"
        "description = %3\n\ntoolchain = SYSTEM\n\ndependencies = [\n%4]\n\n"
        "moduleclass = 'toolchain'\n",
        pythonText(toolchain.name), pythonText(toolchain.version),
        pythonText("A toolchain of " + mapped(present, &Identity::name).join(", ") + '.'), lines);
    return {destinationFile(destination, {toolchain.name, toolchain.version}), text.toUtf8()};
}

/// The libraries that go with a BLAS. ScaLAPACK and FFTW.MPI are built with `withMpi`.
QList<Identity> furtherMaths(const Design& design, const Toolchain& withMpi, Bump& bump,
                             EasyconfigLoader& loader) {
    const ToolchainKind* kind = ToolchainKind::named(design.toolchain.name);
    QStringList names = kind ? kind->maths.mid(1) : QStringList();
    if (names.contains("ScaLAPACK") && names.contains("FFTW"))
        names.insert(names.indexOf("FFTW") + 1, "FFTW.MPI");
    QList<Identity> parts;
    for (const QString& name : std::as_const(names)) {
        const bool needsBlas = name == u"ScaLAPACK";
        const auto examples = filtered(loader.recipesOf(name), [&](const Easyconfig* recipe) {
            return needsBlas ? findBy(recipe->dependencies, &Dependency::name,
                                      design.parts["maths"].name) != nullptr
                             : recipe->identity.suffix.isEmpty();
        });
        if (examples.isEmpty())
            continue;
        const bool needsMpi = needsBlas || name == u"FFTW.MPI";
        parts.append(bump.counterpartOf(
            {examples.first()->identity, false, needsMpi ? withMpi : design.compiler}));
        bump.prefer(parts.last());
    }
    return parts;
}

Result<> requireUsable(const Design& design, const ToolchainChoices& choices,
                       EasyconfigLoader& loader) {
    const QStringList keys = mapped(design.options, &Option::key);
    for (const QString& key : choices.keys()) {
        if (!keys.contains(key))
            return failure("unknown-key",
                           compose("Cannot choose %1. The keys are %2.", key, keys.join(", ")));
    }
    for (const Option& option : design.options) {
        if (!option.trouble.isEmpty())
            return failure("bad-value",
                           compose("%1 cannot be %2. With %3 it can be: %4.", option.key,
                                   option.value, design.compiler.toString(),
                                   mapped(option.choices, &Choice::value).join(", ")));
    }
    if (design.toolchain.name.isEmpty())
        return failure("bad-value",
                       "EasyBuild has no name for a toolchain of these parts. Give it one.");
    if (loader.match(design.toolchain).file)
        return failure("would-overwrite",
                       compose("%1 exists. Choose another version.", design.toolchain.toString()));
    return {};
}

} // namespace

ToolchainSheet sheetOf(const Toolchain& toolchain, const ToolchainChoices& choices,
                       EasyconfigLoader& loader) {
    ToolchainSheet sheet{.toolchains = mapped(availableToolchains(loader), &Toolchain::toString),
                         .options = Design(toolchain, choices, loader).options};
    for (const Toolchain& level : loader.hierarchy(toolchain)) {
        ToolchainSheet::Level row{level.toString(),
                                  level.isSystem() ? std::nullopt : loader.match(level).file};
        if (roleOf(level.name) == u"compiler")
            row.parts["compiler"] = {level.name + ' ' + level.version};
        for (const Dependency& part : loader.dependenciesOf(level)) {
            if (part.name != u"GCCcore")
                row.parts[roleOf(part.name)].append(
                    (part.name + ' ' + part.version + part.suffix).trimmed());
        }
        sheet.levels.append(row);
    }
    return sheet;
}

Result<Proposal> deriveToolchain(const Toolchain& toolchain, const ToolchainChoices& choices,
                                 const RecipeDestination& destination, EasyconfigLoader& loader) {
    const Design design(toolchain, choices, loader);
    CAIRN_TRY(requireUsable(design, choices, loader));
    const Identity compiler{design.compiler.name, design.compiler.version};
    const Identity mpi = design.parts["mpi"];
    const Identity blas = design.parts["maths"];
    const Toolchain withMpi{usualNameFor(compiler.name, mpi.name, {}, loader),
                            design.toolchain.version};
    const bool inLevels = !mpi.name.isEmpty() && !blas.name.isEmpty() && !withMpi.name.isEmpty();
    if (inLevels && loader.match(withMpi).file &&
        !findBy(loader.dependenciesOf(withMpi), &Dependency::version, mpi.version))
        return failure(
            "would-overwrite",
            compose("%1 exists, with another MPI. Choose another version.", withMpi.toString()));

    Proposal proposal{.title = "Derive " + design.toolchain.toString()};
    const Draft level = recipeFor(withMpi, {compiler, mpi}, destination);
    if (inLevels && !loader.match(withMpi).file)
        proposal.drafts.append(level);
    EasyconfigLoader drafted =
        proposal.drafts.isEmpty() ? loader : loader.withDraft(level.file, level.bytes);
    Bump bump(inLevels ? withMpi : design.compiler, destination, drafted);
    bump.prefer(blas);
    const QList<Identity> maths =
        furtherMaths(design, inLevels ? withMpi : design.compiler, bump, drafted);
    proposal.drafts += bump.derivation().proposal.drafts;
    proposal.drafts +=
        recipeFor(design.toolchain,
                  QList{compiler, mpi, blas} + maths + QList{design.parts["cuda"]}, destination);
    proposal.targets = {proposal.drafts.last().file};
    proposal.problems = bump.derivation().proposal.problems;
    if (!ToolchainKind::named(design.toolchain.name))
        proposal.problems.append(
            {"left-to-do",
             compose("To compile with %1, eb needs a class of that name in its include-toolchains.",
                     design.toolchain.name),
             {proposal.targets.first().id()},
             Severity::Warning});
    return proposal;
}

} // namespace cairn::easybuild
