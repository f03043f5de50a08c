#pragma once

#include <QLayout>
#include <QLayoutItem>
#include <QRect>
#include <QSize>
#include <Qt>

#include <algorithm>
#include <memory>
#include <vector>

namespace ncv::ui {

/// Sets its items in as many equal columns as fit, so that a page never has to scroll sideways.
class FlowLayout : public QLayout {
public:
    enum class Columns {
        Stretched, ///< The columns share the whole width.
        Fixed,     ///< Each column is as wide as the least width.
        Natural,   ///< In one row, each by its own width, if all fit so. Otherwise as wide as the widest needs.
        LastFixed ///< For two items: side by side, the last is as wide as the least width and the first takes the rest.
    };

    /// `leastWidth` is that of a column.
    FlowLayout(std::initializer_list<QWidget*> widgets, int leastWidth, int gap, Columns columns = Columns::Stretched);

    void addItem(QLayoutItem* item) override { items_.emplace_back(item); }
    int count() const override { return static_cast<int>(items_.size()); }
    QLayoutItem* itemAt(int index) const override;
    QLayoutItem* takeAt(int index) override;

    Qt::Orientations expandingDirections() const override { return Qt::Horizontal; }
    bool hasHeightForWidth() const override { return true; }
    int heightForWidth(int width) const override;
    QSize sizeHint() const override { return {leastWidth_, heightForWidth(std::max(geometry().width(), leastWidth_))}; }
    QSize minimumSize() const override { return {}; }
    void setGeometry(const QRect& rect) override;

private:
    struct Placed {
        QLayoutItem* item = nullptr;
        QRect rect;
    };

    std::vector<int> columnWidths(int width, const std::vector<Placed>& placed) const;
    std::vector<Placed> arrange(int width) const;

    std::vector<std::unique_ptr<QLayoutItem>> items_;
    int leastWidth_;
    int gap_;
    Columns columns_;
};

} // namespace ncv::ui
