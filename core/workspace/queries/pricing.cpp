// A price has to be what `cairn plan` would say, so a trial takes the same steps as a plan: it
// edits, resolves, consults the host, and makes the jobs. Three things make many trials cheap. They
// share their round trips, they share the Python process that describes builds, and the host is
// asked only once about each install that several of them have.
#include "core/workspace/queries/pricing.h"

#include "core/base/parallel.h"
#include "core/host/question_batch.h"
#include "core/host/survey.h"
#include "core/reader/build_session.h"
#include "core/workspace/queries/editing.h"
#include "core/workspace/queries/planning.h"

#include <QThread>

namespace cairn {
namespace {

using Asking = QuestionBatch::Attempt::Asking;

/// Each round lets every trial ask one more question. A trial that needs more gets no price.
constexpr int mostRoundsOfQuestions = 12;

/// Trials that wait for an answer keep their graphs up to this size in all. The rest resolve again.
constexpr qsizetype mostNodesKept = 10'000;

constexpr int mostPricingThreads = 8;

struct ChoiceTrial {
    PriceList::key_type choice;
    QString key; ///< With `value`, the edit that makes the choice. Empty if it is made already.
    QString value;
    std::optional<Pinned> resolved;
    bool isDone = false;
    std::optional<Work> work; ///< Absent if the choice leads to no plan.
};

QList<ChoiceTrial> trialsOf(const Option& option) {
    QList<ChoiceTrial> trials;
    const bool onlySuggests =
        option.kind == Option::Kind::Text || option.kind == Option::Kind::Words;
    if (onlySuggests || option.isToolchain || option.computed)
        return trials;
    for (const Choice& choice : option.choices) {
        if (!choice.blockedReason.isEmpty() && !choice.changesDefaults)
            continue;
        ChoiceTrial trial{{option.key, choice.value}, option.key, choice.value};
        if (choice.value == option.value) {
            trial.key.clear();
        } else if (!choice.remedy.title.isEmpty()) {
            trial.key = choice.remedy.key;
            trial.value = choice.remedy.value;
        } else if (option.kind == Option::Kind::Several) {
            QStringList values = option.value.split(',', Qt::SkipEmptyParts);
            if (!values.contains(choice.value))
                values.append(choice.value);
            trial.value = values.join(',');
        }
        trials.append(trial);
    }
    return trials;
}

/// A price counts the jobs of nodes, and sources do not decide whether one runs.
Work withoutSources(Work work) {
    work.lastJob.reset();
    for (Job& job : work.jobs)
        job.sources = {};
    return work;
}

class Pricer {
public:
    Pricer(Host& host, HostSettings settings, const Snapshot& snapshot, const PriceRequest& request)
        : m_host(host),
          m_settings(std::move(settings)),
          m_snapshot(snapshot.withFacts(withOneBuildSession(snapshot.facts()))),
          m_stop(snapshot.context().stop),
          m_selection(request.selection),
          m_threads(request.threads),
          m_questions(host.agent()) {}

    /// The graph as it is asks most of the questions that the trials will ask.
    Result<> prepare() {
        QuestionBatch::Attempt agent(m_questions, Asking::AtOnce);
        CAIRN_TRY(workOf(CAIRN_TRY(resolvePinned(m_snapshot, {m_selection.subject})), agent));
        return {};
    }

    Result<PriceList> price(const QList<Option>& options) {
        QList<ChoiceTrial> trials;
        for (const Option& option : options)
            trials += trialsOf(option);
        m_nodesKept = 0;
        for (int round = 0; round < mostRoundsOfQuestions; ++round) {
            inParallel(trials.size(), m_threads, [&](qsizetype i) { advance(trials[i]); });
            if (m_stop.stop_requested())
                return failure("cancelled", "Pricing was cancelled.");
            CAIRN_TRY(m_questions.send());
        }
        trials.removeIf([](const ChoiceTrial& trial) { return !trial.work; });
        return count(trials);
    }

private:
    Result<Pinned> resolveAfter(const ChoiceTrial& trial) const {
        if (trial.key.isEmpty())
            return resolvePinned(m_snapshot, {m_selection.subject});
        const Change change = CAIRN_TRY(changeFor(m_snapshot, m_selection, trial.key, trial.value));
        const QByteArray bytes = CAIRN_TRY(m_snapshot.catalog().read(change.file));
        return resolvePinned(m_snapshot.withDraft(change.file, applied(bytes, change.edits)),
                             {m_selection.subject});
    }

    Result<std::optional<Work>> workOf(const Pinned& resolved, HostAgent& agent) const {
        const Pinned settled = CAIRN_TRY(settleWith(m_settings, agent, resolved.snapshot,
                                                    {m_selection.subject}, resolved))
                                   .pinned;
        if (!settled.resolution.solvable())
            return std::nullopt;
        return withoutSources(
            CAIRN_TRY(settled.analysis->work(m_settings, agent, Job::Extent::Outline, m_stop)));
    }

    void advance(ChoiceTrial& trial) {
        if (trial.isDone || m_stop.stop_requested())
            return;
        const Result<Pinned> resolved = trial.resolved ? *trial.resolved : resolveAfter(trial);
        QuestionBatch::Attempt agent(m_questions, Asking::Later);
        const auto work = resolved.and_then([&](const Pinned& one) { return workOf(one, agent); });
        trial.isDone = !agent.isPostponed();
        if (trial.isDone) {
            trial.work = work.value_or(std::nullopt);
            trial.resolved.reset();
        } else if (!trial.resolved) {
            m_nodesKept += resolved->resolution.graph.nodes.size();
            if (m_nodesKept <= mostNodesKept)
                trial.resolved = *resolved;
        }
    }

    Result<PriceList> count(const QList<ChoiceTrial>& trials) const {
        QList<const Job*> jobs;
        for (const ChoiceTrial& trial : trials) {
            for (const Job& job : trial.work->jobs)
                jobs.append(&job);
        }
        const QList<Install> installs = CAIRN_TRY(installsAt(m_host, jobs));
        PriceList prices;
        qsizetype next = 0;
        for (const ChoiceTrial& trial : trials) {
            Inventory inventory;
            for (const Job& job : trial.work->jobs)
                inventory.installs.insert(job.id, installs[next++]);
            prices[trial.choice] =
                makePlan(*trial.work, inventory, m_settings, Rebuild::Nothing).countToBuild();
        }
        return prices;
    }

    Host& m_host;
    const HostSettings m_settings;
    const Snapshot m_snapshot;
    const std::stop_token m_stop;
    const Selection m_selection;
    const int m_threads;
    QuestionBatch m_questions;
    std::atomic<qsizetype> m_nodesKept = 0;
};

} // namespace

Result<> workOutPrices(Host& host, const Snapshot& snapshot, const PriceRequest& request) {
    const ResolvedOnHost now = CAIRN_TRY(resolveOn(host, snapshot, {request.selection.subject}));
    Pricer pricer(host, CAIRN_TRY(host.profile()).settings, now.pinned.snapshot, request);
    CAIRN_TRY(pricer.prepare());
    for (const QList<Option>& batch : request.batches)
        request.report(CAIRN_TRY(pricer.price(batch)));
    return {};
}

Form withPrices(Form form, const PriceList& prices) {
    for (OptionGroup& group : form) {
        for (Option& option : group.options) {
            for (Choice& choice : option.choices) {
                if (const auto price = prices.find({option.key, choice.value});
                    price != prices.end())
                    choice.builds = *price;
            }
        }
    }
    return form;
}

Result<Form> pricedForm(Host& host, const Snapshot& snapshot, const Selection& selection,
                        const Form& form) {
    QList<Option> options;
    for (const OptionGroup& group : form)
        options += group.options;
    PriceList prices;
    CAIRN_TRY(workOutPrices(host, snapshot,
                            {.selection = selection,
                             .batches = {options},
                             .threads = std::min(QThread::idealThreadCount(), mostPricingThreads),
                             .report = [&](const PriceList& found) { prices = found; }}));
    return withPrices(form, prices);
}

} // namespace cairn
