#include "core/yaml/yaml_section.h"

#include "core/base/text.h"

#include <algorithm>

namespace cairn {

Result<YamlSection> YamlSection::open(const YamlFile& file, const YamlNode& node,
                                      const QStringList& known) {
    const QString expected = known.join(", ");
    if (!node.isMapping() && !node.isNull())
        return failure("bad-setting", compose("Expected settings here: %1.", expected),
                       file.locate(node));
    for (const YamlNode& key : node.keys) {
        if (known.contains(key.text))
            continue;
        const QString guess = didYouMean(key.text, known);
        const QString advice = guess.isEmpty() ? compose(" Known here: %1.", expected) : guess;
        return failure("unknown-setting", compose("There is no setting %1.%2", key.text, advice),
                       file.locate(key));
    }
    return YamlSection(file, node);
}

std::unexpected<Problem> YamlSection::wrong(const QString& key, const QString& wanted) const {
    return failure("bad-setting", compose("%1 must be %2.", key, wanted),
                   m_file->locate((*m_node)[key]));
}

Result<QString> YamlSection::text(const QString& key) const {
    const YamlNode& value = (*m_node)[key];
    if (!value.isScalar() && !value.isNull())
        return wrong(key, "a single value");
    return value.text;
}

Result<QStringList> YamlSection::texts(const QString& key) const {
    const YamlNode& value = (*m_node)[key];
    if (value.isMapping() || !std::ranges::all_of(value.items, &YamlNode::isScalar))
        return wrong(key, "a list of single values");
    return value.texts();
}

Result<bool> YamlSection::flag(const QString& key) const {
    const YamlNode& value = (*m_node)[key];
    if (const auto flag = value.toBool(); flag || value.isNull())
        return flag.value_or(false);
    return wrong(key, "true or false");
}

Result<int> YamlSection::count(const QString& key, int fallback) const {
    const YamlNode& value = (*m_node)[key];
    if (value.isNull())
        return fallback;
    if (const int number = value.text.toInt(); number > 0)
        return number;
    return wrong(key, "a whole number above 0");
}

} // namespace cairn
