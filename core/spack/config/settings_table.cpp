#include "core/spack/config/settings_table.h"

#include "core/base/lists.h"
#include "core/base/text.h"

#include <QScopedValueRollback>

#include <map>
#include <ranges>

namespace cairn::spack {

struct SettingPath::Branch {
    std::optional<SettingRow> row;
    std::map<QString, Branch> below;
};

namespace {

using Treatment = SettingRow::Treatment;

void addRow(SettingPath::Branch& branch, const QStringList& keys, const SettingRow& row) {
    if (keys.isEmpty()) {
        branch.row = row;
        return;
    }
    for (const QString& key : keys.first().split('|'))
        addRow(branch.below[key], keys.sliced(1), row);
}

SettingPath::Branch readSettingsTable() {
    static const QStringList treatments{"section",  "obeyed",   "honoured", "delegated",
                                        "harmless", "obsolete", "refused"};
    const YamlNode table = YamlFile::table("spack/settings.yaml");
    SettingPath::Branch top{SettingRow{.shapes = {"map"}}};
    for (const YamlNode& group : table["groups"].items) {
        const auto treatment = static_cast<Treatment>(treatments.indexOf(group["treatment"].text));
        const bool isMinor =
            treatment == Treatment::Harmless || group["absence"].text == u"warning";
        const YamlNode& settings = group["settings"];
        for (const auto& [path, shapes] : std::views::zip(settings.keys, settings.items))
            addRow(top, path.text.split('.'),
                   {treatment, shapes.text.split(' '),
                    isMinor ? Severity::Warning : Severity::Error, group["why"].text,
                    table["defaults"][path.text].text});
    }
    return top;
}

bool takesText(const SettingRow& row) {
    return row.takes("text") || row.takes("path") || row.takes("host-path") ||
           row.takes("expanded");
}

bool isWholeNumber(const QString& text) {
    bool isNumber = false;
    return text.toLongLong(&isNumber) >= 0 && isNumber;
}

bool fitsRow(const ConfigNode& value, const SettingRow& row) {
    if (value.isMapping())
        return row.takes("map") || row.takes("open-map") || row.takes("scope");
    if (value.isSequence())
        return row.takes("list") || row.takes("or-list");
    return takesText(row) || row.shapes.contains('=' + value.text) ||
           (row.takes("bool") && value.toBool()) ||
           (row.takes("integer") && isWholeNumber(value.text));
}

/// An empty list or mapping says nothing. Any other empty value is a slip, such as a `group:` of
/// permissions with no name.
bool mayBeEmpty(const SettingRow& row) {
    const bool isOnlyMapping = row.shapes.size() == 1 && fitsRow({ConfigNode::Kind::Mapping}, row);
    return isOnlyMapping || row.takes("list") || row.takes("or-list") || row.takes("any") ||
           row.takes("null");
}

/// Returns text such as "true, false or when_possible".
QString shapesInWords(const SettingRow& row) {
    QStringList words;
    if (row.takes("bool"))
        words << "true" << "false";
    if (row.takes("integer"))
        words << "a whole number";
    for (const QString& shape : row.shapes) {
        if (shape.startsWith('='))
            words << shape.sliced(1);
    }
    if (takesText(row))
        words << "a text";
    if (fitsRow({.kind = ConfigNode::Kind::Mapping}, row))
        words << "keys with values";
    const QString last = words.takeLast();
    return words.isEmpty() ? last : words.join(", ") + " or " + last;
}

class ScopeChecker {
public:
    explicit ScopeChecker(Problems& problems) : m_problems(problems) {}

    void checkMembers(ConfigNode& mapping, const SettingPath& path) {
        QList<ConfigNode> kept;
        for (ConfigNode& member : mapping.items) {
            if (findBy(kept, &ConfigNode::key, member.key))
                m_problems.append({"bad-setting", compose("The key %1 is repeated.", member.key),
                                   member.keyLocation()});
            else if (keepsMember(member, path))
                kept.append(member);
        }
        mapping.items = kept;
    }

private:
    bool keepsMember(ConfigNode& member, const SettingPath& parent) {
        const SettingPath path = parent / member.key;
        const SettingRow* row = path.row();
        if (!row || isMisspelt(member, *row, parent))
            return reportUnknown(member, parent);
        if (row->treatment == Treatment::Obsolete) {
            m_problems.append({"unused-setting",
                               compose("%1 has no effect. %2", path.text(), row->why),
                               member.keyLocation(), Severity::Warning});
            return false;
        }
        noteJoiningMark(member);
        if (member.isNull() && member.merging == ConfigNode::Merging::Replace)
            return true;
        if (member.isNull())
            return mayBeEmpty(*row) ? false : reportShape(member, path, shapesInWords(*row));
        if (row->takes("list") && !member.isSequence())
            return reportShape(member, path, "a list");
        return keepsValue(member, path);
    }

    bool keepsValue(ConfigNode& value, const SettingPath& path) {
        const SettingRow& row = *path.row();
        if (row.takes("any"))
            return true;
        if (!fitsRow(value, row))
            return reportShape(value, path, shapesInWords(row));
        if (value.isMapping()) {
            const QScopedValueRollback inside(m_isInOverride, m_isInOverride || row.takes("scope"));
            checkMembers(value, row.takes("scope") ? SettingPath() : path);
            return true;
        }
        QList<ConfigNode> kept;
        for (ConfigNode& item : value.items) {
            if (!item.isNull() && keepsValue(item, path))
                kept.append(item);
        }
        value.items = kept;
        return true;
    }

    void noteJoiningMark(const ConfigNode& member) {
        const bool prepends = member.merging == ConfigNode::Merging::Prepend;
        if (m_isInOverride || (!prepends && member.merging != ConfigNode::Merging::Append))
            return;
        m_problems.append({"bad-setting",
                           compose("Cairn obeys the %1 after this key. Spack 1.3 does so only in "
                                   "a group's override.",
                                   prepends ? "+" : "-"),
                           member.keyLocation(), Severity::Warning});
    }

    /// Where any name is allowed, a misspelt key shows only by the shape of its value.
    static bool isMisspelt(const ConfigNode& member, const SettingRow& row,
                           const SettingPath& parent) {
        if (member.isNull() || row.takes("any") || fitsRow(member, row))
            return false;
        const QStringList known = parent.knownKeys();
        return !known.contains(member.key) && nearestWord(member.key, known);
    }

    /// Spack itself passes over an unknown key of an open mapping, so that key changes no result.
    bool reportUnknown(const ConfigNode& member, const SettingPath& parent) {
        const QStringList known = parent.knownKeys();
        const auto meant = nearestWord(member.key, known);
        const SettingRow* meantRow = meant ? (parent / *meant).row() : nullptr;
        const Severity severity = parent.row()->takes("open-map")
                                      ? Severity::Warning
                                      : (meantRow ? meantRow : parent.row())->severity;
        const QString what = parent.text().isEmpty()
                                 ? "section " + member.key
                                 : compose("setting %1 under %2", member.key, parent.text());
        Problem problem{"unused-setting",
                        compose("Spack has no %1.%2", what, didYouMean(member.key, known)),
                        member.keyLocation(), severity};
        if (meant && member.merging == ConfigNode::Merging::Usual)
            problem.fixes = {{"Change to " + *meant, {{member.keySpan, meant->toUtf8()}}}};
        m_problems.append(problem);
        return false;
    }

    bool reportShape(const ConfigNode& value, const SettingPath& path, const QString& wanted) {
        m_problems.append({"bad-setting", compose("%1 takes %2.", path.text(), wanted),
                           value.location(), path.row()->severity});
        return false;
    }

    Problems& m_problems;
    bool m_isInOverride = false;
};

/// The value that YAML gives a scalar whose type the table does not say.
QJsonValue guessedType(const ConfigNode& value) {
    if (value.isQuoted() || value.text.isEmpty())
        return {};
    if (const auto truth = value.toBool(); truth && value.text.size() > 1)
        return *truth;
    bool isNumber = false;
    if (const qint64 whole = value.text.toLongLong(&isNumber); isNumber)
        return whole;
    const double fraction = value.text.toDouble(&isNumber);
    return isNumber && value.text.front().isDigit() ? QJsonValue(fraction) : QJsonValue();
}

void finishScalar(ConfigNode& value, const SettingRow& row, const HostContext& host) {
    if (row.takes("any") || row.takes("number"))
        value.typed = guessedType(value);
    else if (row.takes("integer") && isWholeNumber(value.text))
        value.typed = value.text.toLongLong();
    else if (row.takes("bool") && value.toBool())
        value.typed = *value.toBool();
    if (!value.typed.isNull())
        return;
    if (row.takes("path"))
        value.text = host.pathIn(value);
    else if (row.takes("host-path"))
        value.text = host.pathIn(value, HostContext::Variables::OfStack);
    else if (row.takes("expanded"))
        value.text = host.expanded(value);
}

void finishValues(ConfigNode& value, const SettingPath& path, const HostContext& host) {
    const SettingRow* row = path.row();
    if (!row || row->takes("scope"))
        return;
    if (value.isScalar())
        finishScalar(value, *row, host);
    const bool hasRowsBelow = value.isMapping() && !row->takes("any");
    for (ConfigNode& item : value.items)
        finishValues(item, hasRowsBelow ? path / item.key : path, host);
}

} // namespace

bool SettingRow::departsFromDefault(const ConfigNode& value) const {
    if (!value.isScalar())
        return !value.isEmpty();
    if (takes("bool") && value.toBool())
        return (*value.toBool() ? u"true" : u"false") != defaultValue;
    return value.text != defaultValue;
}

SettingPath::SettingPath() {
    static const Branch top = readSettingsTable();
    m_branches = {&top};
}

SettingPath SettingPath::operator/(const QString& key) const {
    static const QString anyKey = "*";
    SettingPath path = *this;
    path.m_text = m_text.isEmpty() ? key : m_text + ':' + key;
    path.m_branches.clear();
    for (const Branch* branch : m_branches) {
        for (const QString& name : {key, anyKey}) {
            if (const auto found = branch->below.find(name); found != branch->below.end())
                path.m_branches.append(&found->second);
        }
    }
    return path;
}

const SettingRow* SettingPath::row() const {
    for (const Branch* branch : m_branches) {
        if (branch->row)
            return &*branch->row;
    }
    return nullptr;
}

QStringList SettingPath::knownKeys() const {
    QStringList keys;
    for (const Branch* branch : m_branches) {
        for (const auto& [key, below] : branch->below) {
            if (key != u"*" && below.row && below.row->treatment != Treatment::Obsolete)
                keys.append(key);
        }
    }
    return keys;
}

ConfigNode checkedScope(ConfigNode scope, Problems& problems) {
    ScopeChecker(problems).checkMembers(scope, {});
    return scope;
}

ConfigNode withFinalValues(ConfigNode merged, const HostContext& host) {
    finishValues(merged, {}, host);
    return merged;
}

} // namespace cairn::spack
