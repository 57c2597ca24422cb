#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/spack/analysis.h"
#include "tests/core/spack/package_suite.h"
#include "tests/core/spack/toy_world.h"

namespace cairn::test {

/// A form that a warm solver has made must say what a cold solver would.
class WarmSolverTest : public PackageSuite {
    Q_OBJECT

    /// A window's view of one stack, whose text has not been saved.
    struct Session {
        Snapshot snapshot;
        std::shared_ptr<spack::PackageCache> cache;
        std::shared_ptr<spack::WarmSolvers> solvers = std::make_shared<spack::WarmSolvers>();
        qsizetype encodings = 0; ///< How many the latest form has taken.
    };

    Session open() const {
        here->write("spack.yaml", "spack: {}\n");
        return {snapshot(), std::make_shared<spack::PackageCache>(
                                std::make_shared<Reader>(here->path("cache.sqlite")))};
    }

    /// The choices that are blocked, as in "variant.gpu=true". A "?" marks one that is possible if
    /// defaults give way.
    QStringList blockedIn(Session& session, const QString& stack, const QString& package = "app",
                          const std::stop_token& stop = {}) const {
        const RecipeFile file = here->file("spack.yaml");
        const Snapshot now = session.snapshot.withDraft(file, "spack:\n  " + stack.toUtf8() + '\n');
        const auto analysis = spack::analyse({file}, now.context(), session.cache, session.solvers);
        const qsizetype before = session.cache->encodings();
        const auto form = analysis->form(here->file("packages/" + package + "/package.py"), stop);
        session.encodings = session.cache->encodings() - before;
        QStringList blocked;
        for (const OptionGroup& group : form.value_or(Form())) {
            for (const Option& option : group.options) {
                for (const Choice& choice : option.choices) {
                    if (!choice.blockedReason.isEmpty())
                        blocked.append(compose("%1=%2%3", option.key, choice.value,
                                               choice.changesDefaults ? "?" : ""));
                }
            }
        }
        return blocked;
    }

    void addPackages() const {
        add("gpu", "version('1')\nvariant('on', default=True)");
        add("lib", "version('1')\nvariant('a', default=False)\nvariant('b', default=False)\n"
                   "conflicts('+a+b')");
        add("app", "version('2')\nversion('1')\nvariant('gpu', default=False)\n"
                   "variant('new', default=False)\nconflicts('+new', when='@1')\n"
                   "depends_on('gpu+on', when='+gpu')\ndepends_on('lib')");
    }

private slots:
    void aClickOnARootEncodesNothing() {
        addPackages();
        Session session = open();
        QCOMPARE(blockedIn(session, "specs: [app]"), QStringList());
        QCOMPARE(session.encodings, 1);
        QCOMPARE(blockedIn(session, "specs: [app+new]"), QStringList{"version=1"});
        QCOMPARE(session.encodings, 0);
        QCOMPARE(blockedIn(session, "specs: [app+gpu]"), QStringList());
        QCOMPARE(session.encodings, 0);
    }

    void theFirstClickOnADependencyEncodesNothing() {
        addPackages();
        Session session = open();
        QCOMPARE(blockedIn(session, "specs: [app]", "lib"), QStringList());
        QCOMPARE(blockedIn(session, "specs: [app]\n  packages: {lib: {require: +a}}", "lib"),
                 QStringList{"variant.b=true"});
        QCOMPARE(session.encodings, 0);
    }

    void anotherSpecOrSettingIsHeeded_data() {
        QTest::addColumn<QString>("stack");
        QTest::newRow("a spec") << "specs: [app, gpu~on]";
        QTest::newRow("a requirement") << "specs: [app]\n  packages: {gpu: {require: [~on]}}";
        QTest::newRow("its own list") << "specs: [app]\n  packages: {app: {require: [~gpu]}}";
        QTest::newRow("all packages") << "specs: [app]\n  packages: {all: {require: [~gpu]}}";
        QTest::newRow("unbuildable") << "specs: [app]\n  packages: {gpu: {buildable: false}}";
    }

    void anotherSpecOrSettingIsHeeded() {
        QFETCH(const QString, stack);
        addPackages();
        Session session = open();
        QCOMPARE(blockedIn(session, "specs: [app]"), QStringList());
        QCOMPARE(blockedIn(session, stack), QStringList{"variant.gpu=true"});
        QCOMPARE(blockedIn(session, "specs: [app]"), QStringList());
    }

    void anEditOfAPackageOutsideTheGraphIsHeeded() {
        addPackages();
        Session session = open();
        QCOMPARE(blockedIn(session, "specs: [app]"), QStringList());
        const RecipeFile gpu = here->file("packages/gpu/package.py");
        const Snapshot saved = session.snapshot;
        session.snapshot =
            saved.withDraft(gpu, saved.catalog().read(gpu).value() + "    conflicts('+on')\n");
        QCOMPARE(blockedIn(session, "specs: [app]"), QStringList{"variant.gpu=true"});
        session.snapshot = saved;
        QCOMPARE(blockedIn(session, "specs: [app]"), QStringList());
    }

    void aValueThatNobodyWroteDoesNotSetAStickyVariant() {
        add("app", "version('1')\nvariant('gpu', default=False)\n"
                   "variant('chip', 'none', values=('none', 'g90'), sticky=True, when='+gpu')\n"
                   "depends_on('lib')\nconflicts('chip=none', when='^lib')");
        add("lib", "version('1')");
        Session session = open();
        QCOMPARE(blockedIn(session, "specs: [app]"), QStringList{"variant.gpu=true"});
    }

    void aCancelledFormLeavesNoWrongAnswers() {
        addPackages();
        Session session = open();
        blockedIn(session, "specs: [app]");
        std::stop_source stop;
        stop.request_stop();
        blockedIn(session, "specs: [app+new]", "app", stop.get_token());
        QCOMPARE(blockedIn(session, "specs: [app+new]"), QStringList{"version=1"});
    }

    void clicksInRandomWorldsAgreeWithAColdSolver() {
        int warmForms = 0;
        int blocked = 0;
        for (int seed = 1; seed <= std::max(30, qEnvironmentVariableIntValue("CAIRN_WORLDS"));
             ++seed) {
            const ToyWorld world(seed, static_cast<ToyWorld::Kind>(seed % 3));
            here->write("packages.yaml", world.configuration());
            for (int package = 0; package < ToyWorld::size; ++package)
                add('p' + QByteArray::number(package), world.bodyOf(package));
            Session warm = open();
            for (const char* words : {"", "+a", "+a+b", "~a+b", "~a~b", "~b", "+a~b", ""}) {
                const QString stack = compose("specs: [p0%1]", words);
                Session cold{warm.snapshot, warm.cache};
                const QStringList expected = blockedIn(cold, stack, "p0");
                QVERIFY2(blockedIn(warm, stack, "p0") == expected,
                         qPrintable(compose("seed %1, %2", seed, stack)));
                warmForms += warm.encodings == 0 ? 1 : 0;
                blocked += int(expected.size());
            }
        }
        QCOMPARE_GE(warmForms, 60);
        QCOMPARE_GE(blocked, 60);
    }
};

CAIRN_SUITE(WarmSolverTest)

} // namespace cairn::test

#include "warm_solver_test.moc"
