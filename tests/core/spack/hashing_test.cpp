#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/spack/package/host_tooling.h"
#include "core/spack/solve/dag_hash.h"
#include "core/workspace/queries/stack_lock.h"
#include "tests/core/spack/hashed_site.h"
#include "tests/core/spack/package_suite.h"

namespace cairn::test {

/// The hashes here are those that Spack 1.3.0.dev0 gave on Debian 12, with no network.
class HashingTest : public PackageSuite {
    Q_OBJECT

    Snapshot onDebian() const {
        HostFacts facts = snapshot().facts();
        facts.distribution = "debian12";
        facts.ofEcosystems.set(spack::SpackHost{{"zen2"}});
        return snapshot().withFacts(facts);
    }

    QString hashOf(const QString& spec) const {
        const Resolution resolution = onDebian().resolve({RecipeFile::typed(spec)});
        return resolution.solvable() ? resolution.graph.nodes[resolution.graph.roots.first()].hash
                                     : summary(resolution);
    }

    void replaceIn(const QString& name, const QByteArray& old, const QByteArray& text) const {
        QVERIFY(here->read(hashedPackagePath(name)).contains(old));
        here->write(hashedPackagePath(name),
                    here->read(hashedPackagePath(name)).replace(old, text));
    }

    QJsonObject lockOfStack(const QByteArray& body) const {
        const auto path = writeToolLock(onDebian(), here->write("spack.yaml", "spack:\n" + body));
        return parseJson(path.and_then([](const QString& file) { return readFile(file); }).value());
    }

private slots:
    void hashesAreThoseOfSpack_data() {
        QTest::addColumn<QString>("spec");
        QTest::addColumn<QString>("hash");
        const auto add = [](const char* name, const char* spec, const char* hash) {
            QTest::newRow(name) << QString(spec).replace("COMMIT", QString(40, 'f')) << hash;
        };
        add("a checksum", "plain", "jz7vdk4a7ggru2bpv6skqxfezrslcblg");
        add("an MD5", "plain@1", "ahfsix4nx634waqo2qjtgrjjao5zuhxb");
        add("several values", "plain+fast level=7", "mk5jboyr7vagnzslnkdmntwpnwhfap3q");
        add("a vendor's target", "plain target=zen2", "rye2mklf2sbvmmngj5itxa7cdvq74gsj");
        add("all kinds of syntax", "syntax", "5bl2zdsvsqdgdzmhtpl6vbi3j2leinsh");
        add("the default body", "methods@1", "peultrltgce3mofpainqbso7kjku2ugl");
        add("one body applies", "methods@2", "qh3xz3nu6beqjzagkjejfwfxs25gkz75");
        add("two bodies apply", "methods@3", "z62jdjkxjdbketcq7hqu3ociitobtelu");
        add("a body for a far dependency", "methods+deep ^plain+loud",
            "luqm5ppntskvb2sfsnaxoffozdhsski6");
        add("a repeated patch", "patched", "6vdajrwoiongs5rpzyun7pit6lgnhzq7");
        add("a patch from a URL", "patched@1", "t3wxvir2dnoysfvqmtb3okzkylmxwotz");
        add("inherited patches", "heir", "jzpokc56b7etanufa6nwwzckc67qa4ax");
        add("dependents' patches", "after-patched", "aj3zgvxn6ef3rwuop2vi7e7dk47js4q5");
        add("a dependent's conditional patch", "after-patched ^patched@1",
            "2gg2sscqohj4q3pqedi3uflv53vusq47");
        add("a commit", "fetched@5", "xf54mqwpmdnxtlcyk4z7gpvkz4czgoso");
        add("a branch", "fetched@4", "xif66k6dhzgprkd3xsa3wi7jpmxpqjx3");
        add("a revision", "fetched@3", "edukmesedjxys4tgc7ksrv3fngqihi37");
        add("a checksum with no URL", "fetched@2", "a7webbwhja5v6umzskgvj5ut6kxghq5e");
        add("a commit of the user", "fetched@4 commit=COMMIT", "uuv7nfuje7lu5lc77p562rfgv2t5btlr");
        add("a git reference", "fetched@git.topic=5", "ys2q5ywjd25nbcvht7o53xr3jeczlu2s");
        add("a bare commit", "fetched@COMMIT=2", "yu2toipenib23hyfggwdhttzafhu7abe");
        add("a git commit", "fetched@git.COMMIT=2", "hd5kbrbjgohaxbhactrpoqof2op6hf72");
        add("a dev_path", "fetched@5 dev_path=/src", "ea75i6e4gaenzihcvcdgsq3bydjbqulc");
        add("an external", "vendor@1", "abxjvllnitljqldqy3ultbis5aocahde");
        add("an external with modules", "vendor@7", "bjl77zm6kqgwg6vrqxbmnhdlf32bpwvy");
        add("flags of a compiler, a line and a requirement", "flagged",
            "3bfcrknns6r2jklesehlrwxpw64hwlbs");
        add("the user's flags", "flagged cflags='-pipe -I /x' ^inner cflags=-g",
            "wzjkni3ushyifoir7jwfr6qx4dhyi7tc");
        add("propagated flags", "flagged cxxflags==-O3", "wjmkzvt5xzc2dsok6czlrsx2eorbi6fx");
    }

    void hashesAreThoseOfSpack() {
        QFETCH(QString, spec);
        QFETCH(QString, hash);
        writeHashedSite(*here);
        QCOMPARE(hashOf(spec), hash);
    }

    void theSpellingOfAFileChangesNoHash() {
        writeHashedSite(*here);
        const QString hash = hashOf("syntax");
        const QByteArray text = here->read(hashedPackagePath("syntax"));
        here->write(hashedPackagePath("syntax"), "\xef\xbb\xbf# Für uns.\n" + text);
        replaceIn("syntax", "\n", "\r\n");
        replaceIn("syntax", "0x10", "(16)");
        QCOMPARE(hashOf("syntax"), hash);
    }

    void aBodyThatCannotRunChangesNoHash() {
        writeHashedSite(*here);
        const QStringList before{hashOf("methods@1"), hashOf("methods@2")};
        replaceIn("methods", "\"new\"", "\"other\"");
        QCOMPARE(hashOf("methods@1"), before.first());
        QCOMPARE_NE(hashOf("methods@2"), before.last());
    }

    void aLockHasEveryRecordUnderItsHash() {
        writeHashedSite(*here);
        const QJsonObject lock = lockOfStack("  specs: [flagged, plain@2, flagged]\n");
        QCOMPARE(lock["_meta"]["lockfile-version"], 6);
        QCOMPARE(lock["roots"],
                 QJsonArray({QJsonObject{{"hash", hashOf("flagged")}, {"spec", "flagged"}},
                             QJsonObject{{"hash", hashOf("plain")}, {"spec", "plain@2"}}}));
        const QJsonObject records = lock["concrete_specs"].toObject();
        QCOMPARE(records.size(), 6);
        for (const QString& hash : records.keys()) {
            QCOMPARE(records[hash]["hash"], hash);
            QCOMPARE(spack::dagHash(records[hash].toObject()), hash);
        }
    }

    void aLockNamesTheGroupOfEachRoot() {
        writeHashedSite(*here);
        const QJsonObject lock =
            lockOfStack("  specs:\n  - plain\n  - {group: old, specs: [plain@1]}\n");
        QCOMPARE(lock["_meta"]["lockfile-version"], 7);
        QCOMPARE(lock["roots"][0]["group"], "default");
        QCOMPARE(lock["roots"][1],
                 QJsonObject({{"group", "old"}, {"hash", hashOf("plain@1")}, {"spec", "plain@1"}}));
    }

    void aLockKeepsIncludedLocksApart() {
        writeHashedSite(*here);
        lockOfStack("  specs: [plain@1]\n");
        VERIFY_SUCCESS(here->run("mkdir base; mv spack.yaml spack.lock base"));
        const QJsonObject lock = lockOfStack("  specs: [zone]\n  include: [base/spack.lock]\n");
        const QJsonValue included = lock["include_concrete"][here->path("base")];
        QCOMPARE(included["roots"][0]["hash"], hashOf("plain@1"));
        QCOMPARE(included["concrete_specs"].toObject().keys(), QStringList{hashOf("plain@1")});
        QCOMPARE(lock["roots"].toArray().size(), 1);
        QCOMPARE(lock["concrete_specs"].toObject().size(), 2);
    }

    void onlyASolvedSpackStackGetsASpackLock() {
        add("app", "version('1')");
        here->write("spack.yaml", "spack:\n  specs: [app@2]\n");
        QCOMPARE(cairn("lock --spack spack.yaml").status, 1);
        here->write("stack.yaml", "easyconfigs: []\n");
        VERIFY_HAS(cairn("lock --spack stack.yaml").text(), "Only a spack.yaml");
        QVERIFY(!here->has("spack.lock"));
    }

    void whatNoHashSeesPutsAnInstallOutOfDate() {
        const auto useCompiler = [&](const QByteArray& version) {
            configure("gcc:\n  externals: [{spec: gcc@" + version + ", prefix: /usr}]");
        };
        const QByteArray installs = "def install(self, spec, prefix):\n    touch(prefix.file)";
        addWithSource("app", {}, installs);
        useCompiler("12");
        VERIFY_SUCCESS(cairn("build app"));
        useCompiler("13");
        VERIFY_HAS(cairn("plan app").out, "out of date");
        VERIFY_HAS(cairn("plan app").out, "gcc@12");
        useCompiler("12");
        VERIFY_HAS(cairn("build app").text(), "Nothing to build");
        here->write("packages/app/package.py",
                    here->read("packages/app/package.py") +
                        "    resource(name='more', url='file:///nowhere/more.tar.gz')\n");
        VERIFY_HAS(cairn("plan app").out, "out of date");
    }

    void aTagOfAnotherRepositoryIsAnotherNode() {
        VERIFY_SUCCESS(here->run("for name in first fork; do git init -q $name; cd $name\n"
                                 "echo $name >who; git add .; git commit -qm one; git tag v1\n"
                                 "cd ..; done"));
        const auto takeFrom = [&](const QString& url) {
            add("kit",
                "git = '" + url.toUtf8() + "'\nversion('1', tag='v1')\n" +
                    "def install(self, spec, prefix):\n    install('who', prefix)",
                "Package");
        };
        takeFrom(here->path("first"));
        VERIFY_SUCCESS(cairn("build kit"));
        takeFrom(here->path("first") + "/.git");
        VERIFY_HAS(cairn("plan kit").out, "out of date");
        takeFrom(here->path("fork"));
        VERIFY_SUCCESS(cairn("build kit"));
        QCOMPARE(here->run("cat apps/*/kit-*/who | sort").out, "first\nfork\n");
        VERIFY_HAS(cairn("build kit").text(), "Nothing to build");
        here->write("spack.yaml", "spack:\n  specs: [kit]\n");
        VERIFY_SUCCESS(cairn("lock spack.yaml"));
        VERIFY_SUCCESS(cairn("build spack.yaml.lock --rebuild"));
        QCOMPARE(here->run("cat apps/*/kit-*/who").out, "fork\nfork\n");
    }

    void aFileBesideThePackagePutsAnInstallOutOfDate() {
        here->write("packages/app/names.py", "NAME = 'one'\n");
        addWithSource("app", {},
                      "import os, sys\nsys.path.append(os.path.dirname(__file__))\n"
                      "from names import NAME\n"
                      "def install(self, spec, prefix):\n    touch(prefix.join(self.NAME))");
        VERIFY_SUCCESS(cairn("build app"));
        here->write("packages/app/names.py", "NAME = 'other'\n");
        VERIFY_HAS(cairn("plan app").out, "out of date");
    }
};

CAIRN_SUITE(HashingTest)

} // namespace cairn::test

#include "hashing_test.moc"
