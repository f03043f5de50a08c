#include "ui/run/data_preview.h"

#include "ui/common/qt_text.h"

#include <QHeaderView>

namespace ncv::ui {
namespace {

constexpr int shownRows = 6;

QString kindOf(const DataColumn& column) {
    if (column.looksLikeIdentifier) {
        return "identifier";
    }
    return column.isNumeric ? "number" : "categories";
}

} // namespace

DataPreview::DataPreview(QWidget* parent) : QTreeWidget(parent) {
    setAccessibleName("Columns to use");
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setAlternatingRowColors(true);
    QStringList labels{"Predict from", "Kind"};
    for (int row = 1; row <= shownRows; ++row) {
        labels << QString("Row %1").arg(row);
    }
    setHeaderLabels(labels);
}

void DataPreview::setFile(const DataFile& file) {
    clear();
    columns_ = file.columns();
    QList<QTreeWidgetItem*> items;
    for (const DataColumn& column : columns_) {
        items << new QTreeWidgetItem({qs(column.name), kindOf(column)});
        items.back()->setCheckState(0, column.looksLikeIdentifier ? Qt::Unchecked : Qt::Checked);
    }
    DataFile::Rows rows(file);
    for (int row = 0; row < shownRows && rows.next(); ++row) {
        for (int column = 0; column < std::min<qsizetype>(items.size(), std::ssize(rows.cells())); ++column) {
            items[column]->setText(2 + row, qs(shortened(rows.cells()[column], 24)));
        }
    }
    addTopLevelItems(items);
    for (int column = 0; column < columnCount(); ++column) {
        setColumnWidth(column, std::max(sizeHintForColumn(column), header()->sectionSizeHint(column)) + 24);
    }
}

void DataPreview::setRoles(int target, std::optional<int> group) {
    for (int index = 0; index < topLevelItemCount(); ++index) {
        const QString role = index == target ? "target" : "group";
        const bool hasRole = index == target || index == group;
        topLevelItem(index)->setText(1, hasRole ? role : kindOf(columns_[index]));
        topLevelItem(index)->setDisabled(hasRole);
    }
}

std::vector<std::string> DataPreview::leftOut() const {
    std::vector<std::string> names;
    for (int index = 0; index < topLevelItemCount(); ++index) {
        if (!topLevelItem(index)->isDisabled() && topLevelItem(index)->checkState(0) == Qt::Unchecked) {
            names.push_back(columns_[index].name);
        }
    }
    return names;
}

} // namespace ncv::ui
