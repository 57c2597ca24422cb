#pragma once

#include <QString>

#include <variant>

namespace cairn {

/// Gives a setting of a host a value. A setting that is a list gains the value.
struct SettingChange {
    QString host;
    QString key;
    QString value;
    QString question; ///< If set, the user is asked for the value, and `value` is an example.

    bool operator==(const SettingChange&) const = default;
};

/// Adds a tool that Cairn manages, from its makers' repositories.
struct ToolAddition {
    QString name;

    bool operator==(const ToolAddition&) const = default;
};

/// Fetches a commit or a pull request into the clone of a project.
struct RevisionFetch {
    QString project;
    QString revision;

    bool operator==(const RevisionFetch&) const = default;
};

/// Fetches a file or a git repository that a stack's settings name, and keeps it.
struct IncludeFetch {
    QString url;
    QString sha256;   ///< Of a file.
    QString revision; ///< Of a repository. It is empty for the default branch.

    bool isRepository() const { return sha256.isEmpty(); }
    bool operator==(const IncludeFetch&) const = default;
};

/// Takes a copy of an included URL that the user has saved by hand.
struct IncludeProvision {
    QString sha256;

    bool operator==(const IncludeProvision&) const = default;
};

/// Takes a source that the user has downloaded by hand.
struct SourceProvision {
    QString name;

    bool operator==(const SourceProvision&) const = default;
};

/// Fetches the sources of a recipe, and proposes their checksums as a change to it.
struct ChecksumUpdate {
    QString recipe; ///< The id of its file.

    bool operator==(const ChecksumUpdate&) const = default;
};

/// Proposes to merge upstream's changes into a site's copy of a recipe.
struct UpstreamMerge {
    QString recipe; ///< The id of the copy.

    bool operator==(const UpstreamMerge&) const = default;
};

/// Proposes to move software to a version throughout the graph that is shown.
struct SoftwareUpgrade {
    QString software;
    QString version; ///< Empty for the newest version that works.

    bool operator==(const SoftwareUpgrade&) const = default;
};

/// Only the user can run the fix's command, for example because it needs root.
struct ManualCommand {
    bool operator==(const ManualCommand&) const = default;
};

/// What a fix does, if it does not edit a file.
using FixAction =
    std::variant<SettingChange, ToolAddition, RevisionFetch, IncludeFetch, IncludeProvision,
                 SourceProvision, ChecksumUpdate, UpstreamMerge, SoftwareUpgrade, ManualCommand>;

} // namespace cairn
