#pragma once

#include "core/base/result.h"
#include "ui/shared/placeholder.h"

class QPlainTextEdit;

namespace cairn::ui {

class Syntax;

/// A unified diff in colour, or a message in its place.
class DiffView : public Placeholder {
public:
    explicit DiffView(const QString& accessibleName);

    void display(const Result<QByteArray>& diff, const QString& ifEmpty);

protected:
    void changeEvent(QEvent* event) override;

private:
    QPlainTextEdit* m_text;
    Syntax* m_syntax;
};

} // namespace cairn::ui
