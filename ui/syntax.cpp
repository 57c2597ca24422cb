#include "ui/syntax.h"

#include "ui/look.h"

#include <KSyntaxHighlighting/Definition>
#include <KSyntaxHighlighting/Repository>
#include <KSyntaxHighlighting/Theme>
#include <QApplication>
#include <QPlainTextEdit>

namespace cairn::ui {
namespace {

KSyntaxHighlighting::Repository& definitions() {
    static auto* const repository = [] {
        auto* created = new KSyntaxHighlighting::Repository;
        created->addCustomSearchPath(":/cairn");
        created->setParent(qApp);
        return created;
    }();
    return *repository;
}

} // namespace

Syntax::Syntax(QPlainTextEdit* view, const QString& definition)
    : SyntaxHighlighter(view->document()) {
    followPalette();
    setDefinition(definitions().definitionForName(definition));
}

void Syntax::followPalette() {
    using KSyntaxHighlighting::Repository;
    setTheme(definitions().defaultTheme(isDark() ? Repository::DarkTheme : Repository::LightTheme));
    rehighlight();
}

} // namespace cairn::ui
