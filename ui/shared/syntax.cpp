#include "ui/shared/syntax.h"

#include "ui/shared/look.h"

#include <KSyntaxHighlighting/Definition>
#include <KSyntaxHighlighting/Repository>
#include <KSyntaxHighlighting/SyntaxHighlighter>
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
    : QObject(view), m_highlighter(new KSyntaxHighlighting::SyntaxHighlighter(view->document())) {
    followPalette();
    m_highlighter->setDefinition(definitions().definitionForName(definition));
}

void Syntax::followPalette() {
    using KSyntaxHighlighting::Repository;
    m_highlighter->setTheme(
        definitions().defaultTheme(isDark() ? Repository::DarkTheme : Repository::LightTheme));
    m_highlighter->rehighlight();
}

} // namespace cairn::ui
