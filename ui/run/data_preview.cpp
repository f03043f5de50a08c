#include "ui/run/data_preview.h"

#include "core/base/unicode.h"
#include "core/report/number_format.h"
#include "ui/common/qt_text.h"
#include "ui/theme/tokens.h"

#include <QFont>
#include <QHeaderView>
#include <QList>
#include <QObject>
#include <QSignalBlocker>
#include <QString>
#include <QStringList>
#include <QTreeWidgetItem>
#include <Qt>

#include <algorithm>
#include <iterator>

namespace ncv::ui {
namespace {

constexpr int shownRows = 5;
constexpr int kindColumn = 1;
constexpr int missingColumn = 2;
constexpr int firstValueColumn = 3;

QString missingText(const DataColumn& column) {
    if (column.unusableShare == 0) {
        return {};
    }
    return column.unusableShare == 1 ? "100%" : qs(percentText(column.unusableShare));
}

QString kindOf(const DataColumn& column) {
    if (column.holdsDates) {
        return QObject::tr("date");
    }
    if (column.looksLikeIdentifier) {
        return QObject::tr("identifier");
    }
    return column.isNumeric ? QObject::tr("number") : QObject::tr("categories");
}

} // namespace

DataPreview::DataPreview(QWidget* parent) : QTreeWidget(parent) {
    setAccessibleName(tr("Columns to use"));
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    header()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);

    QStringList labels{tr("Predict from"), tr("Kind"), tr("Missing")};
    for (int row = 1; row <= shownRows; ++row) {
        labels << tr("Row %1").arg(row);
    }
    setHeaderLabels(labels);
    headerItem()->setToolTip(missingColumn, tr("Missing or stray values, among the first rows"));
    connect(this, &QTreeWidget::itemChanged, this, [this](const QTreeWidgetItem* item, int column) {
        if (column == 0) {
            ticked_[indexFromItem(item).row()] = item->checkState(0) == Qt::Checked;
        }
    });
}

void DataPreview::setFile(const DataFile& file, Ticks ticks) {
    clear();
    columns_ = file.columns();
    if (ticks == Ticks::Guess) {
        ticked_.clear();
    }
    QList<QTreeWidgetItem*> items;
    for (const DataColumn& column : columns_) {
        items << new QTreeWidgetItem({qs(column.name), kindOf(column), missingText(column)});
        items.back()->setCheckState(0, Qt::Unchecked); // So that the column's width allows for it.
        if (ticks == Ticks::Guess) {
            ticked_.push_back(!column.looksLikeIdentifier && !column.holdsDates);
        }
    }
    DataFile::Rows rows(file);
    for (int row = 0; row < shownRows && rows.next(); ++row) {
        for (int column = 0; column < std::min<qsizetype>(items.size(), std::ssize(rows.cells())); ++column) {
            items[column]->setText(firstValueColumn + row, qs(shortened(rows.cells()[column], 24)));
        }
    }
    addTopLevelItems(items);
    for (int column = 0; column < columnCount(); ++column) {
        setColumnWidth(column, std::max(sizeHintForColumn(column), header()->sectionSizeHint(column)) + 24);
    }
}

void DataPreview::leaveOut(const std::string& column) {
    const auto found = std::ranges::find(columns_, column, &DataColumn::name);
    if (found != columns_.end()) {
        topLevelItem(static_cast<int>(found - columns_.begin()))->setCheckState(0, Qt::Unchecked);
    }
}

void DataPreview::leaveOutOnly(const std::vector<std::string>& columns) {
    for (std::size_t index = 0; index < columns_.size(); ++index) {
        ticked_[index] = std::ranges::count(columns, columns_[index].name) == 0;
    }
}

void DataPreview::setRoles(int target, std::optional<int> group) {
    const QSignalBlocker quiet(this);
    for (int index = 0; index < topLevelItemCount(); ++index) {
        QTreeWidgetItem& item = *topLevelItem(index);
        const QString role = index == target ? tr("target") : tr("group");
        const bool hasRole = index == target || index == group;
        item.setText(kindColumn, hasRole ? role : kindOf(columns_[index]));
        item.setFlags(item.flags().setFlag(Qt::ItemIsUserCheckable, !hasRole));
        item.setCheckState(0, ticked_[index] && !hasRole ? Qt::Checked : Qt::Unchecked);
        for (const int column : {0, kindColumn}) {
            item.setFont(column, fontOf(Type::Text, hasRole ? QFont::Bold : QFont::Normal));
        }
    }
}

std::vector<std::string> DataPreview::leftOut() const {
    std::vector<std::string> names;
    for (int index = 0; index < topLevelItemCount(); ++index) {
        if (topLevelItem(index)->flags().testFlag(Qt::ItemIsUserCheckable) && !ticked_[index]) {
            names.push_back(columns_[index].name);
        }
    }
    return names;
}

} // namespace ncv::ui
