#include "tests/support/generations.h"
#include "tests/support/test.h"

#include <QCryptographicHash>
#include <QJsonArray>
#include <QJsonObject>

namespace cairn::test {

class UpgradeTest : public Suite {
    Q_OBJECT

    static QByteArray digestOf(const QByteArray& bytes) {
        return QCryptographicHash::hash(bytes, QCryptographicHash::Sha256).toHex();
    }

    /// The recipes that have been added since the last call go into this repository.
    void shelve(const QString& folder) const {
        here->run("mkdir -p site upstream src; find . -maxdepth 1 -name '*.eb' -exec mv {} " +
                  folder + " ';'");
    }

    void setStack(const QByteArray& entries) const {
        here->write("s/stack.yaml", "easyconfigs: [" + entries + "]\n");
    }

    Outcome upgrade(const QString& words) const {
        shelve("upstream");
        return here->run("cairn upgrade s/stack.yaml " + words +
                         " --repo site --repo upstream --into site --sources src");
    }

    QString entries() const { return here->read("s/stack.yaml").mid(14).chopped(2); }
    QString site() const { return here->run("ls site | xargs").out.trimmed(); }

    void addLibrary() const {
        here->add("GCCcore", "1");
        here->add("lib", "1",
                  "sources = [SOURCE_TAR_GZ]\npatches = ['lib-%(version)s.patch']\nchecksums = ['" +
                      digestOf("one") + "', '" + digestOf("patch") + "']\n",
                  "GCCcore/1");
        here->write("upstream/lib-1.patch", "patch");
        here->add("mid", "1", "dependencies = [('lib', '1')]\n", "GCCcore/1");
        here->add("top", "1", "dependencies = [('mid', '1')]\n", "GCCcore/1");
        setStack("top-1-GCCcore-1, lib-1-GCCcore-1");
    }

private slots:
    void aVersionIsDerivedAndCarriedThrough() {
        addLibrary();
        shelve("upstream");
        const QByteArray own =
            "\xEF\xBB\xBF" +
            easyconfig("own", "1", "dependencies = [(\"lib\", \"1\")]  # für uns\n", "GCCcore/1")
                .replace('\n', "\r\n");
        here->write("site/own-1-GCCcore-1.eb", own);
        setStack("top-1-GCCcore-1, lib-1-GCCcore-1, own-1-GCCcore-1");
        const Outcome refused = upgrade("lib=2");
        QCOMPARE(refused.status, 1);
        VERIFY_HAS(refused.err, "Cannot upgrade lib to 2.");

        here->write("src/lib-2.tar.gz", "two");
        const Outcome preview = upgrade("lib=2 --dry-run");
        VERIFY_HAS(preview.out,
                   "rebuild lib/2-GCCcore-1\nrebuild mid/1-GCCcore-1\nrebuild "
                   "top/1-GCCcore-1\nrebuild own/1-GCCcore-1\nIt leaves 5 builds on local.");
        QCOMPARE(site(), "own-1-GCCcore-1.eb");

        VERIFY_SUCCESS(upgrade("lib=2"));
        QCOMPARE(site(), "lib-2-GCCcore-1.eb lib-2.patch mid-1-GCCcore-1.eb own-1-GCCcore-1.eb");
        QCOMPARE(entries(), "top-1-GCCcore-1, lib-2-GCCcore-1.eb, own-1-GCCcore-1");
        VERIFY_HAS(here->read("site/lib-2-GCCcore-1.eb"),
                   digestOf("two") + "', '" + digestOf("patch"));
        QCOMPARE(here->read("site/own-1-GCCcore-1.eb"), QByteArray(own).replace("\"1\"", "\"2\""));
        VERIFY_HAS(here->read("upstream/mid-1-GCCcore-1.eb"), "('lib', '1')");
        VERIFY_HAS(upgrade("lib=2").err, "Nothing has to change.");
        VERIFY_HAS(upgrade("lib").err, "Nothing has to change.");
    }

    void aSourceThatIgnoresTheVersionIsPointedOut() {
        const QByteArray checksums = "checksums = ['" + digestOf("one") + "']\n";
        here->add("fixed", "1", "sources = ['fixed.tar.gz']\n" + checksums);
        here->add("lib", "1", "sources = [SOURCE_TAR_GZ]\n" + checksums);
        here->write("src/lib-2.tar.gz", "two");
        setStack("fixed-1, lib-1");
        const Outcome outcome = upgrade("fixed=2 lib=2");
        VERIFY_SUCCESS(outcome);
        VERIFY_HAS(outcome.err, "Its source is still that of fixed 1.");
        QCOMPARE(outcome.err.count("Its source is still"), 1);
    }

    void installsThatKeepTheirNamesAreCountedAsBuilds() {
        here->add("lib", "1");
        here->add("lib", "2");
        here->add("other", "1");
        here->add("app", "1", "dependencies = [('lib', '1'), ('other', '1')]\n");
        setStack("app-1");
        shelve("upstream");
        VERIFY_SUCCESS(here->run("cairn build s/stack.yaml --repo upstream --prefix apps"));
        const QJsonObject answer = upgrade("lib --prefix apps --json").json();
        QCOMPARE(answer["rebuilds"], QJsonArray({"lib/2", "app/1"}));
        QCOMPARE(answer["builds"]["local"], 2);
    }

    void theNewestThatWorksIsTaken() {
        addLibrary();
        here->add("GCCcore", "2");
        here->add("zlib", "1", {}, "GCCcore/1");
        here->add("zlib", "2", {}, "GCCcore/2");
        here->add("lib", "2", "dependencies = [('zlib', '2')]\n", "GCCcore/2");
        here->add("lib", "3", "dependencies = [('absent', '1')]\n", "GCCcore/1");
        const Outcome outcome = upgrade("lib");
        VERIFY_SUCCESS(outcome);
        VERIFY_HAS(outcome.err, "hint: Cannot upgrade lib to 3. No recipe for absent 1");
        QCOMPARE(here->read("site/lib-2-GCCcore-1.eb"),
                 easyconfig("lib", "2", "dependencies = [('zlib', '1')]\n", "GCCcore/1"));
        const Outcome refused = upgrade("lib");
        QCOMPARE(refused.status, 1);
        VERIFY_HAS(refused.err, "lib-3-GCCcore-1.eb:7:");
    }

    void suffixesAndToolchainsFollow() {
        addGenerations(*here);
        setStack("app-1-gompi-1-CUDA-11.0.eb");
        const Outcome outcome = upgrade("CUDA=13.0");
        VERIFY_SUCCESS(outcome);
        QCOMPARE(site(),
                 "OpenMPI-1-GCC-1.eb app-1-gompi-1-CUDA-13.0.eb comm-3-GCCcore-1-CUDA-13.0.eb");
        QCOMPARE(entries(), "app-1-gompi-1-CUDA-13.0.eb");
        QCOMPARE(here->read("site/app-1-gompi-1-CUDA-13.0.eb"),
                 here->read("upstream/app-1-gompi-1-CUDA-11.0.eb").replace("11.0", "13.0"));
        VERIFY_HAS(upgrade("GCC=2").err, "GCC is a toolchain.");
    }

    void aPartOfAToolchainIsUpgradedInIt() {
        here->add("GCC", "1");
        here->add("OpenMPI", "4", {}, "GCC/1");
        here->add("OpenMPI", "5", {}, "GCC/1");
        here->add("gompi", "1",
                  "dependencies = [('GCC', '1'), ('OpenMPI', '4', '', ('GCC', '1'))]");
        here->add("app", "1", {}, "gompi/1");
        setStack("app-1-gompi-1");
        const Outcome outcome = upgrade("OpenMPI");
        VERIFY_SUCCESS(outcome);
        QCOMPARE(site(), "gompi-1.eb");
        VERIFY_HAS(outcome.err, "warning: gompi/1 keeps its name, but now has OpenMPI 5.");
        VERIFY_HAS(outcome.out, "rebuild app/1-gompi-1");
    }

    void aBundleFollowsAndFetchesOnlyWhatIsNew() {
        here->add("Python", "3.1");
        here->add("Python", "3.2");
        here->add("Python", "4.0");
        const auto bundle = [](const QByteArray& version, const QByteArray& source) {
            return easyconfig("Tkinter", version,
                              "dependencies = [('Python', version)]\nexts_list = [\n"
                              "    ('six', '1', {'checksums': ['" +
                                  digestOf("six") +
                                  "']}),\n"
                                  "    ('tk', version, {'checksums': ['" +
                                  digestOf(source) +
                                  "']}),\n]\n"
                                  "exts_defaultclass = 'PythonPackage'\n"
                                  "exts_default_options = {'source_urls': ['file:///nowhere']}\n");
        };
        here->write("Tkinter-3.1.eb", bundle("3.1", "old"));
        here->write("src/tk-3.2.tar.gz", "new");
        const QByteArray lines = "dependencies = [('Python', '3.1'), ('Tkinter', '%(pyver)s')]";
        here->add("app", "1", lines);
        setStack("app-1");
        VERIFY_SUCCESS(upgrade("Python"));
        QCOMPARE(here->read("site/Tkinter-3.2.eb"), bundle("3.2", "new"));
        VERIFY_HAS(here->read("site/app-1.eb"), QByteArray(lines).replace("3.1", "3.2"));
    }

    void aTemplateLeavesNoCopyOfTheOldVersion() {
        here->add("Python", "3.1");
        here->add("Python", "3.2");
        here->add("Tkinter", "3.1", "dependencies = [('Python', '3.1')]");
        here->add("app", "1", "dependencies = [('Python', '3.1'), ('Tkinter', '%(pyver)s')]");
        setStack("app-1");
        VERIFY_SUCCESS(upgrade("Python"));
        QCOMPARE(site(), "Tkinter-3.2.eb app-1.eb");
    }

    void aRecipeThatIsNotAffectedIsNotCopied() {
        here->add("lib", "1");
        here->add("lib", "2");
        here->write("kit-1-x.eb", easyconfig("kit", "1", "versionsuffix = '-x'"));
        here->add("app", "1", "dependencies = [('kit', '1-x')]");
        setStack("app-1, lib-1");
        VERIFY_SUCCESS(upgrade("lib"));
        QCOMPARE(site(), "");
    }

    void aMissingRecipeOfOtherSoftwareIsNotDerived() {
        here->add("lib", "1");
        here->add("lib", "2");
        here->write("kit-4-x.eb", easyconfig("kit", "4", "versionsuffix = '-x'"));
        here->write("set-4-2d.eb", easyconfig("set", "4", "versionsuffix = '-2d'"));
        here->add("app", "1", "dependencies = [('kit', '5', '-x'), ('set', '5', '-2d')]");
        setStack("app-1, lib-1");
        upgrade("lib=2");
        QCOMPARE(entries(), "app-1, lib-2.eb");
        QCOMPARE(site(), "");
    }

    void otherLinesEntriesAndBootstrapCopiesStay() {
        here->add("zlib", "1");
        here->add("GCCcore", "1", "builddependencies = [('zlib', '1')]");
        for (const char* version : {"0", "1", "2"})
            here->add("zlib", version, {}, "GCCcore/1");
        for (const char* version : {"2.7", "3.1", "3.2"})
            here->add("Python", version, {}, "GCCcore/1");
        setStack("zlib-0-GCCcore-1, zlib-1-GCCcore-1, Python-2.7-GCCcore-1, Python-3.1-GCCcore-1");
        const Outcome outcome = upgrade("zlib Python");
        VERIFY_SUCCESS(outcome);
        QCOMPARE(entries(), "zlib-0-GCCcore-1, zlib-2-GCCcore-1.eb, Python-2.7-GCCcore-1, "
                            "Python-3.2-GCCcore-1.eb");
        QCOMPARE(site(), "");
        QCOMPARE(outcome.err.count("[not-upgraded]"), 3);
    }

    void mistakesAreNamed() {
        addLibrary();
        here->add("lib", "2", {}, "GCCcore/1");
        VERIFY_HAS(upgrade("lip").err, "The graph has no lip. Did you mean lib?");
        VERIFY_HAS(upgrade("lib=../2").err, "'../2' cannot be a version.");
        VERIFY_HAS(here->run("cairn upgrade s/stack.yaml lib --repo upstream").err, "Give --into");
        VERIFY_HAS(
            here->run("cairn upgrade s/stack.yaml lib --repo upstream --repo site --into site").err,
            "[unused-copy]");
    }

    void aConflictNamesTheUpgradeThatEndsIt() {
        addLibrary();
        here->add("lib", "2", {}, "GCCcore/1");
        here->add("top", "1", "dependencies = [('mid', '1'), ('lib', '2')]\n", "GCCcore/1");
        shelve("upstream");
        const QString check = "cairn check s/stack.yaml --repo site --repo upstream";
        VERIFY_HAS(here->run(check).out, "fix: Use lib 2 everywhere: cairn upgrade " +
                                             here->path("s/stack.yaml") + " 'lib/1=2'");
        VERIFY_SUCCESS(upgrade("lib/1=2"));
        VERIFY_SUCCESS(here->run(check));
    }
};

CAIRN_SUITE(UpgradeTest)

} // namespace cairn::test

#include "upgrade_test.moc"
