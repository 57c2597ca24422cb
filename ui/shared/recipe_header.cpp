#include "ui/shared/recipe_header.h"

#include "ui/shared/arrange.h"
#include "ui/shared/look.h"

#include <QLabel>

namespace cairn::ui {

RecipeHeader::RecipeHeader(Workspace& workspace)
    : m_workspace(workspace),
      m_title(heading({}, Heading::Title)),
      m_description(quietLabel()),
      m_trouble(plainLabel()) {
    m_title->setAccessibleName(tr("Selected recipe"));
    m_description->setMinimumWidth(1);
    // Room for two lines keeps the buttons below in place from one recipe to the next.
    m_description->setMinimumHeight(2 * m_description->fontMetrics().lineSpacing());
    m_description->setAlignment(Qt::AlignTop);
    m_trouble->setMinimumWidth(1);
    fill(this, {block({m_title, m_description, m_trouble})}, nullptr);
    connect(&workspace, &Workspace::formChanged, this, &RecipeHeader::refresh);
}

/// While the text is broken, the last name and description stay.
void RecipeHeader::refresh() {
    constexpr qsizetype longest = 130;
    const Document* document = m_workspace.selection();
    const Result<Form>& form = m_workspace.form();
    m_trouble->setVisible(!form);
    m_trouble->setText(form ? QString() : tr("Mend the text first. %1").arg(form.error().message));
    const std::optional<Recipe>& recipe = m_workspace.selectedRecipe();
    const bool another = std::exchange(m_shown, document) != document;
    if (!document || (!recipe && !another))
        return;
    const QString description = recipe ? recipe->description.simplified() : QString();
    m_title->setText(recipe ? recipe->name : document->file().title());
    m_title->setToolTip(plainTip(document->file().id()));
    m_description->setText(description.size() > longest
                               ? description.left(longest).section(' ', 0, -2) + "…"
                               : description);
    m_description->setToolTip(plainTip(description));
}

} // namespace cairn::ui
