#include "core/easybuild/recipe/outline.h"

#include "core/base/lists.h"
#include "core/easybuild/recipe/parameters.h"

#include <QRegularExpression>

namespace cairn::easybuild {
namespace {

using Kind = Expression::Kind;

Span spanOf(const Value& pair) {
    return {pair.at(0).text.toLongLong(), pair.at(1).text.toLongLong()};
}

Expression expressionOf(const Value& value) {
    static const QHash<QString, Kind> kinds{{"text", Kind::Text},   {"constant", Kind::Constant},
                                            {"name", Kind::Name},   {"list", Kind::List},
                                            {"tuple", Kind::Tuple}, {"dict", Kind::Dict}};
    return {kinds.value(value.at(0).text, Kind::Other), spanOf(value.at(1)), value.at(2).text,
            mapped(value.at(3).items, expressionOf)};
}

bool isSequence(const Expression& expression) {
    return expression.kind == Kind::List || expression.kind == Kind::Tuple;
}

void collectDeclarations(const Expression& parent, const QString& name,
                         QList<Outline::Declaration>& found) {
    for (const Expression& child : parent.children) {
        if (isSequence(child) && !child.children.isEmpty() && child.children.first().text == name)
            found.push_back({&child, parent.kind == Kind::List ? &parent : nullptr});
        else
            collectDeclarations(child, name, found);
    }
}

void collectPlaces(const Expression& expression, const QByteArray& bytes, const QByteArray& text,
                   QList<Span>& found) {
    for (const Expression& child : expression.children)
        collectPlaces(child, bytes, text, found);
    if (!expression.children.isEmpty())
        return;
    const QByteArray source = expression.span.of(bytes);
    for (qsizetype at = source.indexOf(text); at >= 0; at = source.indexOf(text, at + text.size()))
        found.append({expression.span.begin + at, expression.span.begin + at + text.size()});
}

void collectUses(const Expression& expression, const QString& variable, QList<Span>& found) {
    if (expression.kind == Kind::Name && expression.text == variable &&
        !found.contains(expression.span))
        found.append(expression.span);
    for (const Expression& child : expression.children)
        collectUses(child, variable, found);
}

} // namespace

BracketedList Expression::entries() const {
    BracketedList list{span, {}};
    const qsizetype step = kind == Kind::Dict ? 2 : 1;
    for (qsizetype i = 0; i < children.size(); i += step)
        list.items.append({children[i].span.begin, children[i + step - 1].span.end});
    return list;
}

qsizetype Expression::indexOfKey(const QString& key) const {
    if (kind != Kind::Dict)
        return -1;
    // Of two entries with one key, Python keeps the later.
    for (qsizetype i = children.size() - 2; i >= 0; i -= 2) {
        if (children[i].kind == Kind::Text && children[i].text == key)
            return i / 2;
    }
    return -1;
}

const Expression* Expression::valueOf(const QString& key) const {
    const qsizetype index = indexOfKey(key);
    return index < 0 ? nullptr : &children[(2 * index) + 1];
}

Outline::Outline(const RecipeFile& file, const QByteArray& bytes, const Value& statements)
    : m_file(file.id()), m_map(bytes) {
    m_statements = mapped(statements.items, [](const Value& row) {
        return Statement{parameters::canonical(row.at(0).text),
                         row.at(1).isTruthy(),
                         spanOf(row.at(2)),
                         spanOf(row.at(3)),
                         expressionOf(row.at(4)),
                         row.at(5).isTruthy()};
    });
}

Location Outline::locateFrom(int line, int column) const {
    const qsizetype start = m_map.offsetOfLine(line);
    const qsizetype end = lineAround(bytes(), start).end;
    return locate(Span{std::min(end, m_map.offsetOf(m_map.positionOf(start) + column - 1)), end});
}

QList<const Statement*> Outline::statementsOf(const QString& parameter) const {
    QList<const Statement*> found;
    for (const Statement& statement : m_statements) {
        if (statement.parameter == parameter)
            found.append(&statement);
    }
    return found;
}

QList<const Statement*> Outline::statementsInEffect(const QString& parameter) const {
    QList<const Statement*> statements = statementsOf(parameter);
    for (qsizetype i = statements.size() - 1; i > 0; --i) {
        QList<Span> uses;
        collectUses(statements[i]->value, statements[i]->nameSpan.of(bytes()), uses);
        if (statements[i]->plain && uses.isEmpty())
            return statements.sliced(i);
    }
    return statements;
}

const Expression* Outline::valueOf(const QString& parameter) const {
    const auto pieces = piecesOf(parameter);
    return pieces.size() == 1 ? pieces.first() : nullptr;
}

QList<const Expression*> Outline::piecesOf(const QString& parameter) const {
    QList<const Expression*> pieces;
    for (const Statement* statement : statementsInEffect(parameter)) {
        if (pieces.isEmpty() ? !statement->plain : !statement->adds)
            return {};
        pieces.append(&statement->value);
    }
    return pieces;
}

TextEdit Outline::removalOf(const Statement& statement) const {
    static const QRegularExpression separator(R"(^[ \t]*(;[ \t]*)?)");
    const Span span = statement.span;
    const QString rest =
        QString::fromLatin1(Span{span.end, lineAround(bytes(), span.end).end}.of(bytes()));
    const qsizetype gap = separator.match(rest).capturedLength();
    const bool isAlone = lineAround(bytes(), span.begin).begin == span.begin && gap == rest.size();
    return TextEdit::remove({span.begin, isAlone ? nextLine(bytes(), span.end) : span.end + gap});
}

Location Outline::locate(const QString& parameter) const {
    const auto statements = statementsInEffect(parameter);
    return locate(statements.isEmpty() ? lineAround(bytes(), 0) : statements.first()->value.span);
}

Location Outline::locate(const QString& parameter, qsizetype index) const {
    const Expression* list = valueOf(parameter);
    if (list && isSequence(*list) && index >= 0 && index < list->children.size())
        return locate(list->children[index].span);
    return locate(parameter);
}

Outline::Declaration Outline::declarationOf(const Dependency& dependency) const {
    if (dependency.addedByHook)
        return {};
    const Expression* list = valueOf(dependency.parameter);
    if (list && list->kind == Kind::List && dependency.index < list->children.size()) {
        const Expression& item = list->children[dependency.index];
        if (!isSequence(item))
            return {nullptr, list};
        if (item.children.size() >= 2 && !isSequence(item.children.first()))
            return {&item, list};
    }
    QList<Declaration> found;
    for (const Statement* statement : statementsInEffect(dependency.parameter))
        collectDeclarations(statement->value, dependency.name, found);
    return found.size() == 1 ? found.first() : Declaration();
}

Location Outline::locate(const Dependency& dependency) const {
    if (dependency.addedByHook)
        return locate(dependency.parameter);
    const Expression* tuple = declarationOf(dependency).tuple;
    return tuple ? locate(tuple->span) : locate(dependency.parameter, dependency.index);
}

QList<Span> Outline::find(const QString& parameter, const QString& text) const {
    QList<Span> found;
    for (const Statement* statement : statementsOf(parameter))
        collectPlaces(statement->value, bytes(), text.toUtf8(), found);
    if (found.isEmpty()) {
        for (const Statement& statement : m_statements)
            collectPlaces(statement.value, bytes(), text.toUtf8(), found);
    }
    return found;
}

QList<Span> Outline::usesOf(const QString& variable) const {
    QList<Span> found = mapped(statementsOf(variable), &Statement::nameSpan);
    for (const Statement& statement : m_statements)
        collectUses(statement.value, variable, found);
    return found;
}

} // namespace cairn::easybuild
