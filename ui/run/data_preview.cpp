#include "ui/run/data_preview.h"

#include "core/report/number_format.h"
#include "ui/common/look.h"
#include "ui/common/qt_text.h"

#include <QHeaderView>

namespace ncv::ui {
namespace {

constexpr int shownRows = 5;
constexpr int kindColumn = 1;
constexpr int firstValueColumn = 3;

QString missingText(const DataColumn& column) {
    return column.unusableShare == 0 ? QString()
                                     : qs(column.unusableShare == 1 ? "100%" : percentText(column.unusableShare));
}

QString kindOf(const DataColumn& column) {
    if (column.holdsDates || column.looksLikeIdentifier) {
        return column.holdsDates ? "date" : "identifier";
    }
    return column.isNumeric ? "number" : "categories";
}

} // namespace

DataPreview::DataPreview(QWidget* parent) : QTreeWidget(parent) {
    setAccessibleName("Columns to use");
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setAlternatingRowColors(true);
    QStringList labels{"Predict from", "Kind", "Missing"};
    for (int row = 1; row <= shownRows; ++row) {
        labels << QString("Row %1").arg(row);
    }
    setHeaderLabels(labels);
    headerItem()->setToolTip(2, "Missing or stray values, among the first rows");
    connect(this, &QTreeWidget::itemChanged, this, [this](const QTreeWidgetItem* item, int column) {
        if (column == 0) {
            ticked_[indexFromItem(item).row()] = item->checkState(0) == Qt::Checked;
        }
    });
}

void DataPreview::setFile(const DataFile& file, bool keepsTicks) {
    clear();
    columns_ = file.columns();
    ticked_.resize(keepsTicks ? columns_.size() : 0);
    QList<QTreeWidgetItem*> items;
    for (const DataColumn& column : columns_) {
        items << new QTreeWidgetItem({qs(column.name), kindOf(column), missingText(column)});
        items.back()->setCheckState(0, Qt::Unchecked); // So that the column's width allows for it.
        if (!keepsTicks) {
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

void DataPreview::setRoles(int target, std::optional<int> group) {
    const QSignalBlocker quiet(this);
    for (int index = 0; index < topLevelItemCount(); ++index) {
        QTreeWidgetItem& item = *topLevelItem(index);
        const QString role = index == target ? "target" : "group";
        const bool hasRole = index == target || index == group;
        item.setText(kindColumn, hasRole ? role : kindOf(columns_[index]));
        item.setFlags(item.flags().setFlag(Qt::ItemIsUserCheckable, !hasRole));
        item.setCheckState(0, ticked_[index] && !hasRole ? Qt::Checked : Qt::Unchecked);
        for (const int column : {0, kindColumn}) {
            item.setFont(column, scaled(font(), 1, hasRole ? QFont::Bold : QFont::Normal));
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
