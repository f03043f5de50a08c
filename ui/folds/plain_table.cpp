#include "ui/folds/plain_table.h"

#include "ui/theme/drawing.h"
#include "ui/theme/tokens.h"

#include <QFrame>
#include <QHeaderView>
#include <QModelIndex>
#include <QPainter>
#include <QRect>
#include <QSize>
#include <QStyle>
#include <QStyleOptionViewItem>
#include <QStyledItemDelegate>
#include <QTableView>

namespace ncv::ui {
namespace {

class PlainCellDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const QRect& rect = option.rect;
        painter->fillRect(rect, option.state.testFlag(QStyle::State_Selected) ? colours().selected : colours().page);
        painter->fillRect(rect.left(), rect.bottom(), rect.width(), 1, colours().rule);
        painter->setPen(index.data(Qt::ToolTipRole).isValid() ? colours().error : colours().text);
        painter->drawText(rect.adjusted(space::related, 0, -space::related, 0),
                          index.data(Qt::TextAlignmentRole).toInt(), index.data().toString());
        if (option.state.testFlag(QStyle::State_HasFocus)) {
            paintFocusRing(*painter, rect, space::tight);
        }
    }

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        return QStyledItemDelegate::sizeHint(option, index) + QSize(2 * space::related, 0);
    }
};

} // namespace

void styleAsInputTable(QTableView& table) {
    constexpr int narrowestColumn = 68;
    table.setItemDelegate(new PlainCellDelegate(&table));
    table.setFrameShape(QFrame::NoFrame);
    table.setTabKeyNavigation(false);
    table.setShowGrid(false);
    table.setWordWrap(false);
    table.verticalHeader()->hide();
    table.verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    table.verticalHeader()->setDefaultSectionSize(scaled(extent::tableRow));

    QHeaderView& header = *table.horizontalHeader();
    header.setFixedHeight(scaled(extent::resultRow));
    header.setHighlightSections(false);
    header.setMinimumSectionSize(scaled(narrowestColumn));
    header.setResizeContentsPrecision(0); // Only the rows in sight.
    header.setSectionResizeMode(QHeaderView::ResizeToContents);
    header.setStretchLastSection(true);
}

} // namespace ncv::ui
