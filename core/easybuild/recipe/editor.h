#pragma once

#include "core/easybuild/recipe/outline.h"

namespace cairn::easybuild {

/// Returns the error for an attempt to edit a value that the recipe's own code computes.
std::unexpected<Problem> computed(const QString& what, const Location& location);

/// `NAME/VERSION`, which a dependency becomes when it is made external.
QString externalModuleFor(const Dependency& dependency);

/// Reverses externalModuleFor(): splits an external module into a name and a version. Any other
/// dependency is returned unchanged.
Dependency withoutExternal(Dependency dependency);

/// Works out the edits for a change to one easyconfig. Each edit replaces the smallest expression
/// that has to change, and keeps its quotes. Of several assignments, it changes the one that takes
/// effect. It refuses to change a parameter that is set conditionally, and reports its line.
class Editor {
public:
    Editor(const Easyconfig& recipe, const Outline& outline)
        : m_recipe(recipe), m_outline(outline) {}

    /// True if the parameter is set by anything but one literal of this kind.
    bool isComputed(const QString& parameter, Expression::Kind literal) const;
    bool isToolchainComputed() const;
    bool isVersionComputed(const Dependency& dependency) const;

    /// True if the parameter is set only under a condition that does not hold here, such as on
    /// another architecture. A value that was added would replace that one, or be replaced by it.
    bool isSetOnlyElsewhere(const QString& parameter) const;

    /// Adds a statement at the position where most easyconfigs set this parameter.
    Result<TextEdits> addParameter(const QString& parameter, const QByteArray& value) const;

    /// Removes every statement that sets the parameter.
    Result<TextEdits> removeParameter(const QString& parameter) const;

    /// If `+=` builds the text up, only the pieces that differ are changed.
    Result<TextEdits> setText(const QString& parameter, const QString& text) const;
    Result<TextEdits> setToolchain(const Toolchain& toolchain) const;

    /// `value` is Python source. An empty value removes the option.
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
