#pragma once

#include "core/reader/reader.h"
#include "core/spack/package/package.h"

#include <QCache>

#include <mutex>

namespace cairn::spack {

/// The part of a package.py that Spack hashes. resources/python/reader/spack_canonical.py says what
/// that is. The text depends on the node only if a method has bodies with `@when`.
class CanonicalText {
public:
    explicit CanonicalText(const Value& pieces);

    /// Returns the text without the bodies that a node cannot run. `holds` tests the node.
    QByteArray textFor(const std::function<bool(const Spec&)>& holds) const;

private:
    /// Whether a node meets the decorators of a body. The worst answer is the least.
    enum class Answer { No, Unknown, Yes };

    struct Piece {
        QByteArray text;
        QString method;      ///< Empty for a piece that every node has.
        bool isDefault;      ///< The body has no decorator.
        Answer known;        ///< The answer for the decorators that have no spec.
        Condition condition; ///< The specs of the other decorators.
    };

    QList<Piece> m_pieces;
};

/// Reads canonical texts, and keeps them by the content of their files. Thread-safe.
class CanonicalTexts {
public:
    using Shared = std::shared_ptr<const CanonicalText>;

    QList<Result<Shared>> of(const QList<const Package*>& packages, Reader& reader,
                             const Context& context);

private:
    static constexpr qsizetype textsKept = 3000;

    std::mutex m_mutex;
    QCache<QByteArray, Shared> m_known{textsKept};
};

} // namespace cairn::spack
