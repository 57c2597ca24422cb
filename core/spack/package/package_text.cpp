#include "core/spack/package/package_text.h"

#include "core/base/lists.h"
#include "core/base/python_text.h"

#include <QRegularExpression>

namespace cairn::spack {
namespace {

Argument argumentIn(const Value& value) {
    static const QHash<QString, Argument::Kind> kinds{{"single", Argument::Kind::Single},
                                                      {"tuple", Argument::Kind::Tuple},
                                                      {"list", Argument::Kind::List}};
    return {.keyword = value["keyword"].text,
            .span = spanIn(value["span"]),
            .value = spanIn(value["value"]),
            .kind = kinds.value(value["kind"].text, Argument::Kind::Computed),
            .texts = mapped(value["texts"].items, &Value::text),
            .list = {spanIn(value["brackets"]), mapped(value["items"].items, spanIn)}};
}

Statement statementIn(const Value& value) {
    static const QHash<QString, Statement::Kind> kinds{{"call", Statement::Kind::Call},
                                                       {"attribute", Statement::Kind::Attribute},
                                                       {"string", Statement::Kind::String},
                                                       {"method", Statement::Kind::Method}};
    return {.kind = kinds.value(value["kind"].text, Statement::Kind::Other),
            .name = value["name"].text,
            .span = spanIn(value["span"]),
            .outermost = spanIn(value["outermost"]),
            .headers = mapped(value["headers"].items, spanIn),
            .leavesPass = value["headers"].isNone(),
            .conditions = value["conditions"].texts(),
            .defaults = mapped(value["defaults"].items, argumentIn),
            .brackets = spanIn(value["brackets"]),
            .arguments = mapped(value["arguments"].items, argumentIn)};
}

QByteArray lineBefore(const QByteArray& bytes, qsizetype offset) {
    return Span{lineAround(bytes, offset).begin, offset}.of(bytes);
}

QByteArray lineAfter(const QByteArray& bytes, qsizetype offset) {
    return Span{offset, lineAround(bytes, offset).end}.of(bytes);
}

/// The whole lines of a statement, or only the text before a comment that ends its last line.
Span linesOf(const QByteArray& bytes, Span statement) {
    if (const qsizetype comment = lineAfter(bytes, statement.end).indexOf('#'); comment >= 0)
        return {statement.begin, statement.end + comment};
    return {lineAround(bytes, statement.begin).begin, nextLine(bytes, statement.end)};
}

Result<> requireIndentedBody(const PackageText& text) {
    if (!text.statements.isEmpty() && text.indentation().trimmed().isEmpty())
        return {};
    return failure("bad-value",
                   "The package's class has no indented body to add a line to. Change the text.",
                   {text.file.id()});
}

} // namespace

Result<Value> sourceSurveyOf(const RecipeFile& file, PackageLoader& loader) {
    return loader.packageCache().reader().read({"survey"}, {file}, loader.context()).first();
}

Span spanIn(const Value& pair) {
    return {pair.at(0).text.toLongLong(), pair.at(1).text.toLongLong()};
}

QString classNameOf(const QString& package) {
    static const QRegularExpression separators("[-_]+");
    QString name;
    for (const QString& word : package.split(separators))
        name += word.left(1).toUpper() + word.mid(1).toLower();
    return !name.isEmpty() && name.front().isDigit() ? '_' + name : name;
}

bool isPythonString(const QByteArray& literal) {
    return literal.endsWith('"') || literal.endsWith('\'');
}

Result<PackageText> PackageText::of(const RecipeFile& file, PackageLoader& loader) {
    const Context& context = loader.context();
    const Value classes =
        CAIRN_TRY(loader.packageCache().reader().read({"classes"}, {file}, context).first());
    const QString name = classNameOf(loader.nameIn(file));
    const qsizetype begin = classes[name]["name"].text.toLongLong();
    return PackageText{file,
                       CAIRN_TRY(context.source->read(file)),
                       {begin, begin + name.size()},
                       mapped(classes[name]["statements"].items, statementIn)};
}

QByteArray PackageText::quoted(const QString& text) const {
    for (const Statement& statement : statements) {
        if (statement.kind == Statement::Kind::String || statement.arguments.isEmpty())
            continue;
        const QByteArray mark = statement.arguments.first().value.of(bytes).right(1);
        if (isPythonString(mark))
            return pythonText(text, mark);
    }
    return pythonText(text, "\"");
}

QByteArray PackageText::indentation() const {
    return statements.isEmpty() ? QByteArray() : lineBefore(bytes, statements.first().span.begin);
}

Result<TextEdits> PackageText::insertAbove(const Statement& neighbour,
                                           const QByteArray& statement) const {
    CAIRN_TRY(requireIndentedBody(*this));
    return TextEdits{TextEdit::insert(lineAround(bytes, neighbour.outermost.begin).begin,
                                      indentation() + statement + lineEnding(bytes))};
}

Result<TextEdits> PackageText::insertBelow(const Statement& neighbour,
                                           const QByteArray& statement) const {
    CAIRN_TRY(requireIndentedBody(*this));
    return TextEdits{insertLineBelow(bytes, neighbour.outermost.end, indentation() + statement)};
}

Result<TextEdits> PackageText::addDirective(const QByteArray& call) const {
    CAIRN_TRY(requireIndentedBody(*this));
    const auto alike = filtered(statements, [&](const Statement& statement) {
        return statement.kind == Statement::Kind::Call &&
               call.startsWith(statement.name.toUtf8() + '(');
    });
    if (const auto plain = filtered(alike, &Statement::isOutermost); !alike.isEmpty())
        return insertBelow(plain.isEmpty() ? alike.last() : plain.last(), call);
    const auto method = std::ranges::find_if(statements, [](const Statement& statement) {
        return statement.kind == Statement::Kind::Method && statement.isOutermost();
    });
    return method == statements.begin() ? insertAbove(*method, call)
                                        : insertBelow(*std::prev(method), call);
}

TextEdits PackageText::remove(const Statement& statement) const {
    const Span span = statement.span;
    const QByteArray after = lineAfter(bytes, span.end).trimmed();
    const bool sharesLine = !lineBefore(bytes, span.begin).trimmed().isEmpty() ||
                            !(after.isEmpty() || after.startsWith('#'));
    if (statement.leavesPass || sharesLine)
        return {{span, "pass"}};
    return mapped(statement.headers + QList{span},
                  [this](Span part) { return TextEdit::remove(linesOf(bytes, part)); });
}

} // namespace cairn::spack
