#pragma once

#include "core/base/diagnostic.h"
#include "ui/common/action_row.h"

#include <QFrame>
#include <QPaintEvent>
#include <QString>
#include <QWidget>

#include <vector>

class QLabel;

namespace ncv::ui {

/// A message across the window that stays until it is closed or replaced.
class Banner : public QFrame {
    Q_OBJECT

public:
    explicit Banner(QWidget* parent = nullptr);

    void inform(const QString& text, const std::vector<Action>& actions = {});
    void warn(const QString& text, const std::vector<Action>& actions = {});
    void warn(const Diagnostic& diagnostic, const std::vector<Action>& actions = {});
    /// Empty while hidden.
    QString text() const;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void present(const QString& text, const std::vector<Action>& actions);

    QLabel* label_;
    ActionRow* buttons_;
    bool isWarning_ = false;
};

} // namespace ncv::ui
