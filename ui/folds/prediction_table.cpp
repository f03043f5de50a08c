#include "ui/folds/prediction_table.h"

#include "core/base/ranges.h"
#include "core/report/number_format.h"
#include "core/report/predictions/prediction_rows.h"
#include "core/study/edits/edit.h"
#include "core/study/predictions/predictions.h"
#include "core/study/study.h"
#include "ui/common/qt_text.h"
#include "ui/theme/tokens.h"

#include <QAbstractTableModel>
#include <QModelIndex>
#include <QObject>
#include <QRect>
#include <QSize>
#include <QString>
#include <QStyle>
#include <QStyleOptionViewItem>
#include <QStyledItemDelegate>
#include <QVariant>
#include <Qt>

#include <array>
#include <iterator>
#include <string>
#include <variant>
#include <vector>

namespace ncv::ui {
namespace {

class PredictionRows : public QAbstractTableModel {
public:
    using Kind = PredictionColumns::Kind;

    PredictionRows(Document& document, QObject* parent) : QAbstractTableModel(parent), document_(document) {
        connect(&document, &Document::changed, this, [this](const Change& change) {
            if (change.everything || document_.model().predictions.get() != shown_.get()) {
                follow();
            }
        });
        follow();
    }

    int rowCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : rows_; }
    int columnCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(columns_.size());
    }

    QVariant data(const QModelIndex& index, int role) const override {
        constexpr int digits = 4;
        const PredictionColumns::Column& column = columns_.at(index.column());
        if (role != Qt::DisplayRole) {
            return role == Qt::TextAlignmentRole ? alignmentOf(column) : QVariant();
        }
        const PredictionColumns::Value value = PredictionColumns::valueOf(document_.study(), document_.current().model,
                                                                          static_cast<RowIndex>(index.row()), column);
        const double* number = std::get_if<double>(&value);
        if (number == nullptr) {
            return qs(std::get<std::string>(value));
        }
        return qs(column.kind == Kind::Probability ? fixedText(*number, digits) : significantText(*number, digits + 1));
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        if (orientation != Qt::Horizontal || section < 0 || section >= std::ssize(columns_)) {
            return {};
        }
        const PredictionColumns::Column& column = columns_[section];
        if (role != Qt::DisplayRole) {
            return role == Qt::TextAlignmentRole ? alignmentOf(column) : QVariant();
        }
        const std::array titles{PredictionTable::tr("Model"),  PredictionTable::tr("Repeat"),
                                PredictionTable::tr("Fold"),   PredictionTable::tr("Row"),
                                PredictionTable::tr("Group"),  PredictionTable::tr("Subgroup"),
                                PredictionTable::tr("Actual"), PredictionTable::tr("Event"),
                                PredictionTable::tr("Risk"),   PredictionTable::tr("Predicted")};
        const auto kind = static_cast<std::size_t>(column.kind);
        if (kind < titles.size()) {
            return titles.at(kind);
        }
        const QString title = column.kind == Kind::Probability ? PredictionTable::tr("Probability of %1")
                                                               : PredictionTable::tr("Score for %1");
        return title.arg(qs(shown_->rows->classes.at(column.classIndex)));
    }

private:
    static QVariant alignmentOf(const PredictionColumns::Column& column) {
        return (Qt::AlignVCenter | (column.kind < Kind::Truth ? Qt::AlignLeft : Qt::AlignRight)).toInt();
    }

    void follow() {
        const Shared<Predictions>& predictions = document_.model().predictions;
        beginResetModel();
        shown_ = predictions;
        columns_ = PredictionColumns(Study{.models = {Model{.predictions = predictions}}}).columns();
        if (predictions && !contains(columns_, Kind::Predicted, &PredictionColumns::Column::kind)) {
            columns_.push_back({Kind::Predicted});
        }
        rows_ = predictions ? static_cast<int>(predictions->rows->size()) : 0;
        endResetModel();
    }

    Document& document_;
    std::vector<PredictionColumns::Column> columns_;
    int rows_ = 0;
    Shared<Predictions> shown_;
};

} // namespace

PredictionTable::PredictionTable(Document& document) {
    setAccessibleName(tr("Prediction table"));
    setEditTriggers(NoEditTriggers);
    fitColumnsToCells();
    setModel(new PredictionRows(document, this));
}

} // namespace ncv::ui
