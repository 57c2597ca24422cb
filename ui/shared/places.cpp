#include "ui/shared/places.h"

#include "core/model/recipe.h"

#include <QCoreApplication>

namespace cairn::ui {

QString fileTitle(const Location& location) {
    if (RecipeFile::typedWithId(location.file))
        return QCoreApplication::translate("Places", "Spec");
    return location.file.isEmpty() ? QString() : RecipeFile::onDisk(location.file).title();
}

QString placeName(const Location& location) {
    return location.line == 0 || RecipeFile::typedWithId(location.file)
               ? fileTitle(location)
               : fileTitle(location) + ':' + QString::number(location.line);
}

QString shortPlace(const Location& location, const QFontMetrics& metrics) {
    const QString name = fileTitle(location);
    return metrics.elidedText(name, Qt::ElideRight, metrics.averageCharWidth() * (placeWidth - 7)) +
           placeName(location).sliced(name.size());
}

} // namespace cairn::ui
