#pragma once

#include <QFrame>

#include <functional>

class QBoxLayout;
class QLabel;

namespace ncv::ui {

/// A message across the window that stays until it is closed or replaced.
class Banner : public QFrame {
    Q_OBJECT

public:
    struct Action {
        QString text;
        std::function<void()> run;
    };

    explicit Banner(QWidget* parent = nullptr);

    void inform(const QString& text, const std::vector<Action>& actions = {});
    void warn(const QString& text, const std::vector<Action>& actions = {});
    /// Empty while hidden.
    QString text() const;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void present(const QString& text, const std::vector<Action>& actions);

    QLabel* label_;
    QBoxLayout* buttons_;
    bool isWarning_ = false;
};

} // namespace ncv::ui
