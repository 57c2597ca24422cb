#pragma once

#include "core/base/problem.h"

#include <expected>

namespace cairn {

template <typename T = void>
using Result = std::expected<T, Problem>;

inline std::unexpected<Problem> failure(QString code, QString message, Location location = {}) {
    return std::unexpected(Problem{std::move(code), std::move(message), std::move(location)});
}

} // namespace cairn

/// Gives the value of a Result, or returns its problem from the enclosing function.
#define CAIRN_TRY(...) CAIRN_TRY_AS(CAIRN_JOIN(tried, __COUNTER__), __VA_ARGS__)

#define CAIRN_TRY_AS(name, ...)                                                                    \
    __extension__({                                                                                \
        auto name = (__VA_ARGS__);                                                                 \
        if (!name)                                                                                 \
            return std::unexpected(std::move(name).error());                                       \
        std::move(name).value();                                                                   \
    })
#define CAIRN_JOIN(a, b) CAIRN_JOIN_EXPANDED(a, b)
#define CAIRN_JOIN_EXPANDED(a, b) a##b
