#pragma once

#include "core/spack/package/package_text.h"

namespace cairn::spack {

/// One argument of a directive, as the form shows it.
struct DirectiveField {
    QString key;
    QString label;
    QString help;
    QStringList keywords; ///< A new argument gets the first.
    QString holds;
    QByteArray unset; ///< The Python value that means "not given".
    bool isDetail = false;

    bool takesAllPositions() const { return keywords.first() == u"*"; }
};

/// One of the tables of resources/spack/package_form.yaml, which explains the members.
struct DirectiveTable {
    QString key;
    QString title;
    QString hint;
    QStringList directives;
    QStringList positions;
    QString added;
    QList<DirectiveField> fields;

    static const QList<DirectiveTable>& all();
    static const DirectiveTable* named(const QString& key);

    const DirectiveField* field(const QString& name) const;

    /// The calls that can be edited, in the order of the text. They are the table's first rows.
    QList<Statement> callsIn(const PackageText& text) const;

    /// The call's own arguments that hold the field. Only `provides` may have more than one.
    QList<Argument> argumentsFor(const DirectiveField& field, const Statement& call) const;

    /// The argument that a `with default_args()` block gives the field, or null.
    static const Argument* defaultFor(const DirectiveField& field, const Statement& call);

    /// The value of the field, or nothing if the package computes it.
    std::optional<QString> valueOf(const DirectiveField& field, const Statement& call) const;

    /// The value of the first field, which names the row. It is empty if it is computed.
    QString nameOf(const Statement& call) const;
};

} // namespace cairn::spack
