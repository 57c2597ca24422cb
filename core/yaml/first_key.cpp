#include "core/yaml/yaml.h"

#include <sstream>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>

namespace cairn {
namespace {

/// Watches the keys of the top mapping. yaml-cpp can be stopped only by an exception.
class KeyFinder final : public YAML::EventHandler {
public:
    explicit KeyFinder(QStringList wanted) : m_wanted(std::move(wanted)) {}

    const QString& found() const { return m_found; }

    void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
    void OnDocumentEnd() override {}
    void OnNull(const YAML::Mark& /*mark*/, YAML::anchor_t /*anchor*/) override { endNode(); }
    void OnAlias(const YAML::Mark& /*mark*/, YAML::anchor_t /*anchor*/) override { endNode(); }

    void OnScalar(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t /*anchor*/,
                  const std::string& value) override {
        if (m_depth == 1 && m_expectsKey && m_wanted.contains(QString::fromStdString(value))) {
            m_found = QString::fromStdString(value);
            throw YAML::ParserException(mark, "found");
        }
        endNode();
    }

    void OnSequenceStart(const YAML::Mark& /*mark*/, const std::string& /*tag*/,
                         YAML::anchor_t /*anchor*/, YAML::EmitterStyle::value /*style*/) override {
        m_depth += 2; // So its items are never at the depth of the top mapping's keys.
    }
    void OnSequenceEnd() override {
        m_depth -= 2;
        endNode();
    }

    void OnMapStart(const YAML::Mark& /*mark*/, const std::string& /*tag*/,
                    YAML::anchor_t /*anchor*/, YAML::EmitterStyle::value /*style*/) override {
        ++m_depth;
    }
    void OnMapEnd() override {
        --m_depth;
        endNode();
    }

private:
    void endNode() {
        if (m_depth == 1)
            m_expectsKey = !m_expectsKey;
    }

    QStringList m_wanted;
    QString m_found;
    int m_depth = 0;
    bool m_expectsKey = true;
};

} // namespace

QString YamlFile::firstKeyAmong(const QByteArray& bytes, const QStringList& keys) {
    KeyFinder finder(keys);
    std::istringstream stream(QByteArray(bytes).replace('\r', '\n').toStdString());
    try {
        YAML::Parser(stream).HandleNextDocument(finder);
    } catch (const YAML::Exception&) {
        return finder.found();
    }
    return {};
}

} // namespace cairn
