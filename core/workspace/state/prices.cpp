#include "core/workspace/state/prices.h"

#include <QThread>

namespace cairn {
namespace {

/// A person who is typing or scrolling goes on within this time.
constexpr std::chrono::milliseconds pauseBeforePricing(300);

/// Each price costs a whole plan. For a larger graph, that would keep a core busy for minutes.
constexpr qsizetype mostNodesPriced = 1000;

/// A switch does not wait for a list of providers, and that list not for a long list of versions.
int sizeClassOf(const Option& option) {
    constexpr qsizetype few = 8;
    constexpr qsizetype many = 32;
    if (option.choices.size() <= few)
        return 0;
    return option.choices.size() <= many ? 1 : 2;
}

} // namespace

Prices::Prices(Workspace& workspace, Builds& builds, QObject* parent)
    : QObject(parent), m_workspace(workspace), m_builds(builds) {
    m_pause.setSingleShot(true);
    m_pause.setInterval(pauseBeforePricing);
    connect(&m_pause, &QTimer::timeout, this, &Prices::start);
    connect(&workspace, &Workspace::documentEdited, this, &Prices::drop);
    connect(&workspace, &Workspace::analysed, this, &Prices::drop);
    connect(&builds, &Builds::planChanged, this, &Prices::drop);
    connect(&workspace, &Workspace::typingChanged, this, &Prices::startLater);
    connect(&workspace, &Workspace::settled, this, &Prices::startLater);
}

void Prices::request(Document* document, const Form& form, const QStringList& keysInView) {
    QList<Option> options;
    for (const OptionGroup& group : form)
        options += filtered(group.options, [](const Option& o) { return !o.choices.isEmpty(); });
    const auto isNewInView = [&](const Option& option) {
        return keysInView.contains(option.key) && !m_keysInView.contains(option.key) &&
               !m_pricedKeys.contains(option.key);
    };
    const bool mustStart = !m_isWanted || std::ranges::any_of(options, isNewInView);
    const bool isAnotherForm = m_document != document || m_options != options;
    m_document = document;
    m_options = options;
    m_keysInView = keysInView;
    m_isWanted = true;
    if (isAnotherForm)
        drop();
    else if (mustStart)
        startLater();
}

void Prices::cancel() {
    m_isWanted = false;
    m_pause.stop();
    m_working.cancel();
}

void Prices::drop() {
    m_pricedKeys.clear();
    startLater();
    if (!std::exchange(m_prices, {}).isEmpty())
        QMetaObject::invokeMethod(this, &Prices::changed, Qt::QueuedConnection);
}

void Prices::startLater() {
    m_working.cancel();
    if (m_isWanted)
        m_pause.start();
}

QList<QList<Option>> Prices::batches() const {
    QMap<std::pair<bool, int>, QList<Option>> batches;
    for (const Option& option : m_options) {
        const bool isOutOfView = !m_keysInView.contains(option.key);
        if (!m_pricedKeys.contains(option.key))
            batches[{isOutOfView, sizeClassOf(option)}].append(option);
    }
    return batches.values();
}

/// Whatever keeps this from starting ends with a signal that calls it again.
void Prices::start() {
    PriceRequest request{.batches = batches(),
                         .threads = std::max(1, QThread::idealThreadCount() / 4)};
    if (!m_document || request.batches.isEmpty() || !m_builds.host().host() ||
        m_workspace.isBusy() || m_workspace.hasUnfinishedEdits())
        return;
    const bool isInGraph = m_workspace.subject() && findBy(m_workspace.resolution().graph.nodes,
                                                           &Node::file, m_document->file());
    if (isInGraph && m_workspace.resolution().graph.nodes.size() > mostNodesPriced)
        return;
    request.selection = {m_document->file(),
                         (isInGraph ? m_workspace.subject() : m_document.data())->file()};
    // A site's hooks cost a run of its own tool for each choice. The plan must not wait for those.
    const bool connectsAgain = hostChangesGraphs(m_workspace.facts());
    const auto host = connectsAgain ? m_builds.host().openAgain() : m_builds.host().host();
    m_working.run(
        [=, this, make = m_workspace.snapshotMaker(m_document)](const Background::Turn& turn) {
            const std::stop_callback abandon(turn.stop, [&] {
                if (connectsAgain)
                    host->agent().abandon();
            });
            PriceRequest reporting = request;
            qsizetype next = 0;
            reporting.report = [&](const PriceList& prices) {
                turn.publish([this, prices, batch = request.batches[next++]] {
                    for (const Option& option : batch)
                        m_pricedKeys.insert(option.key);
                    m_prices.insert(prices);
                    emit changed();
                });
            };
            // The plan meets the same faults of the host, and reports them.
            std::ignore = workOutPrices(*host, make().withStop(turn.stop), reporting);
        });
}

} // namespace cairn
