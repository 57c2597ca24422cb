#pragma once

namespace cairn {

/// Makes one visitor of several lambdas, for std::visit.
template <typename... Cases>
struct Overloaded : Cases... {
    using Cases::operator()...;
};

} // namespace cairn
