#pragma once

#include <QStringList>

class QWidget;

namespace cairn::ui {

/// Asks whether to go ahead with what the lines list. A long list is complete in the details.
bool confirmPreview(QWidget* parent, const QString& button, const QString& question,
                    const QStringList& lines);

} // namespace cairn::ui
