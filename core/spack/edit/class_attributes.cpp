#include "core/spack/edit/class_attributes.h"

#include "core/base/lists.h"
#include "core/base/python_string_edit.h"
#include "core/base/text.h"
#include "core/yaml/yaml.h"

#include <QRegularExpression>

#include <ranges>

namespace cairn::spack {
namespace {

constexpr QLatin1StringView descriptionKey("description");

const YamlNode& attributeRows() {
    static const YamlNode rows = YamlFile::table("spack/package_form.yaml")["attributes"];
    return rows;
}

/// The statement that takes effect, or null.
const Statement* definitionOf(const QString& key, const PackageText& text) {
    if (key == descriptionKey) {
        const Statement* first = text.statements.isEmpty() ? nullptr : &text.statements.first();
        return first && first->kind == Statement::Kind::String ? first : nullptr;
    }
    for (const Statement& statement : text.statements | std::views::reverse) {
        if (statement.name == key && statement.kind != Statement::Kind::Call)
            return &statement;
    }
    return nullptr;
}

/// An earlier definition would take the place of a removed definition.
bool isRedefined(const QString& key, const PackageText& text) {
    const auto defines = [&](const Statement& statement) {
        return statement.name == key && statement.kind != Statement::Kind::Call;
    };
    return std::ranges::count_if(text.statements, defines) > 1;
}

bool isComputedAttribute(const Statement* definition) {
    return definition && definition->arguments.value(0).kind != Argument::Kind::Single;
}

Option attributeOption(const QString& key, const PackageText& text) {
    const YamlNode& row = attributeRows()[key];
    const Statement* definition = definitionOf(key, text);
    Option option{.key = key,
                  .label = row["label"].text,
                  .help = row["help"].text,
                  .location = {text.file.id()},
                  .computed = isComputedAttribute(definition)};
    if (definition) {
        const Argument argument = definition->arguments.value(0);
        option.location = TextMap(text.bytes).locate(text.file.id(), definition->span);
        option.value = option.computed ? QString::fromUtf8(argument.value.of(text.bytes))
                                       : argument.texts.value(0);
    }
    if (key == descriptionKey) {
        option.label = "Description";
        option.kind = Option::Kind::Lines;
        option.value = option.value.replace('\n' + text.indentation(), "\n").trimmed();
    }
    return option;
}

/// The lines get the class's indentation. The white space at both ends of the old text stays.
QString docstringFor(const QString& description, const QString& old, const PackageText& text) {
    static const QRegularExpression laterLine("\n(?!\n)");
    const qsizetype begin = old.indexOf(old.trimmed());
    return old.left(begin) + QString(description).replace(laterLine, '\n' + text.indentation()) +
           old.mid(begin + old.trimmed().size());
}

QByteArray newStatementFor(const QString& key, const QString& value, const PackageText& text) {
    if (key != descriptionKey)
        return key.toUtf8() + " = " + text.quoted(value);
    const QByteArray empty(6, '"');
    const QString docstring = docstringFor(value, {}, text);
    return applied(empty, editPythonStrings(empty, {{{0, empty.size()}, {}}}, docstring))
        .replace('\n', lineEnding(text.bytes));
}

/// An attribute goes below the nearest attribute that the form lists before it.
Result<TextEdits> addAttribute(const QString& key, const QByteArray& statement,
                               const PackageText& text) {
    const YamlNode& rows = attributeRows();
    for (qsizetype i = rows.indexOf(key) - 1; i >= 0; --i) {
        const Statement* earlier = definitionOf(rows.keys[i].text, text);
        if (earlier && earlier->kind == Statement::Kind::Attribute)
            return text.insertBelow(*earlier, statement);
    }
    const bool hasDocstring = definitionOf(descriptionKey, text) != nullptr;
    if (hasDocstring && text.statements.size() == 1)
        return text.insertBelow(text.statements.first(), statement);
    return text.insertAbove(text.statements.value(hasDocstring ? 1 : 0), statement);
}

} // namespace

OptionGroup attributeGroupOf(const PackageText& text) {
    OptionGroup group{"Package", {attributeOption(descriptionKey, text)}};
    for (const YamlNode& key : attributeRows().keys) {
        if (attributeRows()[key.text]["rare"].isNull() || definitionOf(key.text, text))
            group.options.append(attributeOption(key.text, text));
    }
    return group;
}

bool isClassAttribute(const QString& key) {
    return key == descriptionKey || attributeRows().indexOf(key) >= 0;
}

Result<TextEdits> setClassAttribute(const QString& key, const QString& value,
                                    const PackageText& text) {
    const Option present = attributeOption(key, text);
    const QString wanted = value.trimmed();
    if (present.computed)
        return failure("bad-value", compose("The package computes its %1. Change the text.", key),
                       present.location);
    if (wanted == present.value)
        return TextEdits();
    const Statement* definition = definitionOf(key, text);
    if (!definition)
        return addAttribute(key, newStatementFor(key, wanted, text), text);
    if (wanted.isEmpty() && !isRedefined(key, text))
        return text.remove(*definition);
    const Argument& old = definition->arguments.first();
    if (!isPythonString(old.value.of(text.bytes)))
        return TextEdits{{old.value, text.quoted(wanted)}};
    return editPythonStrings(text.bytes, {{old.value, old.texts.first()}},
                             key == descriptionKey ? docstringFor(wanted, old.texts.first(), text)
                                                   : wanted);
}

} // namespace cairn::spack
