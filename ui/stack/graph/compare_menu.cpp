#include "ui/stack/graph/compare_menu.h"

#include "ui/shared/look.h"

namespace cairn::ui {
namespace {

constexpr qsizetype mostRevisions = 200;

} // namespace

CompareMenu::CompareMenu(Workspace& workspace, Builds& builds, QWidget* parent)
    : QMenu(tr("&Compare the Graph With"), parent), m_workspace(workspace) {
    const auto former = [this]() -> Work {
        return [before = m_workspace.formerGraph(), after = m_workspace.resolution().graph](
                   const std::stop_token&) { return Comparison::of(before, after); };
    };
    const auto saved = [this] {
        return about([](const Targets& now) { return compare(now.asSaved(), now); });
    };
    const auto installed = [this, &builds] {
        return about([host = builds.host().host()](const Targets& now) -> Result<Comparison> {
            if (!host)
                return failure("unreachable", tr("The host has not answered."));
            return compareWithInstalled(*host, now);
        });
    };
    add(this, tr("The Graph &Before This One"), {tr("the graph before"), former})
        ->setObjectName("compareFormer");
    add(this, tr("The &Saved Files"), {tr("the saved files"), saved})
        ->setObjectName("compareSaved");
    add(this, tr("What Is &Installed"), {tr("what is installed"), installed})
        ->setObjectName("compareInstalled");
    addSeparator();
    connect(&workspace.repositories(), &Repositories::opened, this, &CompareMenu::listRevisions);
}

QAction* CompareMenu::add(QMenu* menu, const QString& text, const Baseline& baseline) {
    return menu->addAction(text, this, [this, baseline] { emit chosen(baseline); });
}

CompareMenu::Work CompareMenu::about(const Question& question) const {
    const Document* subject = m_workspace.subject();
    return [question, make = m_workspace.snapshotMaker(),
            files = subject ? QList{subject->file()} : QList<RecipeFile>()](
               const std::stop_token& stop) { return question({make().withStop(stop), files}); };
}

void CompareMenu::listRevisions() {
    qDeleteAll(findChildren<QMenu*>());
    for (const Repositories::Entry& entry : m_workspace.repositories().entries()) {
        if (entry.revisions.isEmpty())
            continue;
        QMenu* menu = addMenu(plainTitle(entry.settings.name));
        for (const QString& revision : entry.revisions.mid(0, mostRevisions)) {
            const Question question = [revision,
                                       folder = entry.settings.folder](const Targets& now) {
                return now.atRevision(folder, revision).transform([&](const Targets& then) {
                    return compare(then, now);
                });
            };
            const QString title = entry.settings.name + '@' + revision;
            add(menu, plainTitle(revision), {title, [this, question] { return about(question); }})
                ->setObjectName(title);
        }
    }
}

} // namespace cairn::ui
