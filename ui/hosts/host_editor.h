#pragma once

#include "core/workspace/state/chosen_host.h"

#include <QWidget>

class QLineEdit;
class QPlainTextEdit;

namespace cairn::ui {

/// The settings of one host, or of a new one if its name is empty.
class HostEditor : public QWidget {
    Q_OBJECT

public:
    HostEditor(const HostSettings& host, Repositories& repositories, ChosenHost& chosen);
    ~HostEditor() override;

    /// Saves the settings, and chooses the host.
    void save();
    Result<HostSettings> store();
    bool isModified() const;

signals:
    void saved();

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    QWidget* makeForm(const HostSettings& host);
    QWidget* makeField(const HostField& field, const HostSettings& host);
    Result<HostSettings> entered() const;
    void ask(const std::function<void(Host&, const Background::Turn&)>& work);
    void adoptTree();
    void test();
    void remove();
    void say(const QString& text);

    Repositories& m_repositories;
    ChosenHost& m_chosen;
    const HostSettings m_original;
    QLineEdit* m_name;
    QHash<QString, std::function<QStringList()>> m_values;
    QPlainTextEdit* m_report;
    std::shared_ptr<Host> m_tested;
    Background m_testing{this};
};

} // namespace cairn::ui
