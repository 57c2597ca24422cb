#include "ui/hosts/host_editor.h"

#include "core/workspace/queries/hosts.h"
#include "ui/shared/arrange.h"
#include "ui/shared/look.h"

#include <QCheckBox>
#include <QCompleter>
#include <QFileDialog>
#include <QFormLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QScrollArea>
#include <QSplitter>

#include <ranges>

namespace cairn::ui {

HostEditor::HostEditor(const HostSettings& host, Repositories& repositories, ChosenHost& chosen)
    : m_repositories(repositories),
      m_chosen(chosen),
      m_original(host),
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
    const auto add = [&](const QString& text, void (HostEditor::*act)()) {
        auto* button = new QPushButton(text);
        connect(button, &QPushButton::clicked, this, act);
        buttons.append(button);
    };
    add(host.name.isEmpty() ? tr("Add the Host") : tr("Save the Settings"), &HostEditor::save);
    add(tr("Test"), &HostEditor::test);
    add(tr("Install Where eb Does"), &HostEditor::adoptTree);
    makePrimary(buttons.first());
    buttons.append(nullptr);
    if (!host.name.isEmpty() && host.name != u"local")
        add(tr("Forget the Host"), &HostEditor::remove);
    QWidget* form = makeForm(host);
    QWidget* panes = split(Qt::Vertical, form, 3, m_report, 2);
    fill(this, {panes, rule(), bar(buttons)}, panes);
    setFocusProxy(host.name.isEmpty() ? m_name : form);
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
        }
    }
    auto* scroll = new QScrollArea;
    scroll->setFrameShape(QFrame::NoFrame);
    scroll->setWidgetResizable(true);
    scroll->setWidget(page);
    return scroll;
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
                });
    }
    return line;
}

Result<HostSettings> HostEditor::entered() const {
    HostSettings host{.name = m_name->text().trimmed()};
    for (const HostField& field : HostField::all()) {
        if (m_values.contains(field.key))
            CAIRN_TRY(field.set(host, mapped(m_values[field.key](),
                                             [](const QString& text) { return text.trimmed(); })));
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
}

void HostEditor::ask(const std::function<void(Host&, const Background::Turn&)>& work) {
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
        turn.publish([this, adopted = adoptTreeOfEb(host, host.configured())] {
            if (!adopted)
                return say(adopted.error().message);
            for (const char* key : {"prefix", "software_root", "module_root", "group"})
                findChild<QLineEdit*>(key)->setText(
                    findBy(HostField::all(), &HostField::key, key)->valueIn(*adopted).value(0));
            say(tr("Once you save, software goes to %1 and modules to %2.")
                    .arg(adopted->tree.softwareRoot(), adopted->tree.moduleRoot()));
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

bool HostEditor::isModified() const {
    return entered() != m_original;
}

void HostEditor::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        save();
    else
        QWidget::keyPressEvent(event);
}

Result<HostSettings> HostEditor::store() {
    const HostSettings host = CAIRN_TRY(entered());
    CAIRN_TRY(
        m_repositories.configure([&](const Configuration& now) { return now.withHost(host); }));
    return host;
}

void HostEditor::save() {
    const Result<HostSettings> host = store();
    if (!host)
        return say(toText(host.error()));
    m_chosen.choose(host->name);
    emit saved();
}

} // namespace cairn::ui
