#pragma once

#include "core/base/numbers.h"
#include "core/base/place.h"
#include "core/import/paste.h"
#include "core/report/number_format.h"
#include "core/stats/folds/model_analysis.h"
#include "core/study/edits/edit.h"
#include "core/study/study.h"
#include "ui/document/document.h"

#include <QAbstractTableModel>
#include <QItemSelection>
#include <QModelIndex>
#include <QObject>
#include <QString>
#include <QVariant>
#include <Qt>

#include <map>
#include <optional>
#include <string>
#include <utility>

namespace ncv::ui {

/// The current model's folds as a table. It changes nothing itself: each gesture becomes one edit of the document.
class FoldModel : public QAbstractTableModel {
    Q_OBJECT

public:
    explicit FoldModel(Document& document, QObject* parent = nullptr);

    int rowCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : rows_; }
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

    static Field fieldOf(int column) { return static_cast<Field>(column); }
    static int columnOf(Field field) { return static_cast<int>(field); }
    bool hasRepeats() const;

    /// The selection's cells at full precision, without the rows and columns that it skips.
    CellBlock cells(const QItemSelection& selection) const;
    /// Puts the block's first cell at `at`, adding rows as needed.
    void paste(const QModelIndex& at, const CellBlock& block);
    void fill(const QItemSelection& selection, const std::string& text, const QString& undoText);
    /// Copies the top row of each range downwards; a single row takes the one above it.
    void fillDown(const QItemSelection& selection);
    void insertFolds(int at, int count);
    void removeFolds(const QItemSelection& selection);

private:
    void follow(const Change& change);
    void followRowCount();
    /// Those of the study's faults that lie in the table, by row and column.
    std::map<std::pair<int, int>, Fault> shownFaults() const;
    QString tipAt(const QModelIndex& index) const;
    void put(Model& model, int row, int column, const std::string& text, std::optional<DecimalMark> mark = {}) const;
    std::string fullText(int row, int column) const;
    QString shownText(int row, int column) const;
    const Fault* faultAt(const QModelIndex& index) const;
    /// Why the cell is marked. Empty if it is not.
    QString troubleAt(const QModelIndex& index) const;

    Document& document_;
    int rows_ = 0;
    NumberFormat format_;
    std::map<std::pair<int, int>, Fault> faults_;
};

} // namespace ncv::ui
