#include "core/spack/package/package_text.h"

#include "core/base/lists.h"

namespace cairn::spack {

Result<Value> sourceSurveyOf(const RecipeFile& file, PackageLoader& loader) {
    return loader.packageCache().reader().read({"survey"}, {file}, loader.context()).first();
}

Result<TextEdits> addDirective(const RecipeFile& file, const QString& directive,
                               PackageLoader& loader) {
    const QByteArray bytes = CAIRN_TRY(loader.context().source->read(file));
    const Value survey = CAIRN_TRY(sourceSurveyOf(file, loader));
    const QString className = loader.nameIn(file).remove('-').remove('_');
    const QList<Value> statements =
        filtered(survey["statements"].items, [&](const Value& statement) {
            return QString(statement.at(0).text)
                       .remove('_')
                       .compare(className, Qt::CaseInsensitive) == 0;
        });
    if (statements.isEmpty())
        return failure("bad-value", "The package's class has no line to put it beside.",
                       {file.id()});
    const QString kind = directive.section('(', 0, 0);
    const auto alike =
        filtered(statements, [&](const Value& statement) { return statement.at(1).text == kind; });
    const bool above = kind == u"version" && !alike.isEmpty();
    const Value span = (above             ? alike.first()
                        : alike.isEmpty() ? statements.last()
                                          : alike.last())
                           .at(2);
    const qsizetype begin = span.at(0).text.toLongLong();
    const QByteArray indent = Span{lineAround(bytes, begin).begin, begin}.of(bytes);
    if (above)
        return TextEdits{TextEdit::insert(begin, directive.toUtf8() + lineEnding(bytes) + indent)};
    return TextEdits{
        insertLineBelow(bytes, span.at(1).text.toLongLong(), indent + directive.toUtf8())};
}

} // namespace cairn::spack
