#include "core/workspace/state/bisection.h"

namespace cairn {

Bisection::Bisection(Remotes& remotes, QObject* parent) : QObject(parent), m_remotes(remotes) {
    connect(&remotes, &Remotes::impactChanged, this, &Bisection::cancel);
    connect(&m_working, &Background::finished, this, &Bisection::changed);
}

void Bisection::start(const QString& node) {
    if (!m_remotes.fetched())
        return;
    m_result.reset();
    m_working.run([this, node, fetched = *m_remotes.fetched()](const Background::Turn& turn) {
        const auto report = [&](int done, int total) {
            turn.publish([=, this] { emit progress(done, total); });
        };
        const Targets targets{fetched.before.snapshot.withStop(turn.stop), fetched.before.files};
        turn.publish(
            [this, found = bisect(targets, fetched.ranges, node, report)] { m_result = found; });
    });
    emit changed();
}

void Bisection::cancel() {
    m_working.cancel();
    m_result.reset();
    emit changed();
}

} // namespace cairn
