#pragma once

#include "core/model/option.h"
#include "core/spack/package/package_text.h"

/// The plain attributes of a package's class, such as `url`. The key `description` is the
/// docstring.
namespace cairn::spack {

OptionGroup attributeGroupOf(const PackageText& text);

bool isClassAttribute(const QString& key);

/// An empty value removes the attribute.
Result<TextEdits> setClassAttribute(const QString& key, const QString& value,
                                    const PackageText& text);

} // namespace cairn::spack
