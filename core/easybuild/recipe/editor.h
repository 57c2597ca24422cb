#pragma once

#include "core/easybuild/recipe/outline.h"

namespace cairn::easybuild {

/// The refusal to change a value that only the recipe's own code decides.
std::unexpected<Problem> computed(const QString& what, const Location& location);

/// `NAME/VERSION`, which a dependency becomes when it is made external.
QString externalModuleFor(const Dependency& dependency);

/// The reverse: an external module as a name and a version. Any other dependency stays as it is.
Dependency withRecipe(Dependency dependency);

/// Works out the edits for a change to one easyconfig. Each replaces the smallest expression that
/// has to change, in the quotes that it had. A parameter that several statements build up, or that
/// a condition sets, is refused with its line.
class Editor {
public:
    Editor(const Easyconfig& recipe, const Outline& outline)
        : m_recipe(recipe), m_outline(outline) {}

    /// True if the parameter is set by anything but one literal of this kind.
    bool isComputed(const QString& parameter, Expression::Kind literal) const;
    bool isTextComputed(const QString& parameter) const;
    bool isToolchainComputed() const;
    bool isVersionComputed(const Dependency& dependency) const;

    /// A new statement, at the place that it has in most easyconfigs.
    TextEdits addParameter(const QString& parameter, const QByteArray& value) const;

    Result<TextEdits> setText(const QString& parameter, const QString& text) const;
    Result<TextEdits> setToolchain(const Toolchain& toolchain) const;

    /// `value` is Python source. An empty one removes the option.
    Result<TextEdits> setToolchainOption(const QString& name, const QByteArray& value) const;

    Result<TextEdits> add(const Dependency& dependency) const;
    Result<TextEdits> change(const Dependency& dependency, const Dependency& wanted) const;
    Result<TextEdits> remove(const Dependency& dependency) const;

private:
    TextEdit replaceText(const Expression& expression, const QString& text) const;
    TextEdits replaceToolchain(const Expression& expression, const Toolchain& from,
                               const Toolchain& to) const;

    const Easyconfig& m_recipe;
    const Outline& m_outline;
};

} // namespace cairn::easybuild
