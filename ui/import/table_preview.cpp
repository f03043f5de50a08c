#include "ui/import/table_preview.h"

#include "core/base/unicode.h"
#include "core/import/layout/frame.h"
#include "core/table/findings.h"
#include "ui/common/look.h"
#include "ui/common/qt_text.h"

#include <QColor>
#include <QComboBox>
#include <QHeaderView>
#include <QObject>
#include <QPalette>
#include <QStringList>
#include <QTableWidgetItem>
#include <Qt>

#include <algorithm>

namespace ncv::ui {
namespace {

constexpr std::size_t previewRows = 50;
constexpr std::size_t previewColumns = 250;

// In characters.
constexpr std::size_t longestHeader = 60;
constexpr std::size_t longestCell = 40;

/// In the order of Role.
QStringList roleNames() {
    return {QObject::tr("Ignore"),          QObject::tr("Model"),      QObject::tr("Metric"),
            QObject::tr("Repeat"),          QObject::tr("Fold"),       QObject::tr("Size"),
            QObject::tr("Training"),        QObject::tr("Inner best"), QObject::tr("Outer"),
            QObject::tr("Hyperparameters"), QObject::tr("Data set"),   QObject::tr("Train or test")};
}

/// A place with only a line, or only a column, takes in all its cells.
bool liesAt(const Frame& frame, std::size_t row, std::size_t column, const Place& place) {
    if (!place.line && !place.column) {
        return false;
    }
    const Origin origin = frame.grid->origin(frame.rows[row], frame.columns[column]);
    return place.line.value_or(origin.line) == origin.line && place.column.value_or(origin.column) == origin.column;
}

/// The top of the table, unless the marked cell lies further down.
std::size_t firstShownRow(const Frame& frame, const Place& marked) {
    for (std::size_t row = 0; marked.line && row < frame.rows.size(); ++row) {
        for (std::size_t column = 0; column < frame.names.size(); ++column) {
            if (liesAt(frame, row, column, marked)) {
                return row < previewRows ? 0 : row - previewRows / 2;
            }
        }
    }
    return 0;
}

} // namespace

TablePreview::TablePreview(QWidget* parent) : QTableWidget(parent) {
    setAccessibleName(tr("Preview"));
    setEditTriggers(NoEditTriggers);
    setSelectionMode(NoSelection);
    setTabKeyNavigation(false);
    verticalHeader()->hide();
}

void TablePreview::showRole(int column, const std::string& label, Role role) {
    auto* chooser = qobject_cast<QComboBox*>(cellWidget(0, column));
    if (!chooser) {
        chooser = new QComboBox;
        chooser->addItems(roleNames());
        chooser->setMaxVisibleItems(chooser->count());
        connect(chooser, &QComboBox::activated, this,
                [this, column](int index) { emit roleChosen(column, static_cast<Role>(index)); });
        setCellWidget(0, column, chooser);
    }
    chooser->setCurrentIndex(static_cast<int>(role));
    chooser->setAccessibleName(tr("Role of %1").arg(qs(label)));
    setHorizontalHeaderItem(column, new QTableWidgetItem(qs(shortened(label, longestHeader))));
}

void TablePreview::setTable(const Interpretation& table, const Place& marked) {
    const Frame& frame = table.frame;
    const std::size_t firstRow = firstShownRow(frame, marked);
    const auto rows = static_cast<int>(std::min(frame.rows.size() - firstRow, previewRows));
    const auto columns = static_cast<int>(std::min(frame.names.size(), previewColumns));
    setRowCount(rows + 1);
    setColumnCount(columns);

    const QColor highlight = blend(errorColour(palette()), palette().color(QPalette::Base), 0.18F);
    const QTableWidgetItem* firstMarked = nullptr;
    for (int column = 0; column < columns; ++column) {
        const Role role = table.mapping.columns[column].role;
        showRole(column, frame.label(column), role);
        for (int row = 0; row < rows; ++row) {
            auto* cell = new QTableWidgetItem(qs(shortened(frame.text(firstRow + row, column), longestCell)));
            cell->setFlags(role == Role::Ignore ? Qt::NoItemFlags : Qt::ItemIsEnabled);
            setItem(row + 1, column, cell);
            if (liesAt(frame, firstRow + row, column, marked)) {
                cell->setBackground(highlight);
                cell->setFlags(Qt::ItemIsEnabled); // Greyed text would be hard to read on it.
                cell->setData(Qt::AccessibleDescriptionRole, tr("The message is about this cell."));
                firstMarked = firstMarked ? firstMarked : cell;
            }
        }
    }
    resizeColumnsToContents();
    if (firstMarked) {
        scrollToItem(firstMarked);
    }
}

} // namespace ncv::ui
