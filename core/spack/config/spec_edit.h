#pragma once

#include "core/model/recipe_source.h"
#include "core/spack/config/request.h"

namespace cairn::spack {

/// Changes what a spec's text says of one package, and keeps the rest as the user wrote it. A
/// package that the spec does not name is added with a ^, and goes again when nothing is left of
/// it.
class SpecEdit {
public:
    /// The text has to parse. With `isRoot`, the package is what the spec as a whole is about.
    SpecEdit(QByteArray text, QString package, bool isRoot)
        : m_text(std::move(text)), m_package(std::move(package)), m_isRoot(isRoot) {}

    // An empty value takes the choice back.
    QByteArray withVersion(const QString& versions) const;
    QByteArray withVariant(const QString& name, const QStringList& values) const;

    /// Puts a `%dependency` in place of those that name one of the `rivals`.
    QByteArray withDependency(const QString& dependency, const QStringList& rivals) const;

private:
    QByteArray
    changed(const std::function<TextEdits(const Spec& root, const Spec& node)>& edit) const;

    QByteArray m_text;
    QString m_package;
    bool m_isRoot;
};

/// The text without these parts, which may hold one another.
QByteArray without(const QByteArray& text, QList<Span> parts);

/// The edits that put another text where this one stands, quoted if YAML needs that.
TextEdits rewritten(const SpecText& source, const QByteArray& text, const RecipeSource& files);

/// Where a part of the text is in its file, or else where the whole is.
Location locate(const SpecText& source, Span part, const RecipeSource& files);

} // namespace cairn::spack
