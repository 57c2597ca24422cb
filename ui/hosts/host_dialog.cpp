#include "ui/hosts/host_dialog.h"

#include "core/workspace/queries/hosts.h"
#include "ui/look.h"

#include <QCheckBox>
#include <QCompleter>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTabWidget>

namespace cairn::ui {

HostDialog::HostDialog(const HostSettings& host, Repositories& repositories, ChosenHost& chosen,
                       QWidget* parent)
    : QDialog(parent),
      m_repositories(repositories),
      m_chosen(chosen),
      m_name(new QLineEdit(host.name)),
      m_report(new QPlainTextEdit) {
    setWindowTitle(host.name.isEmpty() ? tr("New Host") : tr("Host %1").arg(host.name));
    setAttribute(Qt::WA_DeleteOnClose);
    m_name->setAccessibleName(tr("Name of the host"));
    m_name->setEnabled(host.name.isEmpty());
    m_report->setAccessibleName(tr("Report"));
    m_report->setReadOnly(true);
    m_report->setMinimumHeight(fontMetrics().lineSpacing() * 12);
    m_report->hide();

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Save | QDialogButtonBox::Cancel);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(buttons->addButton(tr("Test"), QDialogButtonBox::ResetRole), &QPushButton::clicked,
            this, &HostDialog::test);
    if (!host.name.isEmpty() && host.name != u"local")
        connect(buttons->addButton(tr("Forget"), QDialogButtonBox::ResetRole),
                &QPushButton::clicked, this, &HostDialog::remove);

    auto* layout = new QVBoxLayout(this);
    layout->addWidget(makePages(host));
    layout->addWidget(m_report, 1);
    layout->addWidget(buttons);
    resize(600, 0);
}

HostDialog::~HostDialog() {
    if (m_tested)
        m_tested->agent().abandon();
}

QWidget* HostDialog::makePages(const HostSettings& host) {
    auto* pages = new QTabWidget;
    QList<QFormLayout*> forms;
    for (const QString& title :
         {tr("Basics"), tr("Building"), tr("Slurm"), tr("Site"), tr("Spack"), tr("EasyBuild")})
        forms.append(new QFormLayout(pages->widget(pages->addTab(new QWidget, title))));
    forms.first()->addRow(tr("Name"), m_name);
    for (const HostField& field : HostField::all()) {
        if (field.key == u"ssh" && host.name == u"local")
            continue;
        QWidget* widget = makeField(field, host);
        widget->setAccessibleName(tr(field.label));
        forms[std::to_underlying(field.section)]->addRow(tr(field.label), widget);
    }
    auto* adopt = new QPushButton(tr("Install Where eb Does"));
    connect(adopt, &QPushButton::clicked, this, &HostDialog::adoptTree);
    forms.last()->addRow(tr("Existing tree"), adopt);
    return pages;
}

QWidget* HostDialog::makeField(const HostField& field, const HostSettings& host) {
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

Result<HostSettings> HostDialog::entered() const {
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

void HostDialog::say(const QString& text) {
    m_report->setPlainText(text);
    m_report->show();
}

void HostDialog::ask(const std::function<void(Host&, const Background::Turn&)>& work) {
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

void HostDialog::adoptTree() {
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

void HostDialog::test() {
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

void HostDialog::remove() {
    const Result<> saved = m_repositories.configure(
        [this](const Configuration& now) { return now.withoutHost(m_name->text()); });
    if (saved)
        reject();
    else
        say(toText(saved.error()));
}

void HostDialog::accept() {
    const Result<HostSettings> host = entered();
    const auto change = [&](const Configuration& now) {
        return host.and_then([&](const HostSettings& settings) { return now.withHost(settings); });
    };
    if (const Result<> saved = m_repositories.configure(change); !saved)
        return say(toText(saved.error()));
    m_chosen.choose(host->name);
    QDialog::accept();
}

} // namespace cairn::ui
