#include "ui/run/data_preview.h"

#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/learn/data/column_uses.h"
#include "core/learn/data/data_column.h"
#include "core/learn/data/data_file.h"
#include "core/report/number_format.h"
#include "core/study/run_record.h"
#include "ui/common/qt_text.h"
#include "ui/theme/tokens.h"

#include <QFont>
#include <QHeaderView>
#include <QList>
#include <QSignalBlocker>
#include <QString>
#include <QTreeWidget>
#include <QTreeWidgetItem>
#include <QWidget>

#include <algorithm>
#include <cstddef>
#include <map>
#include <string>
#include <utility>
#include <vector>

namespace ncv::ui {
namespace {

constexpr std::size_t shownRows = 5;
constexpr int roleColumn = 1;
constexpr int missingColumn = 3;

QString missingText(const DataColumn& column) {
    QString missing = column.missing > 0 ? qs(withThousands(column.missing)) : QString();
    if (column.strays.empty()) {
        return missing;
    }
    const QString strays = DataPreview::tr("%1 as text").arg(qs(withThousands(column.strays.size())));
    return missing.isEmpty() ? strays : missing + ", " + strays;
}

QString typeOf(const DataColumn& column) {
    switch (column.kind) {
    case ColumnKind::Number:
        return DataPreview::tr("Number");
    case ColumnKind::Category:
        return countText(column.distinct, DataPreview::tr("%1 category"), DataPreview::tr("%1 categories"));
    case ColumnKind::Date:
        return DataPreview::tr("Date");
    case ColumnKind::Identifier:
        return DataPreview::tr("Identifier");
    case ColumnKind::FreeText:
        return DataPreview::tr("Free text");
    case ColumnKind::Empty:
        break;
    }
    return DataPreview::tr("Empty");
}

} // namespace

DataPreview::DataPreview(QWidget* parent) : QTreeWidget(parent) {
    setAccessibleName(tr("Columns to use"));
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    header()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    setHeaderLabels({tr("Column"), tr("Role"), tr("Type"), tr("Missing"), tr("First values")});
    headerItem()->setToolTip(missingColumn, tr("Empty cells, and text in a column of numbers"));

    connect(this, &QTreeWidget::itemChanged, this, [this](const QTreeWidgetItem* item, int column) {
        if (column == 0) {
            columns_[indexFromItem(item).row()].isTicked = item->checkState(0) == Qt::Checked;
            showRoles();
            emit changed();
        }
    });
}

void DataPreview::setFile(const DataFile& file, Ticks ticks) {
    constexpr std::size_t longestValue = 24;
    clear();
    columns_.resize(file.columns().size());
    QList<QTreeWidgetItem*> items;
    for (std::size_t index = 0; index < columns_.size(); ++index) {
        const DataColumn& column = file.columns()[index];
        const bool isUnsuitable = whyUnsuitable(column, file.table().rows()).has_value();
        const bool likelyPredicts = !isUnsuitable && column.kind != ColumnKind::Date;
        columns_[index] = {column.name, isUnsuitable, ticks == Ticks::Keep ? columns_[index].isTicked : likelyPredicts};

        std::vector<std::string> values;
        for (std::size_t row = 0; row < std::min(shownRows, file.table().rows()); ++row) {
            const std::string text = file.textAt(row, index);
            values.push_back(text.empty() ? std::string(absentMark) : shortened(text, longestValue));
        }
        items << new QTreeWidgetItem({qs(shortenedInMiddle(column.name, 2 * longestValue)), tr("Predictor"),
                                      typeOf(column), missingText(column), qs(join(values, " · ")).simplified()});
        items.back()->setCheckState(0, Qt::Unchecked); // So that the column's width allows for it.
    }
    addTopLevelItems(items);
    for (int column = 0; column + 1 < columnCount(); ++column) {
        setColumnWidth(column, std::max(sizeHintForColumn(column), header()->sectionSizeHint(column)) + space::page);
    }
}

void DataPreview::setPredicting(const std::string& column, bool predicts) {
    if (const auto found = std::ranges::find(columns_, column, &ColumnState::name); found != columns_.end()) {
        found->isTicked = predicts;
    }
    showRoles();
}

void DataPreview::takeChoicesOf(const RunRecord& run) {
    for (ColumnState& column : columns_) {
        column.isTicked = std::ranges::count(run.ignored, column.name) == 0 &&
                          (!column.isUnsuitable || std::ranges::count(run.kept, column.name) > 0);
    }
}

void DataPreview::setRoles(std::map<int, QString> roles) {
    roles_ = std::move(roles);
    showRoles();
}

void DataPreview::showRoles() {
    const QSignalBlocker quiet(this);
    for (int index = 0; index < topLevelItemCount(); ++index) {
        QTreeWidgetItem& item = *topLevelItem(index);
        const bool hasRole = roles_.contains(index);
        const bool predicts = columns_[index].isTicked && !hasRole;
        const QString plainRole = predicts ? tr("Predictor") : tr("Left out");
        item.setText(roleColumn, hasRole ? roles_.at(index) : plainRole);
        item.setFlags(item.flags().setFlag(Qt::ItemIsUserCheckable, !hasRole));
        item.setCheckState(0, predicts ? Qt::Checked : Qt::Unchecked);
        for (const int column : {0, roleColumn}) {
            item.setFont(column, fontOf(Type::Text, hasRole ? QFont::Bold : QFont::Normal));
        }
    }
}

void DataPreview::addTo(EncodingOptions& options) const {
    for (int index = 0; index < std::ssize(columns_); ++index) {
        const ColumnState& column = columns_[index];
        // A run leaves out the unsuitable columns and keeps the others, so only the exceptions are named.
        if (!roles_.contains(index) && column.isTicked == column.isUnsuitable) {
            (column.isTicked ? options.kept : options.ignored).push_back(column.name);
        }
    }
}

} // namespace ncv::ui
