#include "core/base/parallel.h"

#include <algorithm>
#include <atomic>
#include <thread>
#include <vector>

namespace cairn {

void inParallel(qsizetype count, qsizetype threads, const std::function<void(qsizetype)>& work) {
    std::atomic<qsizetype> next = 0;
    const auto takeTurns = [&] {
        for (qsizetype i = next++; i < count; i = next++)
            work(i);
    };
    std::vector<std::jthread> others;
    for (qsizetype i = 1; i < std::min(threads, count); ++i)
        others.emplace_back(takeTurns);
    takeTurns();
}

} // namespace cairn
