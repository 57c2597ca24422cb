#pragma once

#include "core/base/bracketed_list.h"
#include "core/spack/package/package_loader.h"

namespace cairn::spack {

/// Returns what resources/python/reader/spack_source.py finds in the text of a package.py.
Result<Value> sourceSurveyOf(const RecipeFile& file, PackageLoader& loader);

/// A span in the reader's answer.
Span spanIn(const Value& pair);

/// The name that Spack expects of a package's class: PyNumpy for py-numpy.
QString classNameOf(const QString& package);

/// True if the literal is a string, and not a number, a Boolean or None.
bool isPythonString(const QByteArray& literal);

/// An argument of a call, or the value of an attribute, as it is written.
struct Argument {
    /// A List is in square brackets, or is the arguments of a call such as any_combination_of().
    enum class Kind { Computed, Single, Tuple, List };

    QString keyword; ///< It is empty for a positional argument.
    Span span;       ///< It includes the keyword, and any parentheses around the value.
    Span value;
    Kind kind = Kind::Computed;
    QStringList texts;  ///< Booleans are "true" and "false". None has no text.
    BracketedList list; ///< The items of a Tuple or a List.
};

/// A statement in the body of a package's class, or in a `with` or an `if` there.
struct Statement {
    enum class Kind { Other, Call, Attribute, String, Method };

    Kind kind = Kind::Other;
    QString name; ///< The name that is called, assigned or defined.
    Span span;
    Span outermost; ///< The class's own statement that is or holds this statement.
    /// The first lines of the blocks that hold nothing else. They are removed with the statement.
    QList<Span> headers;
    bool leavesPass = false;   ///< Its block holds nothing else, and cannot be removed.
    QStringList conditions;    ///< The specs of the `with when()` blocks around it.
    QList<Argument> defaults;  ///< From the `with default_args()` blocks, the innermost first.
    Span brackets;             ///< The parentheses of a call.
    QList<Argument> arguments; ///< An Attribute or a String has one, which is its value.

    bool isOutermost() const { return span == outermost; }
};

/// The text of a package's class, and the edits that add and remove whole statements. New text has
/// the file's own indentation, line ends and quotes.
struct PackageText {
    RecipeFile file;
    QByteArray bytes;
    Span className;
    QList<Statement> statements; ///< It is empty if the text does not define the class plainly.

    static Result<PackageText> of(const RecipeFile& file, PackageLoader& loader);

    /// The text as a Python string.
    QByteArray quoted(const QString& text) const;
    QByteArray indentation() const;

    /// These add lines to the class's own body, outside any block that holds `neighbour`.
    Result<TextEdits> insertAbove(const Statement& neighbour, const QByteArray& statement) const;
    Result<TextEdits> insertBelow(const Statement& neighbour, const QByteArray& statement) const;

    /// The call goes below the last call of that directive, or else below the other declarations.
    Result<TextEdits> addDirective(const QByteArray& call) const;

    /// The comments around the statement stay.
    TextEdits remove(const Statement& statement) const;
};

} // namespace cairn::spack
