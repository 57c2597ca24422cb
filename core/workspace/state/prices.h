#pragma once

#include "core/workspace/queries/pricing.h"
#include "core/workspace/state/builds.h"

namespace cairn {

/// The prices of the form that one view shows, on the chosen host. They are worked out once the
/// window has nothing else to do, and any edit drops them.
class Prices : public QObject {
    Q_OBJECT

public:
    Prices(Workspace& workspace, Builds& builds, QObject* parent);

    /// The options in view are priced first. Asking again for the same form costs nothing.
    void request(Document* document, const Form& form, const QStringList& keysInView);

    /// Stops the work until the next request.
    void cancel();

    Form addedTo(const Form& form) const { return withPrices(form, m_prices); }

signals:
    void changed();

private:
    void drop();
    void startLater();
    void start();
    QList<QList<Option>> batches() const;

    Workspace& m_workspace;
    Builds& m_builds;
    QPointer<Document> m_document;
    QList<Option> m_options; ///< Those of the form that have choices.
    QStringList m_keysInView;
    bool m_isWanted = false;
    QSet<QString> m_pricedKeys;
    PriceList m_prices;
    QTimer m_pause;
    Background m_working; ///< It has no parent, since the window is not busy while this runs.
};

} // namespace cairn
