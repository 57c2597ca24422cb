#pragma once

#include <QStringList>

#include <expected>
#include <optional>

namespace cairn::cli {

/// 0 for success, warnings allowed; 1 for errors, no solution or a failed build; 2 for wrong usage.
enum class Exit { Success = 0, Failure = 1, Usage = 2 };

struct Arguments {
    QString command; ///< Such as "check" or "repo add".
    QStringList operands;
    QStringList repositories;
    QStringList sourceFolders;
    QStringList hosts;
    QString prefix;
    QString packagesFile;
    QString format = "dot";
    QString neighboursOf;
    QString pathsTo;
    QString dependentsOf;
    QString name;
    QString only;
    QString add;
    QString toolchain;
    QString into;
    QString against;
    QString message;
    QString stack;
    QString generation;
    QString category;
    QString timeLimit;
    QString good;
    QString bad;
    QString node;
    QString base;
    QString onConflict;
    QString easyblock = "ConfigureMake";
    QStringList originals;
    QStringList versions;
    QStringList leftOut;
    std::optional<int> olderThan;
    bool json = false;
    bool online = false;
    bool rebuild = false;
    bool reuse = false;
    bool fresh = false;
    bool spack = false;
    bool detach = false;
    bool withDefaults = false;
    bool dryRun = false;
    bool site = false;
    bool fix = false;
    bool fold = false;
    bool runOnly = false;
    bool conflicts = false;
    bool text = false;
    bool direct = false;
    bool installed = false;
    bool fastForward = false;
    bool create = false;
    bool noVerify = false;
    bool keep = false;
    bool outdated = false;
    bool dependents = false;
    bool unused = false;
    bool foreign = false;
    bool undo = false;
    bool run = false;
};

/// Prints the help, the version or what is wrong, if that is all there is to do.
std::expected<Arguments, Exit> parseArguments(int argc, char** argv);

} // namespace cairn::cli
