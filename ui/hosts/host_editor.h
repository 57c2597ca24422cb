#pragma once

#include "core/workspace/state/chosen_host.h"

#include <QWidget>

class QLineEdit;
class QPlainTextEdit;

namespace cairn::ui {

/// The settings of one host, or of a new one if its name is empty. A field of an existing host is
/// stored when the user leaves it, and not sooner: Cairn would connect to half a name, and run half
/// a set-up line.
class HostEditor : public QWidget {
    Q_OBJECT

public:
    HostEditor(const HostSettings& host, Repositories& repositories, ChosenHost& chosen);
    ~HostEditor() override;

    /// As they were last stored. Those of a new host have no name.
    const HostSettings& settings() const { return m_stored; }
    bool isStoring() const { return m_isStoring; }

    /// Stores each field that the user has changed. A bad value is reported, and stays in its
    /// field.
    void storeChanges();

signals:
    void added();
    void typingChanged(bool typing);
    void failed(const cairn::Problem& problem);

protected:
    void hideEvent(QHideEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    QWidget* makeForm(const HostSettings& host);
    QWidget* makeField(const HostField& field, const HostSettings& host);
    void watch(QWidget* field);
    void storeOnceReleased();
    Result<HostSettings> entered() const;
    Result<> store(const QList<HostField>& fields);
    void showOutcome(const Result<>& outcome);
    void add();
    void ask(const std::function<void(Host&, const Background::Turn&)>& work);
    void adoptTree();
    void test();
    void remove();
    void say(const QString& text);

    Repositories& m_repositories;
    ChosenHost& m_chosen;
    HostSettings m_stored;
    bool m_isStoring = false;
    bool m_showsRefusal = false;
    QLineEdit* m_name;
    QHash<QString, std::function<QStringList()>> m_values;
    QHash<QString, QStringList> m_storedValues; ///< What each field had when it was last stored.
    QPlainTextEdit* m_report;
    std::shared_ptr<Host> m_tested;
    Background m_testing{this};
};

} // namespace cairn::ui
