#include "ui/common/flow_layout.h"

#include "core/base/ranges.h"
#include "ui/theme/tokens.h"

#include <numeric>
#include <span>

namespace ncv::ui {

FlowLayout::FlowLayout(std::initializer_list<QWidget*> widgets, int leastWidth, int gap, Columns columns)
    : leastWidth_(leastWidth), gap_(gap), columns_(columns) {
    setContentsMargins({});
    for (QWidget* widget : widgets) {
        addWidget(widget);
    }
}

QLayoutItem* FlowLayout::itemAt(int index) const {
    return index >= 0 && index < count() ? items_[index].get() : nullptr;
}

QLayoutItem* FlowLayout::takeAt(int index) {
    if (itemAt(index) == nullptr) {
        return nullptr;
    }
    QLayoutItem* item = items_[index].release();
    items_.erase(items_.begin() + index);
    return item;
}

std::vector<int> FlowLayout::columnWidths(int width, const std::vector<Placed>& placed) const {
    const auto items = static_cast<int>(placed.size());
    int leastWidth = leastWidth_;
    if (columns_ == Columns::Natural) {
        std::vector<int> widths = transformed(placed, [&](const Placed& any) { return any.item->sizeHint().width(); });
        const int spare = width + gap_ - items * gap_ - std::accumulate(widths.begin(), widths.end(), 0);
        if (spare >= 0) {
            std::ranges::for_each(widths, [&](int& own) { own += std::min(spare / items, leastWidth_); });
            return widths;
        }
        leastWidth = std::ranges::max(widths);
    }
    if (columns_ == Columns::LastFixed) {
        constexpr double leastShareOfFirst = 1.4;
        const int rest = width - gap_ - leastWidth_;
        return items > 1 && rest >= leastShareOfFirst * leastWidth_ ? std::vector{rest, leastWidth_}
                                                                    : std::vector{width};
    }

    // Five items go as three and two, not as four and one.
    const int fitting = std::clamp((width + gap_) / (leastWidth + gap_), 1, items);
    const int rows = (items + fitting - 1) / fitting;
    const int columns = (items + rows - 1) / rows;
    const int stretched = (width + gap_) / columns - gap_;
    std::vector<int> widths(columns, columns_ == Columns::Fixed ? std::min(leastWidth_, stretched) : stretched);
    return widths;
}

std::vector<FlowLayout::Placed> FlowLayout::arrange(int width) const {
    std::vector<Placed> placed;
    for (const auto& item : items_) {
        if (!item->isEmpty()) {
            placed.push_back({item.get()});
        }
    }
    if (placed.empty()) {
        return placed;
    }

    const std::vector<int> widths = columnWidths(width, placed);
    int top = 0;
    for (std::size_t first = 0; first < placed.size(); first += widths.size()) {
        const std::span<Placed> row = std::span(placed).subspan(first, std::min(widths.size(), placed.size() - first));
        int height = 0;
        for (std::size_t column = 0; column < row.size(); ++column) {
            const QLayoutItem& item = *row[column].item;
            height = std::max(height, item.hasHeightForWidth() ? item.heightForWidth(widths[column])
                                                               : item.sizeHint().height());
        }
        int left = 0;
        for (std::size_t column = 0; column < row.size(); ++column) {
            row[column].rect = {left, top, widths[column], height};
            left += widths[column] + gap_;
        }
        top += height + std::min(gap_, space::page);
    }
    return placed;
}

int FlowLayout::heightForWidth(int width) const {
    const std::vector<Placed> placed = arrange(width);
    return placed.empty() ? 0 : placed.back().rect.bottom() + 1;
}

void FlowLayout::setGeometry(const QRect& rect) {
    QLayout::setGeometry(rect);
    for (const Placed& placed : arrange(rect.width())) {
        placed.item->setGeometry(placed.rect.translated(rect.topLeft()));
    }
}

} // namespace ncv::ui
