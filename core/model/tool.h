#pragma once

#include <QJsonObject>
#include <QList>
#include <QString>

namespace cairn {

/// The revision of one git repository that a managed tool has files from.
struct ToolPart {
    QString project; ///< The name of its makers' repository, such as "easybuild-framework".
    QString folder;
    QString revision;
    QString commit;

    bool operator==(const ToolPart&) const = default;
};

/// An ecosystem's own tool: either a host's, or a managed one that Cairn sends to the host.
struct Tool {
    QString name;    ///< "easybuild". Empty if there is no tool.
    QString title;   ///< "EasyBuild"
    QString version; ///< Empty if the tool does not say.

    // Only a managed tool has these.
    QList<ToolPart> parts;
    QString id;      ///< Names its content, and its folder on a host.
    QString archive; ///< The file on this machine that is sent.

    bool isManaged() const { return !id.isEmpty(); }

    /// "EasyBuild 5.2.1"
    QString toText() const { return (title + ' ' + version).trimmed(); }

    /// The form in which a plan, a lock and an install's record name the tool.
    QJsonObject toJson() const;

    /// Where the runs of a prefix find it, and the command that starts it in any such folder.
    static QString folderIn(const QString& prefix) { return prefix + "/.cairn/tools"; }
    static constexpr auto launcher = "cairn-start";
    QString commandIn(const QString& folder) const;

    bool operator==(const Tool&) const = default;
};

} // namespace cairn
