#include "ui/data_sets/means_grid.h"

#include "core/base/ranges.h"
#include "core/base/unicode.h"
#include "core/report/number_format.h"
#include "core/stats/analysis.h"
#include "core/stats/folds/model_analysis.h"
#include "core/study/cell.h"
#include "core/study/data_sets.h"
#include "core/study/edits/data_set_editing.h"
#include "core/study/edits/edit.h"
#include "core/study/predictions/fold_scores.h"
#include "core/study/study.h"
#include "ui/common/qt_text.h"

#include <QAbstractItemModel>
#include <QAbstractItemView>
#include <QAbstractTableModel>
#include <QAction>
#include <QClipboard>
#include <QGuiApplication>
#include <QItemSelectionModel>
#include <QKeySequence>
#include <QObject>
#include <QString>
#include <QToolTip>
#include <QVariant>

#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace ncv::ui {

/// Column 0 has the data sets' names.
class MeansGrid::Cells : public QAbstractTableModel {
public:
    Cells(Document& document, QObject* parent) : QAbstractTableModel(parent), document_(document) {
        connect(&document, &Document::changed, this, [this](const Change& change) {
            if (change.touchesFigures()) {
                follow();
            }
        });
        follow();
    }

    int rowCount(const QModelIndex& parent = {}) const override {
        return parent.isValid() ? 0 : static_cast<int>(models_.size());
    }
    int columnCount(const QModelIndex& parent = {}) const override {
        return parent.isValid() ? 0 : static_cast<int>(names_.size()) + 1;
    }

    std::optional<std::size_t> modelAt(const QModelIndex& index) const {
        return index.column() > 0 ? models_.at(index.row()).at(index.column() - 1) : std::nullopt;
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        if (orientation != Qt::Horizontal || section < 0 || section >= columnCount()) {
            return {};
        }
        if (role != Qt::DisplayRole) {
            return role == Qt::TextAlignmentRole ? alignmentOf(section) : QVariant();
        }
        return section == 0 ? MeansGrid::tr("Data set") : qs(shortenedInMiddle(names_[section - 1], longestName));
    }

    QVariant data(const QModelIndex& index, int role) const override {
        if (role == Qt::TextAlignmentRole) {
            return alignmentOf(index.column());
        }
        const Cell* score = singleScoreAt(index);
        if (role == Qt::ToolTipRole && score != nullptr && score->isInvalid()) {
            return plainTip(whyNotScore(score->text()).message());
        }
        if (role != Qt::DisplayRole && role != Qt::EditRole) {
            return {};
        }
        if (index.column() == 0) {
            return qs(shortenedInMiddle(dataSetName(document_.study(), index.row()), longestName));
        }
        constexpr std::size_t longestExactText = 8;
        if (score != nullptr &&
            (role == Qt::EditRole || score->isInvalid() || score->text().size() <= longestExactText)) {
            return qs(score->text());
        }
        return meanAt(index);
    }

    Qt::ItemFlags flags(const QModelIndex& index) const override {
        const bool isGap = index.column() > 0 && !modelAt(index) && hasOnlyMeans_;
        return QAbstractTableModel::flags(index) |
               (isGap || singleScoreAt(index) != nullptr ? Qt::ItemIsEditable : Qt::NoItemFlags);
    }

    bool setData(const QModelIndex& index, const QVariant& value, int /*role*/) override {
        const Cell score = typedScoreCell(trimmed(value.toString()), typingHabit());
        const std::size_t metric = document_.current().metric;
        const auto put = [&](Model& model) { model.series[metric].rows.front().outer = score; };
        if (const auto model = modelAt(index)) {
            document_.edit(MeansGrid::tr("Score"), [&](StudyEditor& editor) { editor.editRow(*model, 0, put); });
        } else if (!score.isEmpty()) {
            const std::string name = names_[index.column() - 1];
            document_.restructure(
                MeansGrid::tr("Score"), [&](Study& study) { put(study.models[addModelTo(study, index.row(), name)]); },
                document_.current());
        }
        return true;
    }

private:
    static constexpr std::size_t longestName = 28;

    static QVariant alignmentOf(int column) {
        return (Qt::AlignVCenter | (column == 0 ? Qt::AlignLeft : Qt::AlignRight)).toInt();
    }

    /// Null unless the model has just one score there, and that is the user's own.
    const Cell* singleScoreAt(const QModelIndex& index) const {
        const auto found = modelAt(index);
        const Model* model = found ? &document_.study().models[*found] : nullptr;
        if (model == nullptr || model->folds.size() != 1 || !isEditable(*model)) {
            return nullptr;
        }
        return &model->series[document_.current().metric].rows.front().outer;
    }

    QString meanAt(const QModelIndex& index) const {
        const auto model = modelAt(index);
        if (!model) {
            return qs(absentMark);
        }
        const MetricAnalysis& metric = document_.analysis().of(document_.study(), {*model, document_.current().metric});
        const ModelAnalysis* result = metric.find(*model);
        constexpr int digits = 4;
        return result != nullptr && result->summary.mean ? qs(significantText(*result->summary.mean, digits))
                                                         : qs(absentMark);
    }

    void follow() {
        const Study& study = document_.study();
        const std::vector<std::string> names = distinctModelNames(study);
        std::vector<std::vector<std::optional<std::size_t>>> models(
            study.dataSets.size(), std::vector<std::optional<std::size_t>>(names.size()));
        for (std::size_t model = 0; model < study.models.size(); ++model) {
            models[study.models[model].dataSet][*indexOf(names, study.models[model].name)] = model;
        }
        hasOnlyMeans_ = hasOnlyMeans(study);

        // A reset would lose the cursor's place.
        const bool keepsShape = names == names_ && models.size() == models_.size();
        if (!keepsShape) {
            beginResetModel();
        }
        names_ = names;
        models_ = std::move(models);
        if (keepsShape) {
            emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
        } else {
            endResetModel();
        }
    }

    Document& document_;
    std::vector<std::string> names_;
    std::vector<std::vector<std::optional<std::size_t>>> models_; ///< By data set, then by name.
    bool hasOnlyMeans_ = false;
};

MeansGrid::MeansGrid(Document& document) : document_(document), cells_(new Cells(document, this)) {
    setAccessibleName(tr("Means by data set"));
    fitColumnsToCells();
    setSelectionMode(SingleSelection);
    setModel(cells_);

    connect(this, &QAbstractItemView::activated, this, &MeansGrid::open);
    // The Study menu renames and removes the model under the cursor.
    connect(selectionModel(), &QItemSelectionModel::currentChanged, this, [this](const QModelIndex& index) {
        if (const auto model = cells_->modelAt(index); model && document_.showsAllDataSets()) {
            document_.pointAt(*model);
        }
    });
    addAction({}, QKeySequence::Paste, this, &MeansGrid::paste)->setShortcutContext(Qt::WidgetShortcut);
    // A data set that was just added waits for its scores.
    connect(cells_, &QAbstractItemModel::modelReset, this, [this, rows = cells_->rowCount()]() mutable {
        if (std::exchange(rows, cells_->rowCount()) + 1 == cells_->rowCount()) {
            setCurrentIndex(cells_->index(rows - 1, 1));
        }
    });
    const auto clear = [this] {
        if (cells_->flags(currentIndex()).testFlag(Qt::ItemIsEditable)) {
            cells_->setData(currentIndex(), QString(), Qt::EditRole);
        }
    };
    addAction({}, QKeySequence::Delete, this, clear)->setShortcutContext(Qt::WidgetShortcut);
}

/// One number goes to the cursor. Anything else is read as a table.
void MeansGrid::paste() {
    const QString text = QGuiApplication::clipboard()->text();
    if (typedScoreCell(trimmed(text), typingHabit()).number() &&
        cells_->flags(currentIndex()).testFlag(Qt::ItemIsEditable)) {
        cells_->setData(currentIndex(), text, Qt::EditRole);
    } else {
        emit tablePasted();
    }
}

void MeansGrid::keyboardSearch(const QString& typed) {
    if (currentIndex().column() <= 0) {
        QTableView::keyboardSearch(typed);
        return;
    }
    QToolTip::showText(viewport()->mapToGlobal(visualRect(currentIndex()).bottomLeft()),
                       tr("This mean is calculated from its folds. Press Enter to see them."), this);
}

void MeansGrid::open(const QModelIndex& index) {
    if (cells_->flags(index).testFlag(Qt::ItemIsEditable)) {
        edit(index);
    } else {
        document_.showDataSet(index.row());
    }
}

} // namespace ncv::ui
