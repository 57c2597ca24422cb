#include "tests/core/form_property.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/model/table.h"
#include "core/workspace/queries/editing.h"

#include <QDirIterator>
#include <QRegularExpression>

namespace cairn::test {
namespace {

constexpr qsizetype rowsOfATable = 3;
constexpr qsizetype optionsOfASample = 6;

using Settings = QMap<QString, QString>;

QList<Option> everyOption(const Form& form) {
    QList<Option> options;
    for (const OptionGroup& group : form)
        options += optionsOf(group);
    return options;
}

/// Changes the last digit, which keeps a version or a checksum valid.
QString withOtherDigit(QString text) {
    static const QRegularExpression digit("[0-9]");
    if (const qsizetype at = text.lastIndexOf(digit); at >= 0)
        text[at] = text[at] == '7' ? '8' : '7';
    return text;
}

/// The values to try, until one is not refused. Text that needs escapes comes first.
QStringList otherValuesFor(const Option& option) {
    static const QRegularExpression quote(R"(['"](?=\w))");
    const QString& now = option.value;
    const QStringList known = filtered(mapped(option.choices, &Choice::value),
                                       [&](const QString& value) { return value != now; });
    QStringList values{withOtherDigit(now)};
    if (option.kind == Option::Kind::Flag) {
        values = {now == u"true" ? "false" : "true"};
    } else if (option.kind == Option::Kind::Code) {
        if (now.contains(quote))
            values.prepend(QString(now).insert(now.indexOf(quote) + 1, u'é'));
    } else if (!option.choices.isEmpty()) {
        values += known.mid(0, 1);
    } else {
        const QString awkward = option.kind == Option::Kind::Lines ? "\n'''\"\"\" \\" : "'é\"\\#";
        values.prepend(QString(now).insert(now.size() / 2, awkward));
        values += {now + 'x', QString(64, 'a'), "@1"};
    }
    return values;
}

bool isSubsequence(const QByteArray& part, const QByteArray& whole) {
    qsizetype matched = 0;
    for (const char byte : whole)
        matched += matched < part.size() && part[matched] == byte ? 1 : 0;
    return matched == part.size();
}

QString faultOfLineEnds(const QByteArray& before, const QByteArray& after) {
    const auto isMixed = [](const QByteArray& bytes) {
        return bytes.contains("\r\n") && bytes.count("\r\n") != bytes.count('\n');
    };
    if (byteOrderMarkSize(before) != byteOrderMarkSize(after))
        return "the byte order mark has moved";
    return isMixed(after) && !isMixed(before) ? "it mixes line ends" : "";
}

/// An option that is set may change only its own text, and must keep the comments in that text.
/// Any other option may only add bytes.
QString faultOfBytes(const QByteArray& before, const QByteArray& after, const Option& option) {
    static const QRegularExpression comment(R"(\s# [\w .]+(?=\r?\n))");
    if (QString fault = faultOfLineEnds(before, after); !fault.isEmpty())
        return fault;
    if (isSubsequence(before, after) && option.value.isEmpty())
        return {};
    const Span own = option.location.span;
    if (!after.startsWith(before.first(own.begin)) || !after.endsWith(before.sliced(own.end)))
        return "it changes bytes outside its own text";
    const QString changed = after.mid(own.begin, own.size() + after.size() - before.size());
    for (const auto& match : comment.globalMatch(QString(own.of(before)))) {
        const QString text = match.captured().trimmed();
        if (!option.value.contains(text) && !changed.contains(text))
            return "it loses the comment " + text;
    }
    return {};
}

/// A value that the option's own text does not spell out follows from other options.
bool isOwnValue(const Option& option, const QByteArray& bytes) {
    const QString text = option.location.span.of(bytes);
    return !option.computed && text.contains(option.value.section('\n', 0, 0), Qt::CaseInsensitive);
}

QString faultOfValues(const QList<Option>& before, const QByteArray& bytes, const Form& after,
                      const Settings& settings) {
    Settings now;
    Settings computed;
    for (const Option& option : everyOption(after))
        (option.computed ? computed : now).insert(option.key, option.value);
    for (const Option& option : before) {
        const bool isSet = settings.contains(option.key);
        if (isSet && now.value(option.key) != settings[option.key])
            return compose("%1 reads back as '%2'", option.key, now.value(option.key));
        // Of several checksums, a form shows the one for the file at hand, or else all of them.
        const bool isAmongOthers =
            !option.value.isEmpty() && computed.value(option.key).contains(option.value);
        // A dependency may take its name, and so its key, from the recipe's name.
        const Option* namesake = findBy(before, &Option::value, option.label);
        const bool isRenamed =
            !now.contains(option.key) && namesake && settings.contains(namesake->key);
        if (!isSet && !isAmongOthers && !isRenamed && isOwnValue(option, bytes) &&
            now.value(option.key) != option.value)
            return compose("%1 has become '%2'", option.key, now.value(option.key));
    }
    return {};
}

/// Keys shift when an item comes or goes, so such edits are judged by the values alone. Each value
/// is named with its group.
QStringList ownValuesOf(const Form& form, const QByteArray& bytes) {
    QStringList values;
    for (const OptionGroup& group : form) {
        for (const Option& option : optionsOf(group)) {
            if (!option.value.isEmpty() && isOwnValue(option, bytes))
                values.append(group.title + ": " + option.value);
        }
    }
    values.sort();
    return values;
}

QStringList lackingIn(const QStringList& after, const QStringList& before) {
    QStringList lacking;
    std::ranges::set_difference(before, after, std::back_inserter(lacking));
    return lacking;
}

qsizetype itemsIn(const OptionGroup* group) {
    return !group ? 0 : group->options.size() + (group->table ? group->table->rows.size() : 0);
}

Form oneOfGroups(const Form& groups, QRandomGenerator& random) {
    return groups.isEmpty() ? groups : groups.mid(random.bounded(groups.size()), 1);
}

/// `exts_list.12.version` and `exts_list.3.version` count as one kind of key.
QString kindOfKey(QString key) {
    static const QRegularExpression position(R"(\.#?\d+\b)");
    return key.replace(position, ".N");
}

} // namespace

struct FormProperty::Trial {
    Snapshot snapshot;
    RecipeFile file;
    QByteArray bytes;
    Form form;
    QList<Option> options;

    /// The text after an edit, which is checked as the window's edits are.
    Result<QByteArray> edited(const QString& key, const QString& value) const {
        return applied(bytes, CAIRN_TRY(editsFor(snapshot, file, key, value)));
    }
};

FormProperty::FormProperty(Pace pace, FormReader reader)
    : m_pace(pace == Pace::Together && qEnvironmentVariableIsSet("CAIRN_FORM_SAMPLE") ? Pace::Sample
                                                                                      : pace),
      m_reader(std::move(reader)) {}

Result<Form> FormProperty::formOf(const Snapshot& snapshot, const RecipeFile& file) const {
    const Form form =
        CAIRN_TRY(m_reader ? m_reader(snapshot, file) : snapshot.analyse({file})->form(file, {}));
    return filtered(
        form, [](const OptionGroup& group) { return group.scope == OptionGroup::Scope::Recipe; });
}

void FormProperty::check(const Snapshot& snapshot, const RecipeFile& file) {
    const Result<Form> form = formOf(snapshot, file);
    ++m_counts[form ? "recipes" : "unreadable"];
    if (!form)
        return;
    const Trial trial{snapshot, file, snapshot.catalog().read(file).value(), *form,
                      everyOption(*form)};
    m_random.seed(qChecksum(trial.bytes));
    QList<Option> options = sampleOf(trial);
    std::ranges::shuffle(options, m_random);
    Form lists = filtered(*form, [](const OptionGroup& g) { return !g.keyPrefix.isEmpty(); });
    Form filled = filtered(lists, [](const OptionGroup& group) { return itemsIn(&group) > 0; });
    // Each half is left alone once, so that harm to that half shows.
    QList<QList<Option>> rounds{options.first(options.size() / 2), options.mid(options.size() / 2)};
    if (m_pace != Pace::OneByOne) {
        lists = oneOfGroups(lists, m_random);
        filled = oneOfGroups(filled, m_random);
    }
    if (m_pace == Pace::Sample) {
        rounds = {options.mid(0, optionsOfASample)};
        (m_random.bounded(2) == 0 ? lists : filled).clear();
    }
    for (const QList<Option>& round : std::as_const(rounds)) {
        if (m_pace != Pace::OneByOne && setTogether(trial, round))
            continue;
        for (const Option& option : round)
            setOne(trial, option);
    }
    for (const OptionGroup& group : std::as_const(lists))
        addTo(trial, group);
    for (const OptionGroup& group : std::as_const(filled))
        removeFrom(trial, group);
}

QList<Option> FormProperty::sampleOf(const Trial& trial) {
    QList<Option> options;
    for (OptionGroup group : trial.form) {
        if (group.table) {
            Table table = *group.table;
            std::ranges::shuffle(table.rows, m_random);
            table.rows.resize(std::min(table.rows.size(), rowsOfATable));
            for (Table::Row& row : table.rows)
                row.details.resize(std::min(row.details.size(), 2 * rowsOfATable));
            group.table = std::make_shared<Table>(table);
        }
        options += optionsOf(group);
    }
    for (const Option& option : filtered(options, &Option::computed)) {
        ++m_counts["computed"];
        ++m_reasons["computed " + kindOfKey(option.key)];
    }
    return filtered(options, [](const Option& option) {
        return !option.computed && option.kind != Option::Kind::Words;
    });
}

QStringList FormProperty::valuesToTry(const Option& option) const {
    QStringList values = (valuesFor ? valuesFor(option) : QStringList()) + otherValuesFor(option);
    values.removeAll(option.value);
    return values;
}

void FormProperty::setOne(const Trial& trial, const Option& option) {
    std::optional<Problem> refusal;
    for (const QString& value : valuesToTry(option)) {
        const Result<QByteArray> after = trial.edited(option.key, value);
        if (!after) {
            refusal = after.error();
            continue;
        }
        const auto form = formOf(trial.snapshot.withDraft(trial.file, *after), trial.file);
        QString fault = form ? faultOfBytes(trial.bytes, *after, option) : form.error().message;
        if (fault.isEmpty())
            fault = faultOfValues(trial.options, trial.bytes, *form, {{option.key, value}});
        return record(trial, "set", option.key + '=' + value, fault);
    }
    if (refusal)
        refused(trial, option.key, *refusal);
}

bool FormProperty::setTogether(const Trial& trial, const QList<Option>& options) {
    const EditorSupport& editor = *trial.snapshot.ecosystemOf(trial.file).editor;
    Settings settings;
    TextEdits edits;
    QList<Option> left;
    for (const Option& option : options) {
        for (const QString& value : valuesToTry(option)) {
            const auto change =
                editor.edit({trial.file}, option.key, value, trial.snapshot.context());
            if (!change)
                continue;
            if (!faultOfBytes(trial.bytes, applied(trial.bytes, change->edits), option).isEmpty())
                return false;
            settings.insert(option.key, value);
            edits += change->edits;
            break;
        }
        if (!settings.contains(option.key))
            left.append(option);
    }
    const auto form =
        formOf(trial.snapshot.withDraft(trial.file, applied(trial.bytes, edits)), trial.file);
    if (!form || !faultOfValues(trial.options, trial.bytes, *form, settings).isEmpty())
        return false;
    m_counts["set"] += settings.size();
    for (const Option& option : std::as_const(left))
        setOne(trial, option);
    return true;
}

void FormProperty::addTo(const Trial& trial, const OptionGroup& group) {
    QString name = nameFor ? nameFor(group) : QString();
    if (name.isEmpty())
        name = group.addable.value(m_random.bounded(std::max<qsizetype>(group.addable.size(), 1)),
                                   "added9");
    const QString key = group.keyPrefix + name;
    Result<QByteArray> after = trial.edited(key, "auto");
    if (!after && group.addsRecipes) // No repository has that recipe, so it needs a version.
        after = trial.edited(key, "1");
    if (!after)
        return refused(trial, group.keyPrefix, after.error());
    const Form form =
        formOf(trial.snapshot.withDraft(trial.file, *after), trial.file).value_or(Form());
    const QStringList lost =
        lackingIn(ownValuesOf(form, *after), ownValuesOf(trial.form, trial.bytes));
    // Some names bring a group of their own, or belong in another group.
    const bool isShown =
        form.size() > trial.form.size() || everyOption(form).size() > trial.options.size();
    QString fault = faultOfLineEnds(trial.bytes, *after);
    if (!isShown || after->count(name.toUtf8()) <= trial.bytes.count(name.toUtf8()))
        fault = "the new item is not there";
    else if (!isSubsequence(trial.bytes, *after))
        fault = "it removes bytes";
    else if (!lost.isEmpty())
        fault = "it loses " + lost.first();
    record(trial, "added", key + "=auto", fault);
}

/// An item may take one value of another group along, as a source takes its checksum.
void FormProperty::removeFrom(const Trial& trial, const OptionGroup& group) {
    const qsizetype index = m_random.bounded(itemsIn(&group));
    OptionGroup item{group.title, group.options.mid(index, 1)};
    if (item.options.isEmpty())
        item.table = std::make_shared<Table>(
            group.table->columns, group.table->rows.mid(index - group.options.size(), 1));
    if (!(item.table ? item.table->rows[0].removable : item.options[0].removable))
        return;
    const QString key = item.table ? item.table->rows[0].key : item.options[0].key;
    const Result<QByteArray> after = trial.edited(key, {});
    if (!after)
        return refused(trial, key, after.error());
    const Form form =
        formOf(trial.snapshot.withDraft(trial.file, *after), trial.file).value_or(Form());
    const QStringList gone =
        lackingIn(ownValuesOf(form, *after), ownValuesOf(trial.form, trial.bytes));
    const QStringList own = ownValuesOf({item}, trial.bytes);
    const QStringList others = filtered(lackingIn(own, gone), [&](const QString& named) {
        const QByteArray value = named.section(": ", 1).section('\n', 0, 0).toUtf8();
        return after->toLower().count(value.toLower()) <
               trial.bytes.toLower().count(value.toLower());
    });
    QString fault = faultOfLineEnds(trial.bytes, *after);
    if (itemsIn(findBy(form, &OptionGroup::title, group.title)) != itemsIn(&group) - 1 ||
        !lackingIn(gone, own).isEmpty())
        fault = "the item is still there";
    else if (!isSubsequence(QByteArray(*after).replace("pass", ""), trial.bytes)) // An empty block.
        fault = "it adds bytes";
    else if (others.size() > 1 || others.value(0).startsWith(group.title + ':'))
        fault = "it loses " + others.join(", ");
    record(trial, "removed", key + '=', fault);
}

/// Any value may be a bad one. But what the form offers must not be unknown to the editor.
void FormProperty::refused(const Trial& trial, const QString& key, const Problem& problem) {
    ++m_reasons[compose("refused %1 (%2)", kindOfKey(key), problem.code)];
    record(trial, "refused", key, problem.code == u"unknown-key" ? problem.message : QString());
}

void FormProperty::record(const Trial& trial, const QString& what, const QString& edit,
                          const QString& fault) {
    constexpr qsizetype longest = 200;
    ++m_counts[what];
    if (!fault.isEmpty())
        m_faults.append(
            compose("%1: %2: %3", trial.file.id(), edit.left(longest), fault.left(longest)));
}

QString FormProperty::report() const {
    constexpr qsizetype mostReasons = 40;
    QStringList lines{compose("%1 faults", m_faults.size())};
    for (const auto& [what, count] : m_counts.asKeyValueRange())
        lines.append(compose("%1 %2", count, what));
    QStringList reasons = m_reasons.keys();
    std::ranges::stable_sort(reasons, std::greater(),
                             [this](const QString& reason) { return m_reasons[reason]; });
    for (const QString& reason : reasons.mid(0, mostReasons))
        lines.append(compose("    %1 %2", m_reasons[reason], reason));
    return lines.join('\n');
}

QList<RecipeFile> recipesFromEnvironment(const QString& pattern) {
    const QString folder = qEnvironmentVariable("CAIRN_FORM_RECIPES");
    if (folder.isEmpty())
        return {};
    QStringList paths;
    for (QDirIterator files(folder, {pattern}, QDir::Files, QDirIterator::Subdirectories);
         files.hasNext();)
        paths.append(QDir(folder).relativeFilePath(files.next()));
    paths.sort();
    const QString slice = qEnvironmentVariable("CAIRN_FORM_SLICE", "1/1");
    const int step = std::max(1, slice.section('/', 1).toInt());
    QList<RecipeFile> recipes;
    for (qsizetype i = std::max(1, slice.section('/', 0, 0).toInt()) - 1; i < paths.size();
         i += step)
        recipes.append({folder, {}, paths[i]});
    return recipes;
}

} // namespace cairn::test
