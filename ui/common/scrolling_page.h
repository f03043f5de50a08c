#pragma once

#include "ui/common/layouts.h"

#include <QEvent>
#include <QScrollArea>

namespace ncv::ui {

/// A column that scrolls down, never sideways, and shows when it has the keyboard's focus.
class ScrollingPage : public QScrollArea {
    Q_OBJECT
public:
    explicit ScrollingPage(QPalette::ColorRole ground = QPalette::Base);

    QVBoxLayout* column() const { return column_; }
    void add(LayoutParts parts) { addTo(*column_, parts); }

protected:
    bool event(QEvent* event) override;

private:
    QVBoxLayout* column_;
};

} // namespace ncv::ui
