#pragma once

#include "core/host/host.h"
#include "core/workspace/queries/snapshot.h"

namespace cairn {

/// The price of a choice is the number of nodes that a host would have to build once the choice is
/// made. The key is the key of the option and the value of the choice. A choice that is blocked, or
/// that leaves errors, has no price.
using PriceList = QMap<std::pair<QString, QString>, qsizetype>;

struct PriceRequest {
    Selection selection;
    /// Each batch is priced and reported before the next. The number of round trips to the host
    /// depends on the number of batches, and not on their sizes.
    QList<QList<Option>> batches;
    int threads = 1;
    std::function<void(const PriceList&)> report;
};

/// Makes each choice on a copy of the texts, and plans the result. Blocks, and writes nothing.
Result<> workOutPrices(Host& host, const Snapshot& snapshot, const PriceRequest& request);

/// Sets Choice::builds of each choice that has a price.
Form withPrices(Form form, const PriceList& prices);

/// Works out all prices of a form, on every core.
Result<Form> pricedForm(Host& host, const Snapshot& snapshot, const Selection& selection,
                        const Form& form);

} // namespace cairn
