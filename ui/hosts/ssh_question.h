#pragma once

#include <QString>

#include <optional>

namespace cairn::ui {

/// Puts one of ssh's questions to the user: a password, a second factor, or whether to trust a host
/// key. Nothing is kept. No answer if the user declines.
std::optional<QString> askForSsh(const QString& host, const QString& question);

} // namespace cairn::ui
