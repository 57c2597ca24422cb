#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "tests/core/spack/package_suite.h"

namespace cairn::test {

/// Groups, rounds, compilers and locks: what a whole stack adds to the solving of one spec.
class StackSolvingTest : public PackageSuite {
    Q_OBJECT

    void addCompiledApp() {
        add("gcc", "tags = ['compiler']\nversion('14')\nversion('12')\nprovides('c')\n"
                   "depends_on('c', type='build')");
        add("llvm", "tags = ['compiler']\nversion('18')\nprovides('c')");
        add("app", "version('1')\ndepends_on('c', type='build')");
        configure("gcc: {externals: [{spec: gcc@12, prefix: /usr}]}");
    }

    void addLockedStack() {
        add("lib", "version('1')\nvariant('fast', default=False)");
        add("app", "version('1')\ndepends_on('lib')");
        add("other", "version('1')\ndepends_on('lib')");
        stack("specs: [app]");
        VERIFY_SUCCESS(cairn("lock --spack spack.yaml"));
        add("lib", "version('2')\nversion('1')\nvariant('fast', default=False)");
    }

    RecipeFile stack(const QByteArray& body) const {
        return here->write("spack.yaml", "spack:" + ('\n' + body).replace('\n', "\n  ") + '\n');
    }

    /// Solves with the command, on the host for which the lock was written.
    QString resolved(const QString& words) const {
        QStringList nodes;
        for (const QJsonValue node :
             cairn("resolve --json " + words).json().value("nodes").toArray())
            nodes.append(node["name"].toString() + '@' + node["version"].toString() +
                         (node["variants"]["fast"].toBool() ? "+fast" : ""));
        nodes.sort();
        return nodes.join(' ');
    }

private slots:
    void aGroupCompilesWithWhatAnotherBuilds() {
        addCompiledApp();
        const QByteArray groups = "specs:\n- {group: tools, specs: [gcc@14]}\n"
                                  "- {group: apps, specs: [app %gcc@14]";
        const Resolution resolution = check(stack(groups + ", needs: [tools]}"));
        QCOMPARE(summary(resolution), "app@1, gcc@12, gcc@14");
        const Node* app = findBy(resolution.graph.nodes, &Node::name, u"app");
        QCOMPARE(resolution.graph.nodes[app->edges.first().to].version, "14");
        VERIFY_HAS(summary(check(stack(groups + '}'))), "gcc@14 is not configured, only gcc@12");
    }

    void aCompilerThatIsNotConfiguredIsNamed() {
        addCompiledApp();
        VERIFY_HAS(solve("app %llvm"), "The compiler llvm is not configured.");
        for (const QByteArray rule : {"app: {require: '%c=llvm'}", "c: {require: llvm}"}) {
            configure("gcc: {externals: [{spec: gcc@12, prefix: /usr}]}\n" + rule);
            VERIFY_HAS(solve("app"), "The compiler llvm is not configured.");
        }
    }

    void aNodeThatIsNotCompiledMissesAPreferenceForACompiler() {
        addCompiledApp();
        add("data", "version('1')");
        add("app", "version('2')\nversion('1')\ndepends_on('c', type='build')\n"
                   "depends_on('data', when='@2')");
        configure("gcc: {externals: [{spec: gcc@12, prefix: /usr}]}\nall: {prefer: ['%gcc']}");
        QCOMPARE(solve("app"), "app@1, gcc@12");
        configure("gcc: {externals: [{spec: gcc@12, prefix: /usr}]}\nall: {require: ['%gcc']}");
        QCOMPARE(solve("app"), "app@2, data@1, gcc@12");
    }

    void roundsHoldAsManyRootsAsTheyCanAndReuseEachOther() {
        add("base", "version('2')\nversion('1')");
        add("lib", "version('2')\nversion('1')");
        add("a", "version('1')\ndepends_on('lib@2')\ndepends_on('base')");
        add("b", "version('1')\ndepends_on('lib@1')\ndepends_on('base@1')");
        add("d", "version('1')\ndepends_on('lib@1')");
        add("never", "version('1')\ndepends_on('lib@3')");
        const QByteArray unify = "concretizer: {unify: when_possible}\n";
        QCOMPARE(summary(check(stack(unify + "specs: [a, b, d]"))),
                 "a@1, b@1, base@1, d@1, lib@1, lib@2");
        VERIFY_HAS(summary(check(stack(unify + "specs: [never, a, b]"))),
                   "No graph can have never.");
    }

    void theToolsOfAnExtensionUseItsInterpreter() {
        add("python", "tags = ['build-tools']\nversion('3')\nversion('2')");
        add("tool", "version('2')\nversion('1')\ndepends_on('python@3', when='@2', type='build')");
        const QByteArray tool = "version('1')\ndepends_on('tool', type='build')\n";
        add("user", tool + "depends_on('python@2')");
        add("module", tool + "extends('python@2')");
        QCOMPARE(solve("user"), "python@2, python@3, tool@2, user@1");
        QCOMPARE(solve("module"), "module@1, python@2, tool@1");
    }

    void aDependencyCannotBeForANewerCpu() {
        add("lib", "version('1')");
        add("app", "version('1')\ndepends_on('lib')");
        QCOMPARE(solve("app target=x86_64_v2 ^lib target=x86_64"), "app@1, lib@1");
        VERIFY_HAS(solve("app target=x86_64 ^lib target=x86_64_v2"),
                   "The target of app must run the code of lib.");
    }

    void anExternalWithRulesOfItsOwnStillHasTheTargetOfAll() {
        add("lib", "version('1')");
        const QByteArray all = "all: {require: [target=x86_64_v2]}\n";
        const QByteArray external = "lib: {externals: [{spec: lib@1, prefix: /usr}]";
        configure(all + external + '}');
        const QString plain = check("lib").graph.nodes.first().hash;
        configure(all + external + ", require: ['@1']}");
        QCOMPARE(check("lib").graph.nodes.first().hash, plain);
    }

    void aVirtualWithAPackageFileIsNotSaidToLackVersions() {
        add("mpi", "virtual = True");
        add("wire", "version('1')\nprovides('mpi')");
        add("app", "version('1')\ndepends_on('mpi')");
        configure("wire: {buildable: false}");
        VERIFY_HAS(solve("app"), "app needs mpi.");
    }

    void aConflictMovesAPackageToAnOlderTarget() {
        add("lib", "version('1')\nconflicts('target=x86_64_v3:')");
        QCOMPARE(solve("lib"), "lib@1");
    }

    void propagatedValuesDisplaceDefaultsButNotWhatIsAskedFor() {
        const QByteArray kinds =
            "version('1')\nvariant('k', default='a', values=('a', 'b', 'c'), multi=True)\n";
        add("low", kinds);
        add("top", kinds + "depends_on('low')");
        QCOMPARE(solve("top k==b"), "low@1 k=b, top@1 k=b");
        QCOMPARE(solve("top k==b ^low k=c"), "low@1 k=b,c, top@1 k=b");
    }

    void theTypesOfAnEdgeRestrictIt() {
        add("low", "version('1')");
        add("mid", "version('2')\nversion('1')\ndepends_on('low', when='@2', type='run')\n"
                   "depends_on('low', when='@1', type='link')");
        add("top", "version('1')\ndepends_on('mid')");
        QCOMPARE(solve("mid %[deptypes=run] low"), "low@1, mid@2");
        QCOMPARE(solve("mid %[deptypes=link] low"), "low@1, mid@1");
        QCOMPARE(solve("top ^[deptypes=link] low"), "low@1, mid@1, top@1");
        QCOMPARE(solve("top ^[deptypes=link,run] low"), "low@1, mid@2, top@1");
        QCOMPARE(check("top ^[deptypes=build] low").problems.first().code, "unsolvable");
        VERIFY_HAS(solve("top ^[deptypes=lnik] low"), "deptypes= takes build, link and run.");
        add("mid", "version('2')\nversion('1')\ndepends_on('low', when='@2', type='run')\n"
                   "conflicts('%[deptypes=run] low')");
        QCOMPARE(solve("mid"), "mid@1");
    }

    void aDependencyOfAnExternalMustBeOneOtherExternal() {
        addCompiledApp();
        const auto problemWith = [&](const QByteArray& external, const QString& spec) {
            configure("gcc: {externals: [{spec: gcc@12, prefix: /a}, {spec: gcc@14, prefix: /b}]}\n"
                      "app: {externals: [{prefix: /c, " +
                      external + "}]}");
            const Problem problem = check(spec).problems.value(0);
            return compose("%1 %2: %3", problem.location.line, nameOf(problem.severity),
                           problem.message);
        };
        VERIFY_HAS(problemWith("spec: app@1 %gcc@9", "app"),
                   "3 error: The external app@1 depends on gcc@9, which is no other external.");
        VERIFY_HAS(problemWith("spec: app@1 %gcc@9", "app %gcc@12"), "3 warning: The external");
        VERIFY_HAS(problemWith("spec: app@1, dependencies: [{id: cc}]", "app"), "3 error");
        VERIFY_HAS(problemWith("spec: app@1 %gcc", "app"), "Cairn takes gcc@14 /b.");
        VERIFY_HAS(problemWith("spec: app@1 ^app", "app"), "which makes a cycle");
    }

    void aRequirementPropagatesNoCompiler() {
        addCompiledApp();
        add("lib", "version('1')\ndepends_on('c', type='build')");
        add("app", "version('1')\ndepends_on('c', type='build')\ndepends_on('lib')");
        configure("gcc: {externals: [{spec: gcc@12, prefix: /a}]}\nlib: {prefer: ['%gcc']}\n"
                  "llvm: {externals: [{spec: llvm@18, prefix: /b}]}\napp: {require: '%%c=llvm'}");
        QCOMPARE(solve("app"), "app@1, gcc@12, lib@1, llvm@18");
        QCOMPARE(solve("app %%c=llvm"), "app@1, lib@1, llvm@18");
    }

    void preferencesThatCannotBeMetAreNamed() {
        add("lib", "version('2')");
        configure("lib: {version: ['1.0.3']}\nall: {target: [aarch64]}");
        const QString said = mapped(check("lib").problems, &Problem::message).join('\n');
        VERIFY_HAS(said, "lib@1.0.3");
        VERIFY_HAS(said, "aarch64");
    }

    void aLockHoldsUnchangedRoots() {
        addLockedStack();
        QCOMPARE(resolved("spack.yaml"), "app@1 lib@1");
        QCOMPARE(resolved("spack.lock"), "app@1 lib@1");
        QCOMPARE(resolved("spack.yaml --fresh"), "app@1 lib@2");
        stack("specs: [app, other]");
        QCOMPARE(resolved("spack.yaml"), "app@1 lib@1 other@1");
        stack("specs: [app, other ^lib@2]");
        VERIFY_HAS(cairn("check spack.yaml").text(), "spack.lock holds app");
        stack("specs: [app, other ^lib@2]\nconcretizer: {unify: false}");
        QCOMPARE(resolved("spack.yaml"), "app@1 lib@1 lib@2 other@1");
        stack("specs: [app ^lib@2]");
        QCOMPARE(resolved("spack.yaml"), "app@1 lib@2");
    }

    void theFormTellsOfALockAndOfARequiredTarget() {
        configure("all: {require: [target=x86_64]}");
        addLockedStack();
        VERIFY_HAS(cairn("why spack.yaml lib").out, "1 is from a lock");
        VERIFY_HAS(cairn("options spack.yaml").out, "all:target=x86_64\n");
        VERIFY_HAS(cairn("set spack.yaml all:target=x86_64_v2").text(),
                   "This rule sets the target.");
    }

    void aTargetOfTheCommandMayStartWithAHash() {
        add("lib", "version('2')\nversion('1')");
        VERIFY_SUCCESS(cairn("build lib@1"));
        const QString hash =
            cairn("resolve --json lib@1").json().value("nodes")[0]["hash"].toString().left(7);
        QCOMPARE(resolved("lib/" + hash), "lib@1");
        QCOMPARE(resolved('/' + hash), "lib@1");
        VERIFY_HAS(cairn("check lib@2/" + hash).text(), "is lib@1 for");
    }

    void aChoiceAsksToSolveAgain() {
        addLockedStack();
        VERIFY_SUCCESS(cairn("set spack.yaml lib:variant.fast=true"));
        QCOMPARE(resolved("spack.yaml"), "app@1 lib@2+fast");
        stack("specs: [app]");
        VERIFY_SUCCESS(cairn("set spack.yaml all:variant.fast=true"));
        QCOMPARE(resolved("spack.yaml"), "app@1 lib@2+fast");
    }

    void anIncludedLockBringsItsGraphAndItsHashes() {
        addLockedStack();
        const QString hash =
            cairn("resolve --json spack.lock").json().value("nodes")[0]["hash"].toString();
        VERIFY_SUCCESS(here->run("mkdir base; mv spack.yaml spack.lock base"));
        stack("include: [base/spack.lock]\nspecs: [other]");
        QCOMPARE(resolved("spack.yaml"), "app@1 lib@1 other@1");
        const QByteArray apart = "include: [base/spack.lock]\nconcretizer: {reuse: false}\n";
        stack(apart + "specs: [other]");
        QCOMPARE(resolved("spack.yaml"), "app@1 lib@1 lib@2 other@1");
        stack(apart + "specs: [other ^/" + hash.left(7).toUtf8() + ']');
        QCOMPARE(resolved("spack.yaml"), "app@1 lib@1 other@1");
        stack(apart + "specs: [other ^lib/zzzzzzz]");
        VERIFY_HAS(cairn("check spack.yaml").text(), "[unknown-hash]");
    }

    void aDamagedLockHoldsNothingAndSaysWhy() {
        addLockedStack();
        QJsonObject lock = parseJson(here->read("spack.lock"));
        lock["concrete_specs"] = QJsonObject();
        here->write("spack.lock", jsonLine(lock));
        VERIFY_HAS(cairn("check spack.yaml").text(), "but lacks it. So it holds nothing.");
        QCOMPARE(resolved("spack.yaml"), "app@1 lib@2");
    }
};

CAIRN_SUITE(StackSolvingTest)

} // namespace cairn::test

#include "stack_solving_test.moc"
