#pragma once

#include <QList>

#include <algorithm>
#include <functional>

namespace cairn {

template <typename Items, typename Convert>
auto mapped(const Items& items, Convert convert) {
    QList<std::decay_t<std::invoke_result_t<Convert, decltype(*std::begin(items))>>> results;
    if constexpr (std::ranges::sized_range<const Items>)
        results.reserve(std::ranges::ssize(items));
    for (const auto& item : items)
        results.append(std::invoke(convert, item));
    return results;
}

template <typename Item, typename Predicate>
QList<Item> filtered(QList<Item> items, Predicate keep) {
    items.removeIf([&](const Item& item) { return !std::invoke(keep, item); });
    return items;
}

/// The first item whose `field` equals `value`, or null.
template <typename Item, typename Field, typename Value>
const Item* findBy(const QList<Item>& items, Field field, const Value& value) {
    const auto found = std::ranges::find_if(
        items, [&](const Item& item) { return std::invoke(field, item) == value; });
    return found == items.end() ? nullptr : &*found;
}

} // namespace cairn
