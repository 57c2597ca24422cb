#include "core/workspace/state/prices.h"
#include "tests/support/test.h"
#include "tests/ui/window.h"
#include "ui/shared/form/option_field.h"

#include <QApplication>
#include <QCheckBox>
#include <QComboBox>
#include <QLabel>

namespace cairn::test {

class PricesWindowTest : public Suite {
    Q_OBJECT

    static constexpr int patience = 120'000;

    RecipeFile addStack() const {
        here->run(R"(
            package gpu 'has_code = False' 'version("1")'
            package app 'has_code = False' 'version("2")' 'version("1")' \
                'variant("gpu", default=False)' 'depends_on("gpu", when="+gpu")'
            cairn repo add .)");
        return here->write("spack.yaml", "spack:\n  specs: [app]\n");
    }

    static QString priceOfFlag(Window& window, const QString& key) {
        const QWidget* field = window.find<QCheckBox>(key)->parentWidget();
        const auto shown = filtered(field->findChildren<QLabel*>(), &QLabel::isVisible);
        return mapped(shown, &QLabel::text).filter("build").value(0);
    }

private slots:
    void aPriceIsWhatTheBuildButtonSaysAfterTheChoice() {
        const RecipeFile stack = addStack();
        Window window;
        window.open(stack.id());
        QTRY_VERIFY_WITH_TIMEOUT(priceOfFlag(window, "variant.gpu").contains("2 builds"), patience);
        QCOMPARE(window.find<QComboBox>("version")->itemData(1, Qt::AccessibleTextRole),
                 "1 1 build");
        window.click(window.shown<QCheckBox>("variant.gpu"));
        window.settle();
        QCOMPARE(window.buildText(), "Build 2 of 2");
        QTRY_VERIFY_WITH_TIMEOUT(priceOfFlag(window, "variant.gpu").contains("1 build"), patience);
    }

    void aPriceMovesNothingWhenItArrives() {
        const RecipeFile stack = addStack();
        Window window;
        window.open(stack.id());
        const auto places = [&] {
            QApplication::processEvents();
            const QWidget* field = window.find<QCheckBox>("variant.gpu")->parentWidget();
            return mapped(filtered(field->findChildren<QLabel*>(), &QLabel::isVisible),
                          &QLabel::geometry);
        };
        QTRY_VERIFY_WITH_TIMEOUT(priceOfFlag(window, "variant.gpu").contains("2 builds"), patience);
        const QList<QRect> priced = places();
        auto* field =
            dynamic_cast<ui::OptionField*>(window.find<QCheckBox>("variant.gpu")->parentWidget());
        field->showPrices(field->option().choices);
        QCOMPARE(priceOfFlag(window, "variant.gpu"), "");
        QCOMPARE(places(), priced);
    }

    void whatIsInViewComesFirstAndAnEditDropsIt() {
        const RecipeFile stack = addStack();
        Window window;
        window.open(stack.id());
        Prices prices(window.workspace, window.builds, nullptr);
        const Form form = window.workspace.form().value();
        QList<QStringList> arrivals;
        connect(&prices, &Prices::changed, this, [&] {
            QStringList& keys = arrivals.emplace_back();
            for (const OptionGroup& group : prices.addedTo(form)) {
                for (const Option& option : group.options) {
                    if (option.choices.value(0).builds)
                        keys.append(option.key);
                }
            }
        });
        prices.request(window.workspace.selection(), form, {"variant.gpu"});
        QTRY_COMPARE_WITH_TIMEOUT(arrivals.size(), 2, patience);
        QCOMPARE(arrivals[0], QStringList{"variant.gpu"});
        QVERIFY(arrivals[1].contains("version"));

        window.workspace.stack()->apply({{{0, 0}, "# A key.\n"}});
        QCOMPARE(prices.addedTo(form), form);
    }
};

CAIRN_SUITE(PricesWindowTest)

} // namespace cairn::test

#include "prices_test.moc"
