#include "core/easybuild/edit/value_editor.h"

#include "core/base/python_string_edit.h"
#include "core/base/text.h"
#include "core/easybuild/recipe/editor.h"
#include "core/easybuild/recipe/parameters.h"
#include "core/easybuild/recipe/python_literal.h"

namespace cairn::easybuild {
namespace {

using Kind = Expression::Kind;

bool isFlagSource(const QByteArray& source) {
    return source == "True" || source == "False";
}

std::optional<QByteArray> flagSourceFor(const QString& value) {
    if (value.toLower() == u"true")
        return "True";
    if (value.toLower() == u"false")
        return "False";
    return std::nullopt;
}

/// The position of an entry in a dictionary literal, or -1. A key may be written as a constant, so
/// entries are matched by position, unless the literal repeats a key.
qsizetype positionOfEntry(const Value& dictionary, const Expression& written, const QString& name) {
    if (written.kind != Kind::Dict)
        return -1;
    if (written.children.size() != 2 * dictionary.keys.size())
        return written.indexOfKey(name);
    const auto found = std::ranges::find(dictionary.keys, name, &Value::text);
    return found == dictionary.keys.end() ? -1 : found - dictionary.keys.begin();
}

/// An earlier entry with the same key would take the place of a removed entry.
bool isRepeated(const Expression& dictionary, const QString& name) {
    qsizetype count = 0;
    for (qsizetype i = 0; i < dictionary.children.size(); i += 2)
        count += dictionary.children[i].text == name ? 1 : 0;
    return count > 1;
}

} // namespace

std::unexpected<Problem> noSuchItem(const QString& list, const QString& item) {
    return failure("unknown-key",
                   compose("%1 has no item %2. To add one, set %1.TEXT=auto.", list, item));
}

ValueEditor::ValueEditor(const Easyconfig& recipe, EasyconfigLoader& loader)
    : m_recipe(recipe),
      m_loader(loader),
      m_outline(loader.wholeOutline(recipe)),
      m_constants(constantsFor(loader.context().host)) {}

WrittenList ValueEditor::listOf(const QString& parameter) const {
    return {m_outline.piecesOf(parameter), bytes()};
}

bool ValueEditor::isLiteral(const Expression& expression) const {
    return expression.kind == Kind::Name ? isConstant(expression.text)
                                         : expression.kind != Kind::Other;
}

Option ValueEditor::optionFor(const QString& key, const QString& label, const Value& value,
                              const Expression* written, const Location& around) const {
    Option option{
        .key = key, .label = label, .location = written ? m_outline.locate(written->span) : around};
    if (!written || !isLiteral(*written)) {
        option.value = value.isText() ? value.text : QString::fromUtf8(pythonSource(value));
        option.computed = true;
        return option;
    }
    const QByteArray source = written->span.of(bytes());
    if (written->kind == Kind::Text) {
        option.kind = written->text.contains('\n') ? Option::Kind::Lines : Option::Kind::Text;
        option.value = written->text;
    } else if (isFlagSource(source)) {
        option.kind = Option::Kind::Flag;
        option.value = source.toLower();
    } else {
        option.kind = Option::Kind::Code;
        option.value = QString::fromUtf8(source).replace("\r\n", "\n");
    }
    return option;
}

QList<Option> ValueEditor::optionsFor(const QString& prefix, const Value& dictionary,
                                      const Expression* written, const Location& around) const {
    QList<Option> options;
    for (qsizetype i = 0; i < dictionary.keys.size(); ++i) {
        const QString& name = dictionary.keys[i].text;
        const qsizetype at = written ? positionOfEntry(dictionary, *written, name) : -1;
        const Expression* entry = at < 0 ? nullptr : &written->children[(2 * at) + 1];
        options.append(optionFor(prefix + name, name, dictionary.items[i], entry, around));
        if (entry) {
            options.last().location =
                m_outline.locate(Span{written->children[2 * at].span.begin, entry->span.end});
            options.last().removable = !isRepeated(*written, name);
        }
    }
    return options;
}

/// The code is parsed by itself, so that it cannot reach beyond the value that it replaces.
Result<QByteArray> ValueEditor::checkedCode(const QString& name, const QString& code) const {
    const QByteArray source = code.trimmed().toUtf8();
    const QByteArray draft = "x = " + source;
    EasyconfigLoader trial = m_loader.withDraft(m_recipe.file, draft);
    const Expression* parsed = trial.outline(m_recipe).valueOf("x");
    const bool isBareTuple = parsed && parsed->kind == Kind::Tuple && !source.startsWith('(');
    if (!parsed || !isLiteral(*parsed) || isBareTuple || parsed->span.of(draft) != source)
        return failure("bad-value",
                       compose("%1 must be one Python literal, such as ['a', 'b'], {'a': 'b'}, 4 "
                               "or 'text'.",
                               name));
    return QByteArray(source).replace("\r\n", "\n").replace('\n', lineEnding(bytes()));
}

Result<QByteArray> ValueEditor::sourceFor(const QString& name, const QString& value,
                                          const QByteArray& first) const {
    if (value == u"auto")
        return first;
    const auto flag = flagSourceFor(value);
    if (flag && (isFlagSource(first) || parameters::isFlagOrText(name)))
        return *flag;
    if (first == "''" || parameters::isFlagOrText(name))
        return pythonText(value);
    if (isFlagSource(first))
        return failure("bad-value", compose("%1 is true or false, and not '%2'.", name, value));
    return checkedCode(name, value);
}

Result<TextEdits> ValueEditor::set(const QString& name, const Expression& written,
                                   const QString& value) const {
    if (!isLiteral(written))
        return computed(name, m_outline.locate(written.span));
    if (written.kind == Kind::Text && !(parameters::isFlagOrText(name) && flagSourceFor(value)))
        return editPythonStrings(bytes(), {{written.span, written.text}}, value);
    return TextEdits{{written.span, CAIRN_TRY(sourceFor(name, value, written.span.of(bytes())))}};
}

Result<TextEdits> ValueEditor::setEntry(const Value& dictionary, const Expression& written,
                                        const QString& name, const QString& value,
                                        const QByteArray& first) const {
    const qsizetype at = positionOfEntry(dictionary, written, name);
    const bool isHidden = written.kind != Kind::Dict || (at < 0 && dictionary.has(name));
    if (isHidden || (value.isEmpty() && isRepeated(written, name)))
        return computed(name, m_outline.locate(written.span));
    if (value.isEmpty())
        return at < 0 ? TextEdits() : written.entries().remove(bytes(), at);
    if (at >= 0)
        return set(name, written.children[(2 * at) + 1], value);
    const QByteArray key = pythonText(name, written.children.value(0).span.of(bytes()));
    return written.entries().append(bytes(), key + ": " + CAIRN_TRY(sourceFor(name, value, first)));
}

} // namespace cairn::easybuild
