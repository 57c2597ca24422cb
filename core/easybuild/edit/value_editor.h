#pragma once

#include "core/easybuild/edit/written_list.h"
#include "core/easybuild/recipe/easyconfig_loader.h"

namespace cairn::easybuild {

/// Shows any value in an easyconfig as an option, and changes it. The way in which a value is
/// written decides the option's kind: a string is text, True or False is a flag, and any other
/// literal is Python code. All else is computed by the recipe.
class ValueEditor {
public:
    ValueEditor(const Easyconfig& recipe, EasyconfigLoader& loader);

    const Easyconfig& recipe() const { return m_recipe; }
    EasyconfigLoader& loader() const { return m_loader; }
    const Outline& outline() const { return m_outline; }
    const QByteArray& bytes() const { return m_outline.bytes(); }
    WrittenList listOf(const QString& parameter) const;

    /// True for one of EasyBuild's constants, such as SOURCE_TAR_GZ.
    bool isConstant(const QString& name) const { return m_constants.has(name); }

    /// `written` is null if the text does not show the value. The option is then at `around`.
    Option optionFor(const QString& key, const QString& label, const Value& value,
                     const Expression* written, const Location& around) const;

    /// An option for each entry of a dictionary. Its key is `prefix` and the entry's name.
    QList<Option> optionsFor(const QString& prefix, const Value& dictionary,
                             const Expression* written, const Location& around) const;

    /// `name` is what a refusal calls the value.
    Result<TextEdits> set(const QString& name, const Expression& written,
                          const QString& value) const;

    /// Adds or changes an entry of a dictionary literal. An empty value removes the entry.
    Result<TextEdits> setEntry(const Value& dictionary, const Expression& written,
                               const QString& name, const QString& value,
                               const QByteArray& first) const;

    /// The Python source of a new value. `first` is the source that `auto` stands for, and any
    /// other value must be of the same kind.
    Result<QByteArray> sourceFor(const QString& name, const QString& value,
                                 const QByteArray& first) const;

private:
    bool isLiteral(const Expression& expression) const;
    Result<QByteArray> checkedCode(const QString& name, const QString& code) const;

    const Easyconfig& m_recipe;
    EasyconfigLoader& m_loader;
    const Outline& m_outline;
    Value m_constants;
};

/// Returns the error for a key that names nothing.
std::unexpected<Problem> noSuchItem(const QString& list, const QString& item);

} // namespace cairn::easybuild
