#include "core/spack/sat/model_repair.h"
#include "tests/support/test.h"

#include <random>

namespace cairn::test {

using spack::Literal;
using spack::Literals;

class ModelRepairTest : public Suite {
    Q_OBJECT

private slots:
    void aGateFollowsItsInputAndTheRestStays() {
        // 4 is the gate "2 and 3", and it requires 5. Nothing mentions 6.
        const Literals clauses{1, 0, -4, 2, 0, -4, 3, 0, 4, -2, -3, 0, -4, 5, 0};
        spack::ModelRepair model(clauses);
        model.adopt({false, true, false, true, false, false, true}, {spack::yes});
        QVERIFY(model.repair({2}, 6));
        for (const Literal literal : {2, 3, 4, 5, 6})
            QVERIFY(model.holds(literal));
        QVERIFY(!model.repair({2, 3, -5}, 6));
        QVERIFY(model.holds(5));
    }

    void nearbySolvingAgreesWithTheSolverWhileClausesAreAdded() {
        std::mt19937 random(1);
        int satisfiable = 0;
        int calls = 0;
        for (int world = 0; world < 300; ++world) {
            spack::Formula nearby({});
            spack::Formula plain({});
            Literal newest = spack::yes;
            const auto anyLiterals = [&](size_t count) {
                Literals literals(count);
                for (Literal& literal : literals)
                    literal = Literal(2 + (random() % (newest - 1))) * (random() % 2 ? 1 : -1);
                return literals;
            };
            QList<Literals> clauses;
            for (int round = 0; round < 30; ++round, ++calls) {
                for (int i = 0; i < (round == 0 ? 12 : round % 2); ++i)
                    newest = std::max(nearby.fresh(), plain.fresh());
                for (int i = 0; i < 2; ++i) {
                    nearby.require(clauses.emplace_back(anyLiterals(2 + (random() % 3))));
                    plain.require(clauses.last());
                }
                const Literals assumed = anyLiterals(1 + (random() % 4));
                const bool hasModel = nearby.solveNearby(assumed);
                QCOMPARE(hasModel, plain.solve(assumed));
                if (!hasModel)
                    continue;
                ++satisfiable;
                const auto holds = [&](Literal literal) { return nearby.holds(literal); };
                QVERIFY(std::ranges::all_of(assumed, holds));
                for (const Literals& clause : std::as_const(clauses))
                    QVERIFY(std::ranges::any_of(clause, holds));
            }
        }
        QCOMPARE_GT(satisfiable, calls / 4);
        QCOMPARE_GT(calls - satisfiable, calls / 10);
    }
};

CAIRN_SUITE(ModelRepairTest)

} // namespace cairn::test

#include "model_repair_test.moc"
