#pragma once

#include "core/base/bracketed_list.h"
#include "core/base/text_map.h"
#include "core/easybuild/recipe/easyconfig.h"

namespace cairn::easybuild {

struct Expression {
    enum class Kind { Text, Constant, Name, List, Tuple, Dict, Other };

    Kind kind = Kind::Other;
    Span span;
    QString text;
    QList<Expression> children; ///< In a dictionary, keys and values alternate.

    /// The items of a list or a tuple, or the entries of a dictionary.
    BracketedList entries() const;

    /// The position of a key among a dictionary's entries, or -1.
    qsizetype indexOfKey(const QString& key) const;
    const Expression* valueOf(const QString& key) const;
};

/// A statement that sets or changes a variable.
struct Statement {
    QString parameter; ///< The canonical name of the variable.
    bool plain;        ///< An unconditional `name = value`.
    Span nameSpan;
    Span span;
    Expression value;
    bool adds; ///< An unconditional `name += value`.
};

/// The text of an easyconfig, and where in it each parameter is set.
class Outline {
public:
    Outline(const RecipeFile& file, const QByteArray& bytes, const Value& statements);

    const QByteArray& bytes() const { return m_map.bytes(); }
    Location locate(Span span) const { return m_map.locate(m_file, span); }

    /// From a line and column to the end of that line.
    Location locateFrom(int line, int column) const;

    QList<const Statement*> statementsOf(const QString& parameter) const;

    /// Leaves out the statements whose result a later plain statement replaces.
    QList<const Statement*> statementsInEffect(const QString& parameter) const;

    /// The parameter's value, if the only statement in effect is plain.
    const Expression* valueOf(const QString& parameter) const;

    /// The value that is assigned, and then each value that `+=` adds. The list is empty if any
    /// other statement in effect touches the parameter.
    QList<const Expression*> piecesOf(const QString& parameter) const;

    /// Removes a statement that is not indented. Its line goes too, unless the line has more on it.
    TextEdit removalOf(const Statement& statement) const;

    /// Locates the value in the first statement in effect, or else the file's start.
    Location locate(const QString& parameter) const;

    /// Locates an item of a list parameter, as precisely as the text allows.
    Location locate(const QString& parameter, qsizetype index) const;

    /// The tuple that declares a dependency, and the list that it is in. Either may be null.
    struct Declaration {
        const Expression* tuple = nullptr;
        const Expression* list = nullptr;
    };
    Declaration declarationOf(const Dependency& dependency) const;
    Location locate(const Dependency& dependency) const;

    /// Finds each occurrence of `text` in the parameter's strings. If the parameter has no
    /// occurrence, the strings of all variables are searched.
    QList<Span> find(const QString& parameter, const QString& text) const;

    /// Finds each place where a variable is set, or is read in order to set a variable.
    QList<Span> usesOf(const QString& variable) const;

private:
    QString m_file;
    TextMap m_map;
    QList<Statement> m_statements;
};

} // namespace cairn::easybuild
