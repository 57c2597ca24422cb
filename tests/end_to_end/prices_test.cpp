#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/workspace/queries/hosts.h"
#include "core/workspace/queries/pricing.h"
#include "tests/core/spack/package_suite.h"
#include "tests/support/stand_in_tool.h"

namespace cairn::test {

class PricesTest : public PackageSuite {
    Q_OBJECT

    void addPackages() const {
        const QByteArray installs = "\ndef install(self, spec, prefix):\n    touch(prefix.file)";
        addWithSource("tool", {}, installs);
        addWithSource("lib", {}, "depends_on('tool', type='build')" + installs);
        add("gpu", "version('1')\ndepends_on('tool', type='build')");
        add("fast", "version('1')\nprovides('comm')\ndepends_on('gpu')");
        add("basic", "version('1')\nprovides('comm')");
        add("app", "version('2')\nversion('1')\nvariant('gpu', default=False)\n"
                   "variant('odd', default=False)\nconflicts('+odd')\n"
                   "variant('io', default='a', values=('a', 'b'), multi=True)\n"
                   "depends_on('gpu', when='+gpu')\ndepends_on('lib')\ndepends_on('comm')");
        here->write("spack.yaml", "spack:\n  specs: [app]\n");
        configure("all: {providers: {comm: [basic, fast]}}");
    }

    /// Makes each priced choice of a form with `cairn set`, and compares its price with the plan.
    /// `c` is a command, and `start` comes before each key. Returns "KEY=VALUE: PRICE" for each.
    /// The dozens of targets are left out, to save time.
    QStringList pricesHeldToPlans(const QString& c, const QString& file, const QString& node,
                                  const QString& start) const {
        const QByteArray before = here->read(file);
        const Outcome form = here->run(compose("%1 options %2 %3 --json", c, file, node));
        QStringList prices;
        for (const QJsonValue option : form.json().value("options").toArray()) {
            for (const QJsonValue choice : option["choices"].toArray()) {
                const QString key = option["key"].toString();
                if (choice["builds"].isUndefined() || key == u"all:target")
                    continue;
                QString value = choice["value"].toString();
                if (key == u"variant.io" && value != u"a")
                    value.prepend("a,");
                const Outcome plan = here->run(compose(
                    "%1 set %2 %3 >/dev/null; %1 plan %2 | grep -cE '^(build|from cache) ' || true",
                    c, file, shellQuoted(start + key + '=' + value)));
                here->write(file, before);
                const QString price = QString::number(choice["builds"].toInt());
                prices.append(compose("%1=%2: %3", key, value, price));
                if (plan.out.trimmed() != price)
                    prices.last() += ", but the plan has " + plan.text();
            }
        }
        return prices;
    }

    static int roundTripsToPrice(const Snapshot& snapshot, const QString& prefix, qsizetype count) {
        const auto host = openHost(snapshot, {.tree = {.prefix = prefix}}, {});
        const Selection selection{RecipeFile::typed("app")};
        Option versions = formIn(snapshot, selection).first().options[1];
        versions.choices.resize(count);
        const Form priced =
            pricedForm(*host, snapshot, selection, {{.options = {versions}}}).value();
        const auto isPriced = [](const Choice& choice) { return choice.builds == 2; };
        return std::ranges::all_of(priced[0].options[0].choices, isPriced)
                   ? host->agent().roundTrips()
                   : -1;
    }

private slots:
    void theValueThatAnOptionHasCostsWhatTheStackDoes() {
        add("old", "version('1')");
        add("app", "version('2')\nversion('1')\nvariant('x', default=False, when='@1')\n"
                   "depends_on('old', when='@1')");
        QStringList prices;
        for (const QJsonValue option :
             cairn("options app --json").json().value("options").toArray()) {
            for (const QJsonValue choice : option["choices"].toArray())
                prices.append(
                    compose("%1: %2", choice["value"].toString(), choice["builds"].toInt()));
        }
        QCOMPARE(prices, (QStringList{"2: 1", "1: 2", "false: 1", "true: 2"}));
    }

    void aSpackPriceIsWhatThePlanSays_data() {
        QTest::addColumn<QString>("setting");
        QTest::newRow("Cairn builds") << "spack=none";
        QTest::newRow("with reuse") << "prefer_installed=true";
        QTest::newRow("Spack builds") << "spack=$PWD/bin/spack";
    }

    void aSpackPriceIsWhatThePlanSays() {
        QFETCH(QString, setting);
        addPackages();
        writeStandInSpack(*here);
        const QString c = "cairn --repo . --packages packages.yaml --sources sources --prefix apps";
        VERIFY_SUCCESS(
            here->run(compose("cairn host add local %2; %1 build 'app@1 ^basic' ", c, setting)));
        const QStringList prices = pricesHeldToPlans(c, "spack.yaml", "app", "app:");
        QCOMPARE(prices.filter("but the plan"), QStringList());
        for (const char* expected : {"version=1: 0", "version=2: 1", "variant.gpu=true: 2",
                                     "variant.io=a,b: 1", "provider.comm=fast: 3"})
            QVERIFY2(prices.contains(expected), qPrintable(prices.join('\n')));
        QCOMPARE(prices.filter("variant.odd=true"), QStringList());
    }

    void aChoiceForTheWholeStackHasAPrice() {
        addPackages();
        const QString c = "cairn --repo . --packages packages.yaml --sources sources --prefix apps";
        VERIFY_SUCCESS(here->run(c + " build spack.yaml"));
        QCOMPARE(pricesHeldToPlans(c, "spack.yaml", {}, {}).filter("provider"),
                 (QStringList{"all:provider.comm=basic: 0", "all:provider.comm=fast: 3"}));
    }

    void anEasyBuildPriceIsWhatThePlanSays() {
        here->add("base", "1");
        here->add("lib", "1");
        here->add("lib", "2", "dependencies = [('base', '1')]");
        here->add("lib", "3", "dependencies = [('absent', '1')]");
        here->add("app", "1", "dependencies = [('lib', '1')]");
        here->add("app", "2", "dependencies = [('lib', '2')]");
        here->write("stack.yaml", "easyconfigs: [app-1.eb]\n");
        const QString c = "cairn --repo . --prefix apps";
        VERIFY_SUCCESS(here->run(c + " build lib-1.eb"));
        QCOMPARE(pricesHeldToPlans(c, "app-1.eb", {}, {}).filter("dependencies"),
                 (QStringList{"dependencies.lib=2,,: 3", "dependencies.lib=1,,: 1",
                              "dependencies.lib=external: 1"}));
        const Outcome form = here->run(c + " options stack.yaml app --json");
        const QJsonArray options = form.json().value("options").toArray();
        const auto entry = std::ranges::find(options, QJsonValue("entry"),
                                             [](const QJsonValue& one) { return one["key"]; });
        QCOMPARE(mapped(QJsonValue(*entry)["choices"].toArray(),
                        [](const QJsonValue& choice) { return choice["builds"].toInt(-1); }),
                 (QList{3, 1}));
    }

    void roundTripsDoNotGrowWithTheChoices() {
        QByteArray body;
        for (int version = 1; version <= 20; ++version) {
            const QByteArray number = QByteArray::number(version);
            add("lib" + number, "version('1')");
            body += "version('" + number + "')\ndepends_on('lib" + number + "', when='@" + number +
                    "')\n";
        }
        add("app", body);
        const int few = roundTripsToPrice(snapshot(), here->path("apps"), 3);
        QVERIFY(few > 0);
        QCOMPARE(roundTripsToPrice(snapshot(), here->path("apps"), 20), few);
    }

    void aStopEndsTheWork() {
        addPackages();
        const std::stop_source stop;
        const Selection selection{RecipeFile::typed("app")};
        const QList<Option> options = formIn(snapshot(), selection).first().options;
        int reports = 0;
        const auto report = [&](const PriceList& prices) {
            QVERIFY(!prices.isEmpty());
            ++reports;
            stop.request_stop();
        };
        const auto host = openHost(snapshot(), {.tree = {.prefix = here->path("apps")}}, {});
        QVERIFY(!workOutPrices(*host, snapshot().withStop(stop.get_token()),
                               {selection, {options, options}, 1, report}));
        QCOMPARE(reports, 1);
    }
};

CAIRN_SUITE(PricesTest)

} // namespace cairn::test

#include "prices_test.moc"
