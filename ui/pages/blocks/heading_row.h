#pragma once

#include <QString>
#include <QWidget>

class QHBoxLayout;
class QLabel;

namespace ncv::ui {

/// What heads a chart, a table or a list: a title, a few quiet words, and buttons at the far end.
class HeadingRow : public QWidget {
public:
    explicit HeadingRow(const QString& title = {});

    void setTexts(const QString& title, const QString& gist);

    /// Right after the title.
    void addControl(QWidget* control);
    void addAtEnd(QWidget* widget);

private:
    QHBoxLayout* row_;
    QLabel* title_;
    QLabel* gist_;
};

} // namespace ncv::ui
