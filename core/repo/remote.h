#pragma once

#include "core/base/ssh.h"

#include <functional>

namespace cairn {

/// How a clone or a fetch is watched, stopped and answered.
struct Transfer {
    std::stop_token stop;
    std::function<void(int done, int total)> progress; ///< In objects. May be null.
    QString askpass;                                   ///< As Asker::program.
};

/// True for `SCHEME://…` and `[USER@]HOST:PATH`, as git takes them.
bool isUrl(const QString& address);

/// The URL without the password or token that it may hold.
QString withoutSecret(const QString& url);

enum class Checkout { None, WorkTree };

/// Blocks. The folder appears only when the clone is whole. HTTPS goes through the proxy of git's
/// configuration or the environment, and SSH through the user's own client.
Result<> cloneRepository(const QString& url, const QString& folder, Checkout checkout,
                         const Transfer& transfer);

/// Brings every remote's branches and tags. No local branch moves, and no file changes.
Result<> fetchRepository(const QString& folder, const Transfer& transfer);

} // namespace cairn
