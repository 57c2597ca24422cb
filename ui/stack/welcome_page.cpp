#include "ui/stack/welcome_page.h"

#include "ui/shared/arrange.h"
#include "ui/shared/look.h"

#include <QBoxLayout>
#include <QCommandLinkButton>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>

namespace cairn::ui {
namespace {

/// The parts as a column of a readable width, in the middle of a page.
QWidget* centred(const QList<QWidget*>& parts) {
    QWidget* content = block(parts);
    content->layout()->setSpacing(gap);
    content->setFixedWidth(content->fontMetrics().averageCharWidth() * 84);
    auto* page = new QWidget;
    page->setBackgroundRole(QPalette::Base);
    page->setAutoFillBackground(true);
    auto* layout = new QVBoxLayout(page);
    layout->addStretch(2);
    layout->addWidget(content, 0, Qt::AlignHCenter);
    layout->addStretch(3);
    return page;
}

QWidget* flush(QWidget* row) {
    row->layout()->setContentsMargins(0, 0, 0, largeGap);
    return row;
}

} // namespace

WelcomePage::WelcomePage(Repositories& repositories, GitActions& git, const Steps& steps)
    : m_repositories(repositories), m_git(git) {
    addWidget(makeChoices(steps));
    addWidget(makeSiteSteps(steps));
}

QWidget* WelcomePage::makeChoices(const Steps& steps) {
    const auto choice = [](const QString& title, const QString& description,
                           const QString& picture) {
        auto* button = new QCommandLinkButton(title, description);
        button->setIcon(icon(picture));
        return button;
    };
    auto* demo = choice(tr("Try the demo"),
                        tr("Eight small programs that build here in seconds, with no network."),
                        "mode-builds");
    auto* site = choice(tr("Connect my site"),
                        tr("Add your recipes, upstream's recipes and your hosts."), "mode-hosts");
    auto* fresh = choice(tr("Start a new stack"),
                         tr("An empty stack of EasyBuild or Spack software."), "mode-stack");
    connect(demo, &QPushButton::clicked, steps.demo, &QAction::trigger);
    connect(site, &QPushButton::clicked, this, [this] { setCurrentIndex(1); });
    connect(fresh, &QPushButton::clicked, steps.newStack, &QAction::trigger);
    setFocusProxy(demo);
    QLabel* purpose =
        quietLabel(tr("Choose your cluster's software, check it as you type, and build it."));
    purpose->setContentsMargins(0, 0, 0, largeGap);
    return centred({heading(tr("Welcome to Cairn"), Heading::Title), purpose, demo, site, fresh});
}

QWidget* WelcomePage::makeSiteAdder() {
    auto* address = new QLineEdit;
    address->setAccessibleName(tr("The site's repository"));
    address->setPlaceholderText(tr("A folder or a git URL"));
    auto* choose = new QPushButton(tr("Choose…"));
    auto* add = new QPushButton(tr("Add"));
    connect(choose, &QPushButton::clicked, this, [=, this] {
        address->setText(QFileDialog::getExistingDirectory(this, address->accessibleName()));
    });
    connect(address, &QLineEdit::returnPressed, add, &QPushButton::click);
    connect(add, &QPushButton::clicked, this, [=, this] {
        if (const QString given = address->text().trimmed(); !given.isEmpty())
            m_git.remotes->add(given, true);
    });
    connect(m_git.remotes, &Remotes::added, address, &QLineEdit::clear);
    return flush(bar({address, choose, add}, address));
}

QWidget* WelcomePage::makeSiteSteps(const Steps& steps) {
    QLabel* site = quietLabel();
    QLabel* repositories = quietLabel();
    QLabel* hosts = quietLabel();
    const auto describe = [=, this] {
        const Configuration& now = m_repositories.configuration();
        const auto* own = findBy(now.repositories(), &RepositorySettings::site, true);
        site->setText(own ? tr("Your stacks and edited recipes are kept in %1.").arg(own->folder)
                          : tr("Your stacks and edited recipes are kept in it."));
        repositories->setText(
            tr("The repositories so far: %1.")
                .arg(mapped(now.repositories(), &RepositorySettings::name).join(", ")));
        hosts->setText(
            tr("The hosts so far: %1.").arg(mapped(now.hosts(), &HostSettings::name).join(", ")));
    };
    describe();
    connect(&m_repositories, &Repositories::configured, this, describe);
    const auto buttons = [](const QList<QAction*>& actions) {
        const auto asButton = [](QAction* action) -> QWidget* { return pushButton(action); };
        return flush(bar(mapped(actions, asButton) << nullptr));
    };
    auto* back = new QAction(tr("Back"), this);
    connect(back, &QAction::triggered, this, [this] { setCurrentIndex(0); });
    return centred({heading(tr("Connect my site"), Heading::Title),
                    heading(tr("1. Your site's repository")), site, makeSiteAdder(),
                    heading(tr("2. Upstream's recipes")), repositories, buttons(m_git.presets()),
                    heading(tr("3. The hosts that build")), hosts, buttons({steps.addHost}),
                    heading(tr("4. Your stack")),
                    buttons({steps.openStack, steps.newStack, back})});
}

} // namespace cairn::ui
