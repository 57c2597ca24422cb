#include "core/easybuild/edit/written_list.h"

namespace cairn::easybuild {

WrittenList::WrittenList(const QList<const Expression*>& pieces, QByteArray bytes)
    : m_bytes(std::move(bytes)) {
    const auto isList = [](const Expression* piece) {
        return piece && piece->kind == Expression::Kind::List;
    };
    for (const Expression* piece : pieces) {
        if (!isList(piece))
            break;
        for (qsizetype i = 0; i < piece->children.size(); ++i)
            m_places.append({piece, i});
    }
    if (!pieces.isEmpty() && isList(pieces.last()))
        m_last = pieces.last();
}

const Expression* WrittenList::at(qsizetype index) const {
    if (index < 0 || index >= m_places.size())
        return nullptr;
    return &m_places[index].list->children[m_places[index].index];
}

TextEdits WrittenList::append(const QByteArray& item) const {
    return m_last->entries().append(m_bytes, item);
}

TextEdits WrittenList::insert(qsizetype index, const QByteArray& item) const {
    return m_places[index].list->entries().insert(m_bytes, m_places[index].index, item);
}

TextEdits WrittenList::remove(qsizetype index) const {
    return m_places[index].list->entries().remove(m_bytes, m_places[index].index);
}

} // namespace cairn::easybuild
