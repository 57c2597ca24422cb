#include "core/spack/package/canonical_text.h"

#include "core/base/lists.h"

#include <ranges>

namespace cairn::spack {

CanonicalText::CanonicalText(const Value& pieces) {
    for (const Value& given : pieces.items) {
        const QList<Value>& decorators = given.at(2).items;
        Piece piece{
            given.at(0).text.toUtf8(), given.at(1).text, decorators.isEmpty(), Answer::Yes, {}};
        for (const Value& decorator : decorators) {
            if (decorator.isBool()) {
                piece.known = decorator.isTruthy() ? piece.known : Answer::No;
            } else if (auto spec = Spec::parse(decorator.text.toUtf8());
                       spec && decorator.isText()) {
                piece.condition.append(std::make_shared<Spec>(std::move(*spec)));
            } else {
                piece.known = std::min(piece.known, Answer::Unknown);
            }
        }
        m_pieces.append(piece);
    }
}

/// A method with a default keeps only its first other body that surely applies, if it has such a
/// body. Otherwise, a method keeps every body that may apply.
QByteArray CanonicalText::textFor(const std::function<bool(const Spec&)>& holds) const {
    const QList<Answer> answers = mapped(m_pieces, [&](const Piece& piece) {
        const auto isMet = [&](const SharedSpec& spec) { return holds(*spec); };
        return std::ranges::all_of(piece.condition, isMet) ? piece.known : Answer::No;
    });
    QSet<QString> withDefault;
    QHash<QString, const Piece*> winners;
    for (const auto& [piece, answer] : std::views::zip(m_pieces, answers)) {
        if (piece.isDefault)
            withDefault.insert(piece.method);
        else if (answer == Answer::Yes && withDefault.contains(piece.method) &&
                 !winners.contains(piece.method))
            winners.insert(piece.method, &piece);
    }
    QByteArray text;
    for (const auto& [piece, answer] : std::views::zip(m_pieces, answers)) {
        if (answer != Answer::No && winners.value(piece.method, &piece) == &piece)
            text += piece.text;
    }
    // A definition has an empty line before it, unless it starts the text.
    return text.startsWith('\n') ? text.sliced(1) : text;
}

QList<Result<CanonicalTexts::Shared>> CanonicalTexts::of(const QList<const Package*>& packages,
                                                         Reader& reader, const Context& context) {
    QList<Result<Shared>> texts(packages.size());
    QList<qsizetype> unknown;
    for (qsizetype i = 0; i < packages.size(); ++i) {
        const std::scoped_lock lock(m_mutex);
        if (const Shared* known = m_known.object(packages[i]->contentId))
            texts[i] = *known;
        else
            unknown.append(i);
    }
    if (unknown.isEmpty())
        return texts;
    const auto files = mapped(unknown, [&](qsizetype i) { return packages[i]->file; });
    const QList<Result<Value>> answers = reader.read({"canonical text"}, files, context);
    for (const auto& [i, answer] : std::views::zip(unknown, answers)) {
        texts[i] = answer.transform(
            [](const Value& pieces) { return std::make_shared<const CanonicalText>(pieces); });
        // A file on disk may have been saved since its package was read.
        if (answer && context.source->contentId(packages[i]->file) == packages[i]->contentId) {
            const std::scoped_lock lock(m_mutex);
            m_known.insert(packages[i]->contentId, new Shared(*texts[i]));
        }
    }
    return texts;
}

} // namespace cairn::spack
