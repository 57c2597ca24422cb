#pragma once

#include "core/easybuild/resolve/easystack.h"
#include "core/model/option.h"

/// The choices that an easystack makes: which easyconfig each entry names, and eb's options for it.
namespace cairn::easybuild {

/// The toolchain that most entries have, the options that all of them share, and the software
/// that they leave to the host, as `all:external.NAME`.
Form stackFormOf(const RecipeFile& stack, const Graph& graph, EasyconfigLoader& loader);

/// The options `entry` and `entry.OPTION`. A recipe that no entry names gets a note instead.
Form entryFormOf(const Selection& selection, EasyconfigLoader& loader);

/// True for the keys of these two forms, and for the one that takes a node from the host.
bool isKeyOfStack(const QString& key);

/// If the stack itself is selected, the key starts with `all:`, or with the name of an easyconfig
/// and a colon.
Result<Change> editStack(const Selection& selection, const QString& key, const QString& value,
                         EasyconfigLoader& loader);

} // namespace cairn::easybuild
