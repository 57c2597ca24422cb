#include "ui/hosts/host_editor.h"

#include "core/workspace/queries/hosts.h"
#include "ui/shared/arrange.h"
#include "ui/shared/look.h"

#include <QApplication>
#include <QCheckBox>
#include <QCompleter>
#include <QFileDialog>
#include <QFormLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QScopedValueRollback>
#include <QScrollArea>
#include <QSplitter>
#include <QTimer>

#include <ranges>

namespace cairn::ui {
namespace {

QStringList withoutSpaces(const QStringList& lines) {
    return mapped(lines, [](const QString& line) { return line.trimmed(); });
}

} // namespace

HostEditor::HostEditor(const HostSettings& host, Repositories& repositories, ChosenHost& chosen)
    : m_repositories(repositories),
      m_chosen(chosen),
      m_stored(host),
      m_name(new QLineEdit(host.name)),
      m_report(new QPlainTextEdit) {
    m_name->setAccessibleName(tr("Name of the host"));
    m_name->setPlaceholderText(tr("That of the SSH destination by default"));
    m_name->setEnabled(host.name.isEmpty());
    m_report->setAccessibleName(tr("Report"));
    m_report->setReadOnly(true);
    m_report->setFrameShape(QFrame::NoFrame);
    m_report->hide();
    QList<QWidget*> buttons;
    const auto addButton = [&](const QString& text, void (HostEditor::*act)()) {
        auto* button = new QPushButton(text);
        connect(button, &QPushButton::clicked, this, act);
        buttons.append(button);
    };
    if (host.name.isEmpty()) {
        addButton(tr("Add the Host"), &HostEditor::add);
        makePrimary(buttons.first());
    }
    addButton(tr("Test"), &HostEditor::test);
    addButton(tr("Install Where eb Does"), &HostEditor::adoptTree);
    QLabel* hint = clippedLabel();
    hint->setForegroundRole(QPalette::PlaceholderText);
    if (!host.name.isEmpty())
        hint->setText(tr("A setting is saved when you leave its field."));
    buttons.append(hint);
    if (!host.name.isEmpty() && host.name != u"local")
        addButton(tr("Forget the Host"), &HostEditor::remove);
    QWidget* form = makeForm(host);
    QWidget* panes = split(Qt::Vertical, form, 3, m_report, 2);
    fill(this, {panes, rule(), bar(buttons, hint)}, panes);
    setFocusProxy(host.name.isEmpty() ? m_name : form);
    // Going to another program, perhaps to copy a path, does not finish a field.
    connect(qApp, &QApplication::focusChanged, this, [this](QWidget* left, const QWidget* entered) {
        if (entered && isAncestorOf(left))
            storeOnceReleased();
    });
}

HostEditor::~HostEditor() {
    if (m_tested)
        m_tested->agent().abandon();
}

QWidget* HostEditor::makeForm(const HostSettings& host) {
    auto* page = new QWidget;
    page->setMaximumWidth(fontMetrics().averageCharWidth() * 130);
    auto* form = new QFormLayout(page);
    form->addRow(tr("Name"), m_name);
    const QStringList sections{QString(),  tr("Building"), tr("Slurm"),
                               tr("Site"), tr("Spack"),    tr("EasyBuild")};
    for (const auto& [section, title] : std::views::enumerate(sections)) {
        if (!title.isEmpty()) {
            QLabel* label = heading(title);
            label->setContentsMargins(0, largeGap, 0, 0);
            form->addRow(label);
        }
        for (const HostField& field : HostField::all()) {
            if (std::to_underlying(field.section) != section ||
                (field.key == u"ssh" && host.name == u"local"))
                continue;
            QWidget* widget = makeField(field, host);
            widget->setAccessibleName(tr(field.label));
            form->addRow(tr(field.label), widget);
            m_storedValues[field.key] = m_values[field.key]();
            if (!host.name.isEmpty())
                watch(widget);
        }
    }
    auto* scroll = new QScrollArea;
    scroll->setFrameShape(QFrame::NoFrame);
    scroll->setWidgetResizable(true);
    scroll->setWidget(page);
    return scroll;
}

void HostEditor::watch(QWidget* field) {
    const auto noteTyping = [this] { emit typingChanged(true); };
    if (const auto* box = qobject_cast<QCheckBox*>(field))
        connect(box, &QCheckBox::clicked, this, &HostEditor::storeChanges);
    else if (const auto* line = qobject_cast<QLineEdit*>(field))
        connect(line, &QLineEdit::textChanged, this, noteTyping);
    else if (const auto* lines = qobject_cast<QPlainTextEdit*>(field))
        connect(lines, &QPlainTextEdit::textChanged, this, noteTyping);
}

QWidget* HostEditor::makeField(const HostField& field, const HostSettings& host) {
    const QStringList value = field.valueIn(host);
    if (field.isFlag()) {
        auto* box = new QCheckBox(tr(field.hint));
        box->setChecked(!value.isEmpty());
        m_values[field.key] = [box] { return QStringList{box->isChecked() ? "true" : ""}; };
        return box;
    }
    if (field.isList()) {
        auto* lines = new QPlainTextEdit(value.join('\n'));
        lines->setPlaceholderText(tr(field.hint));
        lines->setTabChangesFocus(true);
        lines->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
        lines->setFixedHeight(fontMetrics().lineSpacing() * 4);
        m_values[field.key] = [lines] { return lines->toPlainText().split('\n'); };
        return lines;
    }
    auto* line = new QLineEdit(value.value(0));
    line->setPlaceholderText(tr(field.hint));
    line->setObjectName(field.key);
    m_values[field.key] = [line] { return QStringList{line->text()}; };
    if (field.key == u"ssh" || field.pattern.contains('|')) {
        auto* completer =
            new QCompleter(field.key == u"ssh" ? knownSshHosts() : field.pattern.split('|'), line);
        line->setCompleter(completer);
        connect(line->addAction(icon("go-down"), QLineEdit::TrailingPosition), &QAction::triggered,
                line, [completer] {
                    completer->setCompletionPrefix({});
                    completer->complete();
                });
    } else if (field.isPath && host.name == u"local") {
        connect(line->addAction(icon("document-open"), QLineEdit::TrailingPosition),
                &QAction::triggered, line, [=, this] {
                    if (const QString folder = QFileDialog::getExistingDirectory(this);
                        !folder.isEmpty())
                        line->setText(folder);
                    storeChanges();
                });
    }
    return line;
}

Result<HostSettings> HostEditor::entered() const {
    HostSettings host{.name = m_name->text().trimmed()};
    for (const HostField& field : HostField::all()) {
        if (m_values.contains(field.key))
            CAIRN_TRY(field.set(host, withoutSpaces(m_values[field.key]())));
    }
    if (host.name.isEmpty())
        host.name = host.transport.ssh.section('@', -1).section(':', 0, 0);
    if (m_name->isEnabled() &&
        findBy(m_repositories.configuration().hosts(), &HostSettings::name, host.name))
        return failure("bad-setting", tr("There is already a host named %1.").arg(host.name));
    return host;
}

void HostEditor::say(const QString& text) {
    m_report->setPlainText(text);
    m_report->show();
    m_showsRefusal = false;
}

void HostEditor::ask(const std::function<void(Host&, const Background::Turn&)>& work) {
    storeChanges();
    const Result<HostSettings> settings = entered();
    if (!settings)
        return say(settings.error().message);
    say(tr("Asking the host…"));
    const std::shared_ptr<Host> earlier = m_tested;
    m_tested = m_chosen.open(*settings);
    if (earlier)
        earlier->agent().abandon();
    m_testing.run([work, host = m_tested](const Background::Turn& turn) { work(*host, turn); });
}

void HostEditor::adoptTree() {
    ask([this](Host& host, const Background::Turn& turn) {
        turn.publish([this, tree = treeOfEb(host)] {
            if (!tree)
                return say(tree.error().message);
            for (const auto& [key, value] : tree->settings.asKeyValueRange())
                findChild<QLineEdit*>(key)->setText(value);
            storeChanges();
            say(tree->summary);
        });
    });
}

void HostEditor::test() {
    ask([this](Host& host, const Background::Turn& turn) {
        turn.publish([this, report = testHost(host)] {
            if (!report)
                return say(report.error().message);
            QStringList lines =
                mapped(report->problems, [](const Problem& problem) { return toText(problem); });
            for (const auto& [subject, found] : report->findings)
                lines.append(subject + ": " + found);
            say(lines.join('\n'));
        });
    });
}

void HostEditor::remove() {
    const Result<> removed = m_repositories.configure(
        [this](const Configuration& now) { return now.withoutHost(m_name->text()); });
    if (!removed)
        say(toText(removed.error()));
}

void HostEditor::keyPressEvent(QKeyEvent* event) {
    if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter)
        QWidget::keyPressEvent(event);
    else if (m_stored.name.isEmpty())
        add();
    else
        storeChanges();
}

void HostEditor::hideEvent(QHideEvent* event) {
    if (!event->spontaneous())
        storeOnceReleased();
}

/// Storing connects afresh, which disables Build for a moment. If a click on that button has taken
/// the focus, the click has to end first.
void HostEditor::storeOnceReleased() {
    constexpr int retryMilliseconds = 20;
    QTimer::singleShot(QApplication::mouseButtons() ? retryMilliseconds : 0, this, [this] {
        if (QApplication::mouseButtons())
            storeOnceReleased();
        else
            storeChanges();
    });
}

void HostEditor::storeChanges() {
    if (!hostNamed(m_repositories.configuration(), m_stored.name))
        return;
    QList<HostField> changed;
    Result<> outcome;
    for (const HostField& field : HostField::all()) {
        if (!m_values.contains(field.key) || m_values[field.key]() == m_storedValues[field.key])
            continue;
        HostSettings trial = m_stored;
        if (const Result<> taken = field.set(trial, withoutSpaces(m_values[field.key]())))
            changed.append(field);
        else
            outcome = taken;
    }
    if (const Result<> stored = changed.isEmpty() ? Result<>() : store(changed); !stored)
        outcome = stored;
    showOutcome(outcome);
}

/// Only these fields are written, since another program may have changed the others.
Result<> HostEditor::store(const QList<HostField>& fields) {
    const QScopedValueRollback guard(m_isStoring, true);
    CAIRN_TRY(m_repositories.configure([&](const Configuration& now) -> Result<Configuration> {
        HostSettings host = CAIRN_TRY(hostNamed(now, m_stored.name));
        for (const HostField& field : fields)
            CAIRN_TRY(field.set(host, withoutSpaces(m_values[field.key]())));
        return now.withHost(host);
    }));
    m_stored = CAIRN_TRY(hostNamed(m_repositories.configuration(), m_stored.name));
    for (const HostField& field : fields)
        m_storedValues[field.key] = m_values[field.key]();
    return {};
}

void HostEditor::showOutcome(const Result<>& outcome) {
    emit typingChanged(false);
    if (outcome) {
        if (std::exchange(m_showsRefusal, false))
            m_report->hide();
        return;
    }
    Problem problem = outcome.error();
    problem.message = tr("The setting is not saved. %1").arg(problem.message);
    say(problem.message);
    m_showsRefusal = true;
    if (!isVisible())
        emit failed(problem);
}

void HostEditor::add() {
    const Result<HostSettings> host = entered();
    const Result<> stored = host.and_then([this](const HostSettings& one) {
        return m_repositories.configure(
            [&](const Configuration& now) { return now.withHost(one); });
    });
    if (!stored)
        return say(toText(stored.error()));
    m_chosen.choose(host->name);
    emit added();
}

} // namespace cairn::ui
