#pragma once

#include "core/easybuild/recipe/toolchain.h"

namespace cairn::easybuild {

/// The fields that identify one installation, and so name its easyconfig, folder and module.
struct Identity {
    QString name;
    QString version;
    QString suffix;
    Toolchain toolchain;
    QString prefix;

    /// Returns the toolchain and suffix without the first dash, such as `GCC-13.3.0-CUDA-12.6.0`.
    QString flavour() const;

    /// `1.0-GCC-13.3.0-CUDA-12.6.0`
    QString fullVersion() const { return prefix + version + toolchainPart() + suffix; }

    QString id() const { return name + '-' + fullVersion(); }
    QString fileName() const { return id() + ".eb"; }
    QString module(bool hidden = false) const {
        return name + (hidden ? "/." : "/") + fullVersion();
    }

    /// `UCX 1.16.0-rocm (GCCcore 13.3.0)`, for messages.
    QString toText() const;

    bool operator==(const Identity&) const = default;

private:
    QString toolchainPart() const;
};

/// Returns the part after `EBROOT` or `EBVERSION` in the software's environment variables.
QString variableName(const QString& software);

/// `z/zlib`, where repositories and source folders keep a piece of software.
QString letterFolder(const QString& software);

} // namespace cairn::easybuild
