// Spack's settings, locks, records and packages, and Cairn's lock of a Spack stack.
#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/spack/config/environment.h"
#include "core/spack/config/lock_file.h"
#include "core/spack/config/spec_meaning.h"
#include "core/spack/edit/argument_edits.h"
#include "core/workspace/queries/stack_lock.h"
#include "tests/fuzz/parsers.h"

#include <QRegularExpression>
#include <QTemporaryDir>

namespace cairn::test {
namespace {

/// The packages of tests/formats/2, and a folder for the files that an input stands for.
struct FuzzedSite {
    FuzzedSite() {
        HostFacts facts = HostFacts::ofThisMachine();
        facts.packagesFile = write("packages.yaml", "packages: {}").id();
        for (const QByteArray name : {"one", "two"})
            write(name + "/repo.yaml", "repo: {namespace: " + name + '}');
        facts.ofEcosystems.set(spack::SpackHost{{"x86_64_v3"}});
        const Catalog catalog({Repository::open(TESTS_FOLDER "/formats/2").value()});
        snapshot = snapshot.withCatalog(catalog).withFacts(facts);
    }

    RecipeFile write(const QString& name, const QByteArray& bytes) const {
        writeFile(folder.filePath(name), bytes).value();
        return file(name);
    }

    RecipeFile file(const QString& name) const { return RecipeFile::onDisk(folder.filePath(name)); }

    spack::PackageLoader loaderWith(const QString& name, const QByteArray& bytes) {
        return {packages, snapshot.withDraft(file(name), bytes).context()};
    }

    spack::PackageText packageOf(const QByteArray& bytes) {
        const QString name = "packages/app/package.py";
        spack::PackageLoader loader = loaderWith(name, bytes);
        return spack::PackageText::of(file(name), loader).value_or(spack::PackageText());
    }

    QTemporaryDir folder;
    Snapshot snapshot;
    spack::PackageCache packages{snapshot.reader()};
    SharedAnalysis analysis;
};

Parser onSite(QString (*property)(const QByteArray&, FuzzedSite&), int rounds) {
    const auto prepare = [property]() -> Property {
        const auto site = std::make_shared<FuzzedSite>();
        return [property, site](const QByteArray& input) { return property(input, *site); };
    };
    return {prepare, rounds};
}

/// The parts are a spack.yaml, and the site.yaml beside it.
QString settingsHaveTheirPlacesAndGroupsTheirOrder(const QByteArray& input, FuzzedSite& site) {
    // A path under repos: must not lead out of the site's folder.
    static const QRegularExpression wayOut(R"([/$~\\]|\.\.)");
    if (input.contains("repos") && QString::fromUtf8(input).contains(wayOut))
        return {};
    const QByteArrayList texts = partsOfInput(input, 2);
    const RecipeFile stack = site.file("spack.yaml");
    const RecipeFile included = site.file("site.yaml");
    spack::PackageLoader loader(
        site.packages,
        site.snapshot.withDraft(stack, texts[0]).withDraft(included, texts[1]).context());
    const auto environment = spack::Environment::of({stack}, loader);
    for (const Problem& problem : environment.problems) {
        const Location& place = problem.location;
        if (place.file.isEmpty() || !isWithin(place.span, texts[place.file == stack.id() ? 0 : 1]))
            return "It has no place in its file: " + toText(problem);
    }
    QStringList earlier;
    for (const spack::Environment::Group& group : environment.groups) {
        if (!std::ranges::all_of(group.needs, [&](auto& need) { return earlier.contains(need); }))
            return "A group comes before one that it needs: " + group.name;
        earlier.append(group.name);
    }
    const QByteArray written = environment.site.toYaml(environment.site.installSettings(), 0);
    const auto back = YamlFile::parse({}, written);
    return back ? "" : "Spack would be given: " + QString::fromUtf8(written);
}

/// The parts are two specs and a version.
QString aJoinedSpecHasTheVersionsOfBoth(const QByteArray& input) {
    const QByteArrayList parts = partsOfInput(input, 3);
    const auto one = spack::Spec::parse(parts[0]);
    const auto other = spack::Spec::parse(parts[1]);
    const auto exact = spack::Versions::parse('=' + QString::fromUtf8(parts[2]));
    if (!one || !other || !exact || !exact->single())
        return {};
    const spack::Version version = *exact->single();
    const bool isInOne = one->versions.contains(version);
    const bool isInOther = other->versions.contains(version);
    if (!other->isBare() && spack::implies(*one, *other) && isInOne && !isInOther)
        return "The first spec is said to satisfy the second.";
    const auto both = spack::constrained(*one, *other);
    const bool isRight = !both || both->versions.contains(version) == (isInOne && isInOther);
    return isRight ? "" : "Together they are: " + both->toText();
}

QString aLockThatIsReadIsWhole(const QByteArray& input, FuzzedSite& site) {
    const spack::PackageLoader loader = site.loaderWith("spack.lock", input);
    const RecipeFile file = site.file("spack.lock");
    const Graph graph = spack::readLock(file, loader).value_or(Graph());
    for (qsizetype i = 0; i < graph.nodes.size(); ++i) {
        if (std::ranges::any_of(graph.nodes[i].edges, [i](auto& edge) { return edge.to >= i; }))
            return "A node comes before its dependency.";
    }
    const auto lock = spack::SpackLock::read(file, loader);
    if (!lock) {
        const Location& place = lock.error().location;
        return place.file == file.id() && isWithin(place.span, input) ? "" : toText(lock.error());
    }
    // A node is complete once its dependencies are, so no node on a cycle ever is.
    QSet<QString> complete;
    const auto isComplete = [&](const auto& edge) { return complete.contains(edge.hash); };
    for (qsizetype round = 0; round < lock->nodes.byHash().size(); ++round) {
        for (const spack::SharedPrebuilt& node : lock->nodes.byHash()) {
            if (std::ranges::all_of(node->edges, isComplete))
                complete.insert(node->hash);
        }
    }
    const bool isWhole = complete.size() == lock->nodes.byHash().size() &&
                         std::ranges::all_of(lock->roots + lock->includedRoots, isComplete);
    return isWhole ? "" : "A node is missing, or depends on itself.";
}

QString aRecordHasItsOwnSettingsAndNamesOneFolder(const QByteArray& input) {
    const auto node = spack::Prebuilt::fromRecord(parseJson(input), spack::Prebuilt::Origin::Cache);
    if (!node)
        return {};
    for (const spack::Setting& flag : node->flags) {
        const bool isOfRecord =
            flag.kind == spack::Setting::Kind::Platform || flag.name == u"namespace";
        if (!node->has(flag) && !isOfRecord)
            return "It lacks its own " + flag.name;
    }
    const QString folder = node->name + '-' + node->attributes.version.text() + '-' + node->hash;
    return folder.contains('/') || folder.startsWith('.') ? "Its folder is " + folder : "";
}

QString aLockOfOtherModulesDiffers(const QByteArray& input, FuzzedSite& site) {
    if (!site.analysis)
        site.analysis = site.snapshot.analyse({site.write("spack.yaml", "spack: {specs: [app]}")});
    if (!site.analysis->resolution().solvable())
        return "The stack has no graph.";
    const RecipeFile file = site.write("spack.yaml.lock", input);
    const auto pinned = compareWithLock(site.snapshot, site.analysis);
    if (!pinned)
        return pinned.error().location.file == file.id() ? "" : toText(pinned.error());
    const bool differs = findBy(pinned->resolution.problems, &Problem::code, u"lock-differs");
    const qsizetype locked = parseJson(input).value("nodes").toObject().size();
    return differs || locked == pinned->resolution.graph.nodes.size() ? "" : "Nothing differs.";
}

QString aPackageStillParsesAfterAnEdit(const QByteArray& input, FuzzedSite& site) {
    const auto callsIn = [](const spack::PackageText& some) {
        return std::ranges::count(some.statements, spack::Statement::Kind::Call,
                                  &spack::Statement::kind);
    };
    const spack::PackageText text = site.packageOf(input);
    const auto calls = filtered(text.statements, [](const spack::Statement& statement) {
        return statement.kind == spack::Statement::Kind::Call;
    });
    if (calls.isEmpty())
        return {};
    const spack::Statement& call = calls[qChecksum(input) % calls.size()];
    for (const spack::Argument& argument : call.arguments) {
        if (!isWithin(argument.span, input) || argument.value.begin < argument.span.begin ||
            argument.value.end > argument.span.end)
            return "A value is outside its argument.";
    }
    const spack::PackageText shorter = site.packageOf(applied(input, text.remove(call)));
    if (shorter.statements.isEmpty() || callsIn(shorter) != calls.size() - 1)
        return "Removing a call gives: " + QString::fromUtf8(shorter.bytes);
    const auto added = text.addDirective(call.name.toUtf8() + "()");
    const spack::PackageText longer = site.packageOf(applied(input, added.value_or(TextEdits())));
    if (added && callsIn(longer) != calls.size() + 1)
        return "Adding a call gives: " + QString::fromUtf8(longer.bytes);
    return {};
}

QString anArgumentReadsBackAsItWasSet(const QByteArray& input, FuzzedSite& site) {
    static const QStringList lists{"types", "values", "packages"};
    static const QStringList words{"condition", "package", "reference", "name"};
    const spack::PackageText text = site.packageOf(input);
    const quint16 chance = qChecksum(input);
    for (const spack::DirectiveTable& table : spack::DirectiveTable::all()) {
        const QList<spack::Statement> calls = table.callsIn(text);
        if (calls.isEmpty())
            continue;
        const qsizetype row = chance % calls.size();
        for (const spack::DirectiveField& field : table.fields) {
            const bool isList = lists.contains(field.holds);
            if ((!isList && !words.contains(field.holds)) || !table.valueOf(field, calls[row]))
                continue;
            const QStringList items =
                QStringList{"run", "link", "test"}.first(isList ? 1 + (chance % 3) : 1);
            const QByteArray after =
                applied(input, spack::setArgument(table, field, calls[row], items, text));
            const QList<spack::Statement> edited = table.callsIn(site.packageOf(after));
            if (edited.size() != calls.size() ||
                table.valueOf(field, edited[row]).value_or(QString()).remove(' ') !=
                    items.join(','))
                return "Setting " + field.key + " gives: " + QString::fromUtf8(after);
        }
    }
    return {};
}

} // namespace

Parsers spackParsers() {
    return {{"scopes", onSite(settingsHaveTheirPlacesAndGroupsTheirOrder, 500)},
            {"spec_meaning", Parser::of(aJoinedSpecHasTheVersionsOfBoth, 5000)},
            {"spack_lock", onSite(aLockThatIsReadIsWhole, 2000)},
            {"node_record", Parser::of(aRecordHasItsOwnSettingsAndNamesOneFolder, 2000)},
            {"stack_lock", onSite(aLockOfOtherModulesDiffers, 300)},
            {"package_text", onSite(aPackageStillParsesAfterAnEdit, 400)},
            {"arguments", onSite(anArgumentReadsBackAsItWasSet, 300)}};
}

} // namespace cairn::test
