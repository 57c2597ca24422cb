#pragma once

#include "core/workspace/queries/snapshot.h"

#include <QMap>
#include <QRandomGenerator>

namespace cairn::test {

/// Checks that each edit of a recipe's form reads back as it was set, and changes nothing else.
/// It knows options and tables, and no ecosystem. It does not trust an edit's own spans: it
/// compares the texts before and after, and it compares the forms of those two texts.
///
/// It sets each option to another value, and in each group it adds one item and removes one item.
/// Of a long table it takes a few rows, which the seed picks.
class FormProperty {
public:
    using FormReader = std::function<Result<Form>(const Snapshot&, const RecipeFile&)>;

    enum class Pace {
        OneByOne,
        /// Many options are set in one text, which is several times as fast. If that goes wrong,
        /// they are set one by one. One item is added and one is removed in the whole form.
        Together,
        /// The same for six options and one item. CAIRN_FORM_SAMPLE=1 turns Together into this.
        Sample,
    };

    /// With no reader, each form comes from an analysis, as the window's does.
    explicit FormProperty(Pace pace = Pace::OneByOne, FormReader reader = {});

    /// Values for an option that are tried before the usual ones, and a name to add to a group.
    /// They are for an ecosystem that refuses most text. Either may be left empty.
    std::function<QStringList(const Option&)> valuesFor;
    std::function<QString(const OptionGroup&)> nameFor;

    void check(const Snapshot& snapshot, const RecipeFile& file);

    /// Each names the file, the edit and what went wrong.
    const QStringList& faults() const { return m_faults; }

    /// How many "recipes", "unreadable", "set", "added", "removed", "computed" and "refused".
    qsizetype count(const QString& what) const { return m_counts.value(what); }

    /// The counts, and then the most frequent keys that were computed or refused.
    QString report() const;

private:
    struct Trial;

    Result<Form> formOf(const Snapshot& snapshot, const RecipeFile& file) const;
    QList<Option> sampleOf(const Trial& trial);
    QStringList valuesToTry(const Option& option) const;
    void setOne(const Trial& trial, const Option& option);
    bool setTogether(const Trial& trial, const QList<Option>& options);
    void addTo(const Trial& trial, const OptionGroup& group);
    void removeFrom(const Trial& trial, const OptionGroup& group);
    void refused(const Trial& trial, const QString& key, const Problem& problem);
    void record(const Trial& trial, const QString& what, const QString& edit, const QString& fault);

    const Pace m_pace;
    const FormReader m_reader;
    QRandomGenerator m_random{1};
    QStringList m_faults;
    QMap<QString, qsizetype> m_counts;
    QMap<QString, qsizetype> m_reasons;
};

/// The files below the folder that CAIRN_FORM_RECIPES names, or none if it is not set.
/// CAIRN_FORM_SLICE=3/100 takes the third file of every hundred.
QList<RecipeFile> recipesFromEnvironment(const QString& pattern);

} // namespace cairn::test
