#include "ui/folds/fold_model.h"

#include "core/base/ranges.h"
#include "core/base/unicode.h"
#include "core/report/prose/faults.h"
#include "core/report/view.h"
#include "core/study/cell.h"
#include "core/study/edits/fold_editing.h"
#include "core/study/predictions/fold_scores.h"
#include "ui/common/qt_text.h"
#include "ui/theme/tokens.h"

#include <QFont>
#include <QItemSelectionRange>

#include <algorithm>
#include <array>
#include <iterator>
#include <set>
#include <vector>

namespace ncv::ui {
namespace {

// In characters.
constexpr std::size_t longestCellText = 500;
constexpr std::size_t longestTip = 2000;

struct ColumnText {
    const char* title;
    const char* tip;
};

/// In the order of Field.
constexpr std::array<ColumnText, 7> columnTexts{{
    {QT_TRANSLATE_NOOP("QObject", "Repeat"),
     QT_TRANSLATE_NOOP("QObject", "Which repetition of the whole cross-validation")},
    {QT_TRANSLATE_NOOP("QObject", "Fold"),
     QT_TRANSLATE_NOOP("QObject", "A number, or a name such as a site's. Models are paired by it")},
    {QT_TRANSLATE_NOOP("QObject", "Size"),
     QT_TRANSLATE_NOOP("QObject", "Optional: the number of held-out rows in this fold")},
    {QT_TRANSLATE_NOOP("QObject", "Training"),
     QT_TRANSLATE_NOOP("QObject", "Optional: the refitted model's score on its own training rows")},
    {QT_TRANSLATE_NOOP("QObject", "Inner best"),
     QT_TRANSLATE_NOOP("QObject", "Optional: the best score of the inner search")},
    {QT_TRANSLATE_NOOP("QObject", "Outer"),
     QT_TRANSLATE_NOOP("QObject", "The score on this fold's held-out rows. Leave it empty if the fold failed")},
    {QT_TRANSLATE_NOOP("QObject", "Hyperparameters"),
     QT_TRANSLATE_NOOP("QObject", "Optional: what the inner search chose, such as C=1, gamma=0.1")},
}};

bool isScore(Field field) {
    return field >= Field::Train && field <= Field::Outer;
}

int alignmentOf(Field field) {
    const bool isNumber = isScore(field) || field == Field::Size;
    return (Qt::AlignVCenter | (isNumber ? Qt::AlignRight : Qt::AlignLeft)).toInt();
}

/// Typed scores show in full; those with a computer's 16 digits are rounded as in the report.
NumberFormat tableFormat(const Document& document) {
    std::vector<double> scores;
    for (const Scores& row : document.series().rows) {
        for (const Cell* cell : {&row.train, &row.inner, &row.outer}) {
            appendIfAny(scores, cell->number());
        }
    }
    const NumberFormat rounded = document.view(Rounding::FromData).format;
    // Nobody types this many decimals.
    const int tooMany = std::max(rounded.decimals + 3, 5);
    const NumberFormat full = withoutPadding({tooMany, rounded.scientific}, scores);
    return full.decimals < tooMany ? full : rounded;
}

template <typename Visit>
void forEachCell(const QItemSelection& selection, Visit visit) {
    for (const QItemSelectionRange& range : selection) {
        for (int row = range.top(); row <= range.bottom(); ++row) {
            for (int column = range.left(); column <= range.right(); ++column) {
                visit(range, row, column);
            }
        }
    }
}

} // namespace

FoldModel::FoldModel(Document& document, QObject* parent) : QAbstractTableModel(parent), document_(document) {
    connect(&document, &Document::changed, this, &FoldModel::follow);
    follow(Change::ofEverything());
}

std::map<std::pair<int, int>, Fault> FoldModel::shownFaults() const {
    const SeriesId shown = document_.current();
    std::map<std::pair<int, int>, Fault> faults;
    for (const Fault& fault : document_.analysis().faults) {
        const StudyCell& cell = fault.cell;
        const bool isShown = cell.model == shown.model && (cell.metric == shown.metric || !isScore(cell.field));
        if (isShown && fault.kind != Fault::Kind::InvalidNonNested) {
            faults[{static_cast<int>(cell.row), columnOf(cell.field)}] = fault;
        }
    }
    return faults;
}

void FoldModel::followRowCount() {
    // Rows come and go at the end, not by a reset, so that the cursor and the scroll position stay.
    const auto rows = static_cast<int>(document_.model().folds.size());
    if (rows > rows_) {
        beginInsertRows({}, rows_, rows - 1);
        rows_ = rows;
        endInsertRows();
    } else if (rows < rows_) {
        beginRemoveRows({}, rows, rows_ - 1);
        rows_ = rows;
        endRemoveRows();
    }
}

void FoldModel::follow(const Change& change) {
    if (!change.touchesFigures()) {
        return;
    }
    const NumberFormat formatBefore = std::exchange(format_, tableFormat(document_));
    const auto faultsBefore = std::exchange(faults_, shownFaults());
    followRowCount();

    // Repainting only the edited rows keeps typing quick.
    const auto count = static_cast<std::size_t>(rows_);
    const bool allChanged = change.everything || format_ != formatBefore || faults_ != faultsBefore;
    const RowRange changed = allChanged ? RowRange{0, count} : change.rows.value_or(RowRange());
    const std::size_t end = std::min(changed.end, count);
    if (changed.first < end) {
        emit dataChanged(index(static_cast<int>(changed.first), 0),
                         index(static_cast<int>(end - 1), columnCount() - 1));
    }
}

int FoldModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(columnTexts.size());
}

bool FoldModel::hasRepeats() const {
    return std::ranges::any_of(document_.model().folds, [](const Fold& fold) { return !fold.repeat.empty(); });
}

std::string FoldModel::fullText(int row, int column) const {
    return textAt(document_.model(), document_.current().metric, row, fieldOf(column));
}

QString FoldModel::shownText(int row, int column) const {
    const Field field = fieldOf(column);
    if (isScore(field)) {
        if (const auto score = cellAt(document_.model(), document_.current().metric, row, field).number()) {
            // Without thousands separators, which a reader who writes decimal commas would misread.
            return qs(format_(*score)).remove(',');
        }
    }
    return qs(shortened(fullText(row, column), longestCellText)).replace('\n', ' ');
}

QString FoldModel::troubleAt(const QModelIndex& index) const {
    if (const Fault* fault = faultAt(index)) {
        return qs(diagnosticOf(document_.study(), *fault).message());
    }
    const Field field = fieldOf(index.column());
    const auto score = isScore(field)
                           ? cellAt(document_.model(), document_.current().metric, index.row(), field).number()
                           : std::nullopt;
    // Only the upper bound, since a loss may be given negated.
    const double highest = document_.metric().kind.bounds.high;
    return score > highest ? tr("This metric cannot be above %1.").arg(qs(exactText(highest))) : QString();
}

QString FoldModel::tipAt(const QModelIndex& index) const {
    if (const QString trouble = troubleAt(index); !trouble.isEmpty()) {
        return plainTip(trouble.toStdString());
    }
    // Scores may be shown rounded, and hyperparameters cut.
    const Field field = fieldOf(index.column());
    const bool mayHideSome = isScore(field) || field == Field::Params;
    return mayHideSome ? plainTip(shortened(fullText(index.row(), index.column()), longestTip)) : QString();
}

const Fault* FoldModel::faultAt(const QModelIndex& index) const {
    const auto found = faults_.find({index.row(), index.column()});
    return found == faults_.end() ? nullptr : &found->second;
}

QVariant FoldModel::data(const QModelIndex& index, int role) const {
    // While rows are being removed, the document no longer has them.
    if (!index.isValid() || index.row() >= std::ssize(document_.model().folds)) {
        return {};
    }
    const Field field = fieldOf(index.column());
    switch (role) {
    case Qt::DisplayRole:
        return shownText(index.row(), index.column());
    case Qt::EditRole:
        return qs(fullText(index.row(), index.column()));
    case Qt::TextAlignmentRole:
        return alignmentOf(field);
    case Qt::ToolTipRole:
        return tipAt(index);
    case Qt::AccessibleDescriptionRole:
        return troubleAt(index).isEmpty() ? QVariant() : troubleAt(index);

    default:
        return {};
    }
}

QVariant FoldModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation == Qt::Vertical || section < 0 || section >= columnCount()) {
        return QAbstractTableModel::headerData(section, orientation, role);
    }
    const Field field = fieldOf(section);
    switch (role) {
    case Qt::DisplayRole:
        return QObject::tr(columnTexts.at(section).title);
    case Qt::ToolTipRole:
        return QObject::tr(columnTexts.at(section).tip);
    case Qt::TextAlignmentRole:
        return alignmentOf(field);
    case Qt::FontRole:
        return field == Field::Outer ? fontOf(Type::Caption, QFont::Bold) : QVariant();
    default:
        return {};
    }
}

Qt::ItemFlags FoldModel::flags(const QModelIndex& index) const {
    const Qt::ItemFlag editing = isEditable(document_.model()) ? Qt::ItemIsEditable : Qt::NoItemFlags;
    return index.isValid() ? Qt::ItemIsSelectable | Qt::ItemIsEnabled | editing : Qt::NoItemFlags;
}

void FoldModel::put(Model& model, int row, int column, const std::string& text, std::optional<DecimalMark> mark) const {
    const Field field = fieldOf(column);
    const std::size_t metric = document_.current().metric;
    if (field == Field::Size) {
        setCell(model, metric, row, field, mark ? sizeCell(text, *mark) : typedSizeCell(text, typingHabit()));
    } else if (isScore(field)) {
        setCell(model, metric, row, field, mark ? scoreCell(text, *mark) : typedScoreCell(text, typingHabit()));
    } else if (!text.empty() || field == Field::Params) {
        setText(model, metric, row, field, text); // A fold keeps its labels when its row is cleared.
    }
}

bool FoldModel::setData(const QModelIndex& index, const QVariant& value, int role) {
    if (!index.isValid() || role != Qt::EditRole) {
        return false;
    }
    const auto type = [&](Model& model) { put(model, index.row(), index.column(), trimmed(value.toString())); };
    document_.edit(tr("Typing"),
                   [&](StudyEditor& editor) { editor.editRow(document_.current().model, index.row(), type); });
    return true;
}

CellBlock FoldModel::cells(const QItemSelection& selection) const {
    std::set<int> columns;
    std::map<int, std::map<int, std::string>> rows;
    const bool withRepeats = hasRepeats();
    forEachCell(selection, [&](auto&, int row, int column) {
        if (withRepeats || fieldOf(column) != Field::Repeat) {
            columns.insert(column);
            rows[row][column] = fullText(row, column);
        }
    });
    CellBlock block;
    for (auto& [row, texts] : rows) {
        auto& line = block.emplace_back();
        for (const int column : columns) {
            line.push_back(std::move(texts[column]));
        }
    }
    return block;
}

void FoldModel::paste(const QModelIndex& at, const CellBlock& block) {
    const auto mark = markOf(block);
    document_.editRows(tr("Paste"), [&](Model& model) {
        growTo(model, at.row() + block.size());
        for (int row = 0; row < std::ssize(block); ++row) {
            for (int column = 0; column < std::ssize(block[row]) && at.column() + column < columnCount(); ++column) {
                put(model, at.row() + row, at.column() + column, block[row][column], mark);
            }
        }
    });
}

void FoldModel::fill(const QItemSelection& selection, const std::string& text, const QString& undoText) {
    const bool withRepeats = hasRepeats();
    document_.editRows(undoText, [&](Model& model) {
        forEachCell(selection, [&](auto&, int row, int column) {
            if (withRepeats || fieldOf(column) != Field::Repeat) {
                put(model, row, column, text);
            }
        });
    });
}

void FoldModel::fillDown(const QItemSelection& selection) {
    document_.editRows(tr("Fill down"), [&](Model& model) {
        forEachCell(selection, [&](const QItemSelectionRange& range, int row, int column) {
            const int source = range.height() > 1 ? range.top() : std::max(range.top() - 1, 0);
            if (fieldOf(column) != Field::Fold && row != source) {
                put(model, row, column, fullText(source, column));
            }
        });
    });
}

void FoldModel::insertFolds(int at, int count) {
    document_.editRows(tr("Add rows"), [&](Model& model) { ncv::insertRows(model, at, count); });
}

void FoldModel::removeFolds(const QItemSelection& selection) {
    std::vector<std::size_t> rows;
    forEachCell(selection, [&](const QItemSelectionRange& range, int row, int column) {
        if (column == range.left()) {
            rows.push_back(row);
        }
    });
    document_.editRows(tr("Remove rows"), [&](Model& model) { ncv::removeRows(model, rows); });
}

} // namespace ncv::ui
