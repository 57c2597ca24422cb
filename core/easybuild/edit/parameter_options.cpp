#include "core/easybuild/edit/parameter_options.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/easybuild/recipe/editor.h"
#include "core/easybuild/recipe/parameters.h"
#include "core/easybuild/recipe/python_literal.h"

#include <QMap>
#include <QRegularExpression>

namespace cairn::easybuild {
namespace {

using Kind = Expression::Kind;

/// The form always has a field for these, so an empty value is empty text and removes nothing.
bool hasStandingField(const QString& parameter) {
    static const QStringList names = QStringList{"name",          "version",  "versionprefix",
                                                 "versionsuffix", "homepage", "description"} +
                                     parameters::stepOptions();
    return names.contains(parameter);
}

/// These take text even where the recipe has None.
bool takesText(const QString& parameter) {
    return hasStandingField(parameter) || parameter == u"easyblock" || parameter == u"moduleclass";
}

bool isSetOnlyElsewhere(const ValueEditor& values, const QString& parameter) {
    return Editor(values.recipe(), values.outline()).isSetOnlyElsewhere(parameter);
}

struct NewParameter {
    QString help;
    QByteArray first; ///< The source of the value that it starts with.
};

QByteArray firstValueLike(const Value& value) {
    if (value.isSequence())
        return "[]";
    if (value.isDict())
        return "{}";
    return value.isText() ? "''" : pythonSource(value);
}

/// Cairn has no list of the parameters of a software's own easyblock. So it offers those that the
/// other recipes with that easyblock set.
QMap<QString, NewParameter> parametersFor(const Easyconfig& recipe, EasyconfigLoader& loader) {
    QMap<QString, NewParameter> found;
    for (const QString& name : parameters::acceptedBy(recipe.easyblock()))
        found.insert(name, {parameters::meaningOf(name), parameters::firstValueOf(name)});
    if (parameters::genericEasyblocks().contains(recipe.easyblock()))
        return found;
    for (const Easyconfig* other : loader.recipesOf(recipe.identity.name)) {
        if (other->easyblock() != recipe.easyblock())
            continue;
        for (const QString& name : mapped(other->written, parameters::canonical)) {
            const QString help =
                compose("%1 %2 sets it.", parameters::meaningOf(name), other->file.name());
            if (!found.contains(name))
                found.insert(name, {help.trimmed(), firstValueLike(other->raw(name))});
        }
    }
    return found;
}

/// `insist` lets a name through that a site's own easyblock may have.
Result<TextEdits> addParameter(const ValueEditor& values, const QString& name, const QString& value,
                               bool insist) {
    static const QRegularExpression identifier(R"(\A(?!local_)[a-zA-Z]\w+\z)");
    const Easyconfig& recipe = values.recipe();
    const QMap<QString, NewParameter> known = parametersFor(recipe, values.loader());
    const bool mayBeOwn = name.contains(identifier) && !values.isConstant(name) &&
                          !parameters::genericEasyblocks().contains(recipe.easyblock());
    if (!known.contains(name) && !(insist && mayBeOwn)) {
        const QString advice = compose(" If it has, set parameters.%1=auto first.", name);
        return failure("unknown-key",
                       compose("Cannot set %1, because Cairn knows no such parameter of %2.%3%4",
                               name, recipe.easyblock(), mayBeOwn ? advice : QString(),
                               didYouMean(name, known.keys())));
    }
    if (value.isEmpty())
        return {};
    const QByteArray first = known.value(name, {{}, parameters::firstValueOf(name)}).first;
    QByteArray source = CAIRN_TRY(values.sourceFor(name, value, first));
    return Editor(recipe, values.outline()).addParameter(name, source.replace("\r\n", "\n"));
}

Result<TextEdits> editPiece(const ValueEditor& values, const QString& parameter,
                            const QString& piece, const QString& value) {
    const auto pieces = values.outline().piecesOf(parameter);
    const qsizetype index = piece.toLongLong() - 1;
    if (index < 0 || index >= pieces.size())
        return failure("unknown-key", compose("Cannot set %1.%2, because %1 is written in %3.",
                                              parameter, piece, counted(pieces.size(), "piece")));
    if (value.isEmpty() && index > 0)
        return TextEdits{
            values.outline().removalOf(*values.outline().statementsInEffect(parameter)[index])};
    return values.set(parameter, *pieces[index], value);
}

} // namespace

QList<Option> optionsOfParameter(const ValueEditor& values, const QString& parameter,
                                 const QString& label) {
    const Easyconfig& recipe = values.recipe();
    if (isSetOnlyElsewhere(values, parameter))
        return {values.optionFor(parameter, label, Value::of(QString()), nullptr,
                                 values.outline().locate(parameter))};
    if (!recipe.sets(parameter))
        return {{.key = parameter, .label = label}};
    const auto pieces = values.outline().piecesOf(parameter);
    if (pieces.size() <= 1) {
        Option option = values.optionFor(parameter, label, recipe.raw(parameter), pieces.value(0),
                                         values.outline().locate(parameter));
        if (takesText(parameter) && !pieces.isEmpty() && pieces[0]->kind == Kind::Constant) {
            option.kind = Option::Kind::Text;
            option.value = recipe.raw(parameter).text;
        }
        option.removable = !hasStandingField(parameter) &&
                           Editor(recipe, values.outline()).removeParameter(parameter);
        return {option};
    }
    QList<Option> options;
    for (const Expression* piece : pieces) {
        const qsizetype number = options.size() + 1;
        options.append(values.optionFor(compose("%1.%2", parameter, number),
                                        number == 1 ? label : compose("%1 +=", label),
                                        Value::of(piece->span.of(values.bytes())), piece, {}));
        options.last().removable = number > 1;
    }
    return options;
}

OptionGroup otherParameters(const ValueEditor& values, const QStringList& shown) {
    const Easyconfig& recipe = values.recipe();
    OptionGroup group{.title = "Other parameters",
                      .keyPrefix = "parameters.",
                      .addHint = "Search for a parameter to add"};
    QStringList written = mapped(recipe.written, parameters::canonical);
    written.removeDuplicates();
    for (const QString& name : std::as_const(written)) {
        if (shown.contains(name))
            continue;
        QList<Option> options = optionsOfParameter(values, name, name);
        options.last().help = parameters::meaningOf(name);
        group.options += options;
    }
    const QMap<QString, NewParameter> known = parametersFor(recipe, values.loader());
    for (const auto& [name, parameter] : known.asKeyValueRange()) {
        if (!recipe.sets(name) && !shown.contains(name) && !isSetOnlyElsewhere(values, name)) {
            group.addable.append(name);
            group.addableHelp.insert(name, parameter.help);
        }
    }
    return group;
}

Result<TextEdits> editParameter(const ValueEditor& values, const QString& key,
                                const QString& value) {
    const Easyconfig& recipe = values.recipe();
    const QString parameter = parameters::canonical(key.section('.', 0, 0));
    const QString rest = key.section('.', 1);
    if (parameter == u"parameters" && value == u"auto") {
        const QString name = parameters::canonical(rest);
        return recipe.sets(name) ? TextEdits() : addParameter(values, name, value, true);
    }
    if (isSetOnlyElsewhere(values, parameter))
        return computed(parameter, values.outline().locate(parameter));
    if (!rest.isEmpty() && recipe.sets(parameter))
        return editPiece(values, parameter, rest, value);
    if (!rest.isEmpty())
        return addParameter(values, key, value, false);

    const Editor editor(recipe, values.outline());
    const auto pieces = values.outline().piecesOf(parameter);
    const bool isList = pieces.size() == 1 && pieces[0]->kind == Kind::List;
    if (hasStandingField(parameter) && !isList)
        return editor.setText(parameter, value);
    if (!recipe.sets(parameter))
        return addParameter(values, parameter, value, false);
    if (value.isEmpty())
        return editor.removeParameter(parameter);
    if (pieces.size() == 1 && (isList || !takesText(parameter)))
        return values.set(parameter, *pieces[0], value);
    return editor.setText(parameter, value);
}

const QList<DictionaryGroup>& DictionaryGroup::all() {
    static const QList<DictionaryGroup> groups{
        {"modextravars", "Variables that the module sets", "Add a variable", true},
        {"modextrapaths", "Search paths that the module extends", "Add a variable", true},
        {"modextrapaths_append", "Search paths that the module appends to", "Add a variable"},
        {"modaliases", "Aliases that the module defines", "Add an alias"},
    };
    return groups;
}

OptionGroup DictionaryGroup::groupIn(const ValueEditor& values) const {
    const Expression* written = values.outline().valueOf(parameter);
    const bool takesMore =
        written ? written->kind == Kind::Dict : values.outline().statementsOf(parameter).isEmpty();
    return {.title = title,
            .options = values.optionsFor(parameter + '.', values.recipe().raw(parameter), written,
                                         values.outline().locate(parameter)),
            .keyPrefix = takesMore ? parameter + '.' : QString(),
            .addHint = addHint};
}

Result<TextEdits> DictionaryGroup::edit(const ValueEditor& values, const QString& name,
                                        const QString& value) const {
    static const QRegularExpression plain(R"(\A[\w.+-]+\z)");
    const Easyconfig& recipe = values.recipe();
    if (!recipe.raw(parameter).has(name) && !name.contains(plain))
        return failure("bad-value", compose("'%1' cannot be a name in %2.", name, parameter));
    if (const Expression* written = values.outline().valueOf(parameter))
        return values.setEntry(recipe.raw(parameter), *written, name, value, "''");
    if (recipe.sets(parameter))
        return computed(parameter, values.outline().locate(parameter));
    if (value.isEmpty())
        return {};
    const QByteArray entry =
        pythonText(name) + ": " + CAIRN_TRY(values.sourceFor(name, value, "''"));
    return Editor(recipe, values.outline()).addParameter(parameter, "{\n    " + entry + ",\n}");
}

} // namespace cairn::easybuild
