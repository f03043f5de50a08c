#include "ui/import/review/source_table.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/report/charts/chart.h"
#include "core/report/prose/reading_text.h"
#include "ui/charts/chart_style.h"
#include "ui/common/fields.h"
#include "ui/common/qt_text.h"
#include "ui/theme/drawing.h"
#include "ui/theme/icons.h"
#include "ui/theme/tokens.h"

#include <QAbstractItemView>
#include <QColor>
#include <QComboBox>
#include <QFont>
#include <QFontMetrics>
#include <QHeaderView>
#include <QIcon>
#include <QModelIndex>
#include <QObject>
#include <QPainter>
#include <QPixmap>
#include <QRect>
#include <QRectF>
#include <QScrollBar>
#include <QSignalBlocker>
#include <QString>
#include <QStringList>
#include <QStyle>
#include <QStyleOptionViewItem>
#include <QStyledItemDelegate>
#include <QTableWidgetItem>
#include <Qt>

#include <algorithm>
#include <iterator>
#include <numeric>
#include <ranges>
#include <utility>

namespace ncv::ui {
namespace {

/// What a cell's item tells the delegate, beside its text.
enum ItemRole { ColumnRole = Qt::UserRole, CellState };
enum class CellLook { Read, Header, LeftOut, Reason, Asked, Invalid };

/// In the order of Role.
QStringList roleNames() {
    return {QObject::tr("Left out"),    QObject::tr("Model"),
            QObject::tr("Metric"),      QObject::tr("Repeat"),
            QObject::tr("Fold"),        QObject::tr("Size"),
            QObject::tr("Training"),    QObject::tr("Inner best"),
            QObject::tr("Outer"),       QObject::tr("Hyperparameters"),
            QObject::tr("Data set"),    QObject::tr("Train or test"),
            QObject::tr("Truth"),       QObject::tr("Predicted"),
            QObject::tr("Probability"), QObject::tr("Row"),
            QObject::tr("Group"),       QObject::tr("Subgroup"),
            QObject::tr("Event")};
}

/// The role's mark in the fold graph. Absent for what is no score.
std::optional<ModelMark> markOfRole(Role role) {
    switch (role) {
    case Role::Train:
        return ModelMark{Ink::Green, Marker::Triangle};
    case Role::Inner:
        return ModelMark{Ink::Orange, Marker::Square};
    case Role::Outer:
        return ModelMark{Ink::Blue, Marker::Circle};
    default:
        return std::nullopt;
    }
}

QIcon iconOfRole(Role role) {
    constexpr int side = 48;
    const std::optional<ModelMark> mark = markOfRole(role);
    if (!mark) {
        return {};
    }
    QPixmap pixmap(side, side);
    pixmap.fill(Qt::transparent);
    QPainter painter(&pixmap);
    drawMark(painter, *mark, QRectF(pixmap.rect()).center(), 0.38 * side);
    return pixmap;
}

class SourceCellDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const Colours& theme = colours();
        const QRect& rect = option.rect;
        const auto state = static_cast<CellLook>(index.data(CellState).toInt());
        const auto role = static_cast<Role>(index.data(ColumnRole).toInt());
        const bool isRead = state != CellLook::LeftOut && state != CellLook::Reason && role != Role::Ignore;

        const std::optional<ModelMark> mark = markOfRole(role);
        const QColor ground = mark ? theme.wash(theme.ink(mark->ink)) : theme.page;
        painter->fillRect(rect, isRead ? ground : theme.panel);
        painter->fillRect(rect.left(), rect.bottom(), rect.width(), 1, theme.rule);

        QRect room = rect.adjusted(space::related, 0, -space::related, 0);
        const auto lead = [&](Icon which, const QColor& colour) {
            const int side = scaled(extent::icon) - 2;
            paintIcon(*painter, which, centredSquare({room.left(), room.top(), side, room.height()}, side), colour);
            room.setLeft(room.left() + side + space::tight + 2);
        };
        if (state == CellLook::Invalid) {
            paintBox(*painter, rect, theme.page, theme.error, 0);
            lead(Icon::Error, theme.error);
        } else if (state == CellLook::Asked) {
            lead(Icon::Question, theme.text);
        } else if (state == CellLook::Reason) {
            lead(Icon::LeftOut, theme.quiet);
        }

        painter->setFont(index.data(Qt::FontRole).value<QFont>());
        painter->setPen(isRead ? theme.text : theme.quiet);
        painter->drawText(room, index.data(Qt::TextAlignmentRole).toInt(),
                          painter->fontMetrics().elidedText(index.data().toString(), Qt::ElideRight, room.width()));
        if (option.state.testFlag(QStyle::State_HasFocus) && state != CellLook::Invalid && showsFocus(*option.widget)) {
            paintFocusRing(*painter, rect, 0);
        }
    }
};

bool holdsNumbers(const SourceReview& review, std::size_t column) {
    const auto isNumber = [&](const ReviewRow& row) {
        return row.kind == ReviewRow::Kind::Read && looksNumeric(row.cells[column].text);
    };
    const Role role = review.columns[column].role;
    return isScore(role) || role == Role::Size || role == Role::Probability ||
           (role == Role::Ignore && std::ranges::any_of(review.rows, isNumber));
}

bool isChoiceAbout(const Choice& choice, const SourceReview& review, std::size_t column) {
    return choice.setting == Setting::ColumnRole &&
           (choice.column == cat("#", column + 1) || choice.column == review.columns[column].name);
}

/// A question about a column marks its header, and one about a line marks the line's first cell.
bool isAskedAbout(const Diagnostic& question, const SourceReview& review, const ReviewRow& row, std::size_t column) {
    const Place& place = question.place;
    if (place.source != review.source) {
        return false;
    }
    const Place& cell = row.cells[column].place;
    if (row.kind == ReviewRow::Kind::Header) {
        const auto namesIt = [&](const Choice& choice) { return isChoiceAbout(choice, review, column); };
        return std::ranges::any_of(question.remedy.choices, namesIt) ||
               (!place.line && place.column && place.column == review.columns[column].place.column);
    }
    return place.line && place.line == cell.line && (place.column ? place.column == cell.column : column == 0);
}

} // namespace

SourceTable::SourceTable() {
    setAccessibleName(tr("Source table"));
    setItemDelegate(new SourceCellDelegate(this));
    setEditTriggers(AnyKeyPressed | DoubleClicked | SelectedClicked | EditKeyPressed | CurrentChanged);
    setSelectionMode(SingleSelection);
    setTabKeyNavigation(false);
    setShowGrid(false);
    setCornerButtonEnabled(false);
    setFrameShape(NoFrame);
    setHorizontalScrollMode(ScrollPerPixel);
    verticalHeader()->setDefaultSectionSize(scaled(extent::resultRow));
    verticalHeader()->setDefaultAlignment(Qt::AlignRight | Qt::AlignVCenter);
    verticalHeader()->setHighlightSections(false);
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    horizontalHeader()->setFixedHeight(scaled(extent::field) + space::close);
    horizontalHeader()->setSectionResizeMode(QHeaderView::Fixed);

    connect(horizontalScrollBar(), &QScrollBar::valueChanged, this, &SourceTable::placeRoles);
    connect(this, &QTableWidget::itemChanged, this, [this](const QTableWidgetItem* item) {
        const ReviewCell& cell = review_.rows.at(item->row()).cells.at(item->column());
        if (const std::string typed = trimmed(item->text()); typed != cell.text) {
            emit cellCorrected(cell.place, cell.text, typed);
        }
    });
}

void SourceTable::showRoles() {
    while (roles_.size() < review_.columns.size()) {
        const auto column = static_cast<int>(roles_.size());
        QComboBox* box = roles_.emplace_back(narrowableBox(roleNames()));
        box->setParent(horizontalHeader()->viewport());
        box->setFont(fontOf(Type::Text));
        box->setIconSize({space::related, space::related});
        box->view()->setMinimumWidth(box->view()->sizeHintForColumn(0) + space::page);
        connect(box, &QComboBox::activated, this,
                [this, column](int index) { emit roleChosen(column, static_cast<Role>(index)); });
    }

    for (std::size_t column = 0; column < roles_.size(); ++column) {
        QComboBox& box = *roles_[column];
        box.setVisible(column < review_.columns.size());
        if (column >= review_.columns.size()) {
            continue;
        }
        const ReviewColumn& shown = review_.columns[column];
        for (const Role role : {Role::Train, Role::Inner, Role::Outer}) {
            box.setItemIcon(static_cast<int>(role), iconOfRole(role));
        }
        // A long reason would make its column far wider than its cells.
        constexpr qsizetype longestReason = 12;
        const QString reason = shown.whyLeftOut ? qs(reasonText(*shown.whyLeftOut)) : QString();
        const QString leftOut = reason.isEmpty() ? tr("Left out") : tr("Left out: %1").arg(reason);
        box.setItemText(0, reason.size() <= longestReason ? leftOut : tr("Left out"));
        box.setToolTip(reason.isEmpty() ? QString() : leftOut);
        box.setCurrentIndex(static_cast<int>(shown.role));
        box.setAccessibleName(tr("Role of %1").arg(qs(shown.name)));
    }
}

int SourceTable::columnOfReasons() const {
    const auto fillsLastColumn = [](const ReviewRow& row) {
        return row.kind == ReviewRow::Kind::LeftOut && !row.cells.back().text.empty();
    };
    const auto columns = static_cast<int>(review_.columns.size());
    return columns == 0 || std::ranges::any_of(review_.rows, fillsLastColumn) ? columns : columns - 1;
}

void SourceTable::showRow(int row, const std::vector<Correction>& corrections, const Diagnostic* asked) {
    const ReviewRow& shown = review_.rows[row];
    const bool isHeader = shown.kind == ReviewRow::Kind::Header;
    const bool isLeftOut = shown.kind == ReviewRow::Kind::LeftOut;
    setVerticalHeaderItem(row, new QTableWidgetItem(shown.line > 0 ? QString::number(shown.line) : QString()));

    for (std::size_t column = 0; column < shown.cells.size(); ++column) {
        const ReviewCell& cell = shown.cells[column];
        const bool isCorrectable = cell.isInvalid || contains(corrections, cell.place, &Correction::place);
        auto* item = new QTableWidgetItem(qs(cell.text));
        item->setFlags(Qt::ItemIsEnabled | Qt::ItemIsSelectable |
                       (isCorrectable ? Qt::ItemIsEditable : Qt::NoItemFlags));
        item->setFont(fontOf(Type::Text, isHeader ? QFont::Medium : QFont::Normal));
        item->setTextAlignment(Qt::AlignVCenter | (holdsNumbers(review_, column) ? Qt::AlignRight : Qt::AlignLeft));
        item->setData(ColumnRole, static_cast<int>(review_.columns[column].role));

        CellLook state = isLeftOut ? CellLook::LeftOut : CellLook::Read;
        if (cell.isInvalid) {
            state = CellLook::Invalid;
            item->setData(Qt::AccessibleDescriptionRole, tr("This is not a number. Type to correct it."));
        } else if (asked != nullptr && isAskedAbout(*asked, review_, shown, column)) {
            state = CellLook::Asked;
            item->setData(Qt::AccessibleDescriptionRole, tr("The question is about this."));
        }
        item->setData(CellState, static_cast<int>(state));
        setItem(row, static_cast<int>(column), item);
    }

    const int last = columnOfReasons();
    if (!isLeftOut && last < std::ssize(shown.cells)) {
        return;
    }
    auto* reason = new QTableWidgetItem(isLeftOut ? qs(capitalised(reasonText(shown.whyLeftOut))) : QString());
    reason->setFlags(Qt::ItemIsEnabled);
    reason->setFont(fontOf(Type::Caption));
    reason->setTextAlignment(Qt::AlignVCenter | Qt::AlignLeft);
    reason->setData(ColumnRole, static_cast<int>(Role::Fold));
    reason->setData(CellState, static_cast<int>(isLeftOut ? CellLook::Reason : CellLook::Read));
    setItem(row, last, reason);

    const auto hasText = [](const ReviewCell& cell) { return !cell.text.empty(); };
    if (isLeftOut && last > 1 && std::ranges::none_of(shown.cells | std::views::drop(1), hasText)) {
        item(row, 0)->setTextAlignment(Qt::AlignVCenter | Qt::AlignLeft);
        setSpan(row, 0, 1, last);
    }
}

void SourceTable::present(const SourceReview& review, const std::vector<Correction>& corrections,
                          const Diagnostic* asked) {
    const QSignalBlocker quiet(this);
    review_ = review;
    badCell_.reset();
    std::optional<std::pair<int, int>> firstBad;
    for (int row = 0; row < std::ssize(review_.rows); ++row) {
        for (int column = 0; column < std::ssize(review_.columns); ++column) {
            ReviewCell& cell = review_.rows[row].cells[column];
            cell.place.source = review_.source;
            if (cell.isInvalid && !firstBad) {
                firstBad = {row, column};
                badCell_ = cell;
            }
        }
    }

    const auto columns = static_cast<int>(review_.columns.size());
    showRoles(); // First, since a new size of the table fits the columns to them.
    clearSpans();
    clearContents();
    setRowCount(static_cast<int>(review_.rows.size()));
    setColumnCount(columns + 1);
    setHorizontalHeaderLabels(QStringList(columns + 1));
    setColumnHidden(columns, columnOfReasons() < columns);
    for (int row = 0; row < rowCount(); ++row) {
        showRow(row, corrections, asked);
    }
    fitColumns();

    if (firstBad) {
        scrollToItem(item(firstBad->first, firstBad->second), PositionAtCenter);
    }
}

void SourceTable::fitColumns() {
    constexpr int widestColumn = 260;
    constexpr int measuredRows = 60;
    const int iconRoom = scaled(extent::icon) + space::tight;
    std::vector<int> widths;
    for (int column = 0; column < columnCount(); ++column) {
        int widest = 0;
        if (column < std::ssize(review_.columns)) {
            widest = fontMetrics().horizontalAdvance(roles_[column]->currentText()) +
                     (isScore(review_.columns[column].role) ? iconRoom : 0) + space::page;
        }
        for (int row = 0; row < std::min(rowCount(), measuredRows); ++row) {
            if (const QTableWidgetItem* cell = item(row, column); cell != nullptr && columnSpan(row, column) == 1) {
                const bool hasIcon = static_cast<CellLook>(cell->data(CellState).toInt()) >= CellLook::Reason;
                widest = std::max(widest, QFontMetrics(cell->font()).horizontalAdvance(cell->text()) +
                                              (hasIcon ? iconRoom : 0));
            }
        }
        widths.push_back(
            isColumnHidden(column) ? 0 : std::min(widest, scaled(widestColumn)) + 2 * space::related + space::tight);
    }

    const int spare = std::max(viewport()->width() - std::accumulate(widths.begin(), widths.end(), 0), 0);
    const int sharing = std::max(static_cast<int>(review_.columns.size()), 1);
    for (int column = 0; column < columnCount(); ++column) {
        setColumnWidth(column, widths[column] + (column < sharing ? spare / sharing : 0));
    }
    placeRoles();
}

void SourceTable::placeRoles() {
    for (int column = 0; column < std::min(std::ssize(review_.columns), std::ssize(roles_)); ++column) {
        roles_[column]->setGeometry(columnViewportPosition(column) + 2, 0, columnWidth(column) - space::tight,
                                    scaled(extent::field));
    }
}

void SourceTable::updateGeometries() {
    QTableWidget::updateGeometries();
    placeRoles();
}

void SourceTable::resizeEvent(QResizeEvent* event) {
    QTableWidget::resizeEvent(event);
    fitColumns();
}

} // namespace ncv::ui
