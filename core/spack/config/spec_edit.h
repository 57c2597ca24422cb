#pragma once

#include "core/model/recipe_source.h"
#include "core/spack/config/request.h"

namespace cairn::spack {

/// Edits the constraints on one package in a spec's text, and keeps the rest as the user wrote it.
/// If the spec does not name the package, the package is added with a ^. It is removed again when
/// its last constraint is removed.
class SpecEdit {
public:
    /// The text must parse. `isRoot` means that the package is the root of the spec.
    SpecEdit(QByteArray text, QString package, bool isRoot)
        : m_text(std::move(text)), m_package(std::move(package)), m_isRoot(isRoot) {}

    // In these three functions, an empty value removes the constraint.
    QByteArray withVersion(const QString& versions) const;
    QByteArray withVariant(const QString& name, const QStringList& values) const;

    /// Adds `%dependency`, and removes the dependencies that name any of the `rivals`.
    QByteArray withDependency(const QString& dependency, const QStringList& rivals) const;

private:
    QByteArray
    changed(const std::function<TextEdits(const Spec& root, const Spec& node)>& edit) const;

    QByteArray m_text;
    QString m_package;
    bool m_isRoot;
};

/// Returns the text without these parts. The parts may overlap.
QByteArray without(const QByteArray& text, QList<Span> parts);

/// Returns the edits that replace a spec in its file with `text`, quoted if YAML requires it.
TextEdits rewritten(const SpecText& source, const QByteArray& text, const RecipeSource& files);

/// Locates a part of a spec in its file. Falls back to the location of the whole spec.
Location locate(const SpecText& source, Span part, const RecipeSource& files);

} // namespace cairn::spack
