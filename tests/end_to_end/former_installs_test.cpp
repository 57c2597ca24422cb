#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/spack/package/host_tooling.h"
#include "core/spack/spec/platform.h"
#include "core/spack/spec/target.h"
#include "core/workspace/queries/stack_lock.h"
#include "tests/support/released_files.h"
#include "tests/support/test.h"

namespace cairn::test {

/// What becomes of the Spack installs and the locks of a release that had hashes of its own.
class FormerInstallsTest : public Suite {
    Q_OBJECT

    Outcome cairn(const QString& words, const QString& prefix = "apps") const {
        return here->run("cairn " + words + " --repo . --prefix " + prefix);
    }

    QString plan(const QString& target = "spack.yaml") const {
        return cairn("plan " + target).text().simplified();
    }

    void replaceIn(const QString& path, const QByteArray& old, const QByteArray& text) const {
        QVERIFY(here->read(path).contains(old));
        here->write(path, here->read(path).replace(old, text));
    }

    QString hostTarget() const {
        writeToolLock(here->snapshot(), here->file("spack.yaml")).value();
        const QJsonObject lock = parseJson(here->read("spack.lock"));
        here->run("rm spack.lock");
        const QJsonValue root = lock["concrete_specs"][lock["roots"][0]["hash"].toString()];
        return spack::Platform::fromRecord(root["arch"].toObject()).target;
    }

    /// The release built for the newest generic target of its host, which is now this machine.
    void layOutTree() const {
        VERIFY_SUCCESS(layOutSamples(*here, "1-spack"));
        const auto isGeneric = [](const QString& name) {
            return spack::Target::named(name).vendor.isEmpty();
        };
        const QStringList generic = filtered(spack::Target::named(hostTarget()).lineage, isGeneric);
        VERIFY_SUCCESS(here->run(compose(
            "sed -i s/target=x86_64_v3/target=%1/ apps/.cairn/installs/*.json; mv spack.yaml.lock "
            "former.json",
            generic.first())));
    }

    void addUser() const {
        here->write("packages/user/package.py", R"(from spack.package import *
class User(Package):
    has_code = False
    version("1")
    depends_on("lib+fast")
    def install(self, spec, prefix):
        symlink(spec["lib"].prefix, prefix.link)
)");
        replaceIn("spack.yaml", "+fast]", "+fast, user]");
    }

private slots:
    void theyAreListedVerifiedAndRemoved() {
        layOutTree();
        VERIFY_HAS(here->run("cairn installed --prefix apps").out, "app/1-jlu3zpb");
        VERIFY_SUCCESS(here->run("cairn verify --prefix apps app/1-jlu3zpb lib/1-wee7o5m"));
        VERIFY_HAS(here->run("cairn uninstall --prefix apps lib/1-wee7o5m").text(),
                   "app/1-jlu3zpb");
        VERIFY_SUCCESS(here->run("cairn uninstall --prefix apps app/1-jlu3zpb"));
        VERIFY_HAS(plan(), "installed lib/1-wee7o5m");
        VERIFY_HAS(plan(), "build app/1-");
    }

    void nothingIsBuiltAgain() {
        layOutTree();
        VERIFY_HAS(plan(), "installed app/1-jlu3zpb");
        VERIFY_HAS(cairn("build spack.yaml").text(), "Nothing to build");
        VERIFY_SUCCESS(here->run("cairn uninstall --prefix apps tool/1-6rxsm5x"));
        VERIFY_HAS(cairn("build spack.yaml").text(), "Nothing to build");
    }

    void newPackagesAreBuiltOnThem() {
        layOutTree();
        addUser();
        VERIFY_HAS(cairn("build spack.yaml").text(), "1 installed");
        VERIFY_HAS(here->run("readlink apps/*/user-*/link").out, "/lib-1-wee7o5m");
        VERIFY_HAS(here->run("cat apps/modules/all/user/*").out, "lib/1-wee7o5m");
        VERIFY_HAS(cairn("build spack.yaml").text(), "Nothing to build");
        VERIFY_HAS(cairn("build spack.yaml --reuse").text(), "Nothing to build");
    }

    void aRebuildStaysInItsPlace() {
        layOutTree();
        VERIFY_HAS(cairn("build spack.yaml --rebuild").text(), "app/1-jlu3zpb: installed");
        VERIFY_HAS(cairn("build spack.yaml").text(), "Nothing to build");
        QCOMPARE(here->run("ls apps/linux-* | wc -l").out, "3\n");
    }

    void anotherBuildIsNotTakenForThem_data() {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QByteArray>("old");
        QTest::addColumn<QByteArray>("text");
        const auto add = [](const char* name, const char* file, const char* old, const char* text) {
            QTest::newRow(name) << file << QByteArray(old) << QByteArray(text);
        };
        add("a variant", "spack.yaml", "+fast", "~fast");
        add("flags", "spack.yaml", "+fast", "+fast cflags=-g");
        add("an external", "spack.yaml", "vendor@1", "vendor@2");
        add("a recipe", "packages/lib/package.py", "prefix.data", "prefix.other");
        add("a target", "apps/.cairn/installs/lib-1-wee7o5m.json", "target=", "target=other");
    }

    void anotherBuildIsNotTakenForThem() {
        QFETCH(QString, file);
        QFETCH(QByteArray, old);
        QFETCH(QByteArray, text);
        layOutTree();
        replaceIn(file, old, text);
        const QString planned = plan();
        VERIFY_HAS(planned, "build lib/1-");
        VERIFY_HAS(planned, "build app/1-");
        VERIFY_HAS(planned, "installed tool/1-6rxsm5x");
    }

    void aNewLockIsTheSameForEveryTree() {
        layOutTree();
        VERIFY_SUCCESS(cairn("lock spack.yaml --reuse"));
        QVERIFY(!here->read("spack.yaml.lock").contains("jlu3zpb"));
        VERIFY_HAS(cairn("build spack.yaml.lock").text(), "Nothing to build");
        VERIFY_HAS(cairn("build spack.yaml.lock", "empty").text(), "3 installed");
    }

    void aFormerLockFindsItsInstalls() {
        layOutTree();
        const Outcome outcome = here->run("mv former.json spack.yaml.lock; cairn build "
                                          "spack.yaml.lock --repo . --prefix apps");
        VERIFY_SUCCESS(outcome);
        VERIFY_HAS(outcome.text(), "Nothing to build");
        VERIFY_HAS(outcome.text(), "old-lock");
    }

    void aFormerLockBuildsItsVersions() {
        VERIFY_SUCCESS(layOutSamples(*here, "1-spack"));
        replaceIn("packages/lib/package.py", "    version(", "    version(\"2\")\n    version(");
        VERIFY_HAS(plan(), "lib/1-wee7o5m is in the lock, and is not needed");
        QVERIFY(writeToolLock(here->snapshot(), here->file("spack.yaml")));
        VERIFY_SUCCESS(cairn("build spack.yaml.lock", "empty"));
        QCOMPARE(here->run("ls empty/linux-* | cut -d- -f1,2 | xargs").out, "app-1 lib-1 tool-1\n");
    }

    void aFormerLockRefusesAnotherRecipe() {
        VERIFY_SUCCESS(layOutSamples(*here, "1-spack"));
        replaceIn("packages/lib/package.py", "prefix.data", "prefix.other");
        const Outcome outcome = cairn("build spack.yaml.lock", "empty");
        QCOMPARE(outcome.status, 1);
        VERIFY_HAS(outcome.text(), "The recipe or a patch of lib/1-");
    }

    void aLockOfTheSecondFormatPinsTheVariants() {
        VERIFY_SUCCESS(layOutReleasedFiles(*here, 2));
        HostFacts facts{.architecture = "x86_64", .distribution = "debian12"};
        facts.packagesFile = here->write("packages.yaml", "packages: {}\n").id();
        facts.ofEcosystems.set(spack::SpackHost{{"x86_64_v3"}});
        const auto codes = [&] {
            const auto pinned =
                resolvePinned(here->snapshot().withFacts(facts), {here->file("spack.yaml.lock")});
            return mapped(pinned.value().resolution.problems, &Problem::code);
        };
        QCOMPARE(codes(), QStringList());
        replaceIn("spack.yaml", "+fast", "~fast");
        QVERIFY(codes().contains("lock-differs"));
    }
};

CAIRN_SUITE(FormerInstallsTest)

} // namespace cairn::test

#include "former_installs_test.moc"
