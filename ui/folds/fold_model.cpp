#include "ui/folds/fold_model.h"

#include "core/report/prose/problems.h"
#include "core/study/edits/fold_editing.h"
#include "ui/common/look.h"
#include "ui/common/qt_text.h"

#include <QGuiApplication>

#include <array>
#include <set>

namespace ncv::ui {
namespace {

struct ColumnText {
    const char* title;
    const char* tip;
};

constexpr std::array<ColumnText, 7> columnTexts{{
    {"Repeat", "Which repetition of the whole cross-validation"},
    {"Fold", "A number, or a name such as a site's. Models are paired by it"},
    {"Size", "Optional: the number of held-out rows in this fold"},
    {"Training", "Optional: the refitted model's score on its own training rows"},
    {"Inner best", "Optional: the best score of the inner search"},
    {"Outer", "The score on this fold's held-out rows. Leave it empty if the fold failed"},
    {"Hyperparameters", "Optional: what the inner search chose, such as C=1, gamma=0.1"},
}};

bool isScore(Field field) {
    return field >= Field::Train && field <= Field::Outer;
}

/// Typed scores show in full; those with a computer's 16 digits are rounded as in the report.
NumberFormat tableFormat(const Document& document) {
    std::vector<double> scores;
    for (const Scores& row : document.series().rows) {
        for (const Cell* cell : {&row.train, &row.inner, &row.outer}) {
            if (cell->number()) {
                scores.push_back(*cell->number());
            }
        }
    }
    const NumberFormat rounded = document.view().format;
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
    follow();
}

void FoldModel::follow() {
    const NumberFormat formatBefore = std::exchange(format_, tableFormat(document_));
    const auto problemsBefore = std::exchange(problems_, {});
    for (const Problem& problem : document_.analysis().problems) {
        const bool here = problem.series.model == document_.current().model &&
                          (problem.series.metric == document_.current().metric || !isScore(problem.field));
        if (here && problem.kind != Problem::Kind::InvalidNonNested) {
            problems_[{static_cast<int>(problem.row), columnOf(problem.field)}] = problem;
        }
    }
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
    const bool allChanged =
        format_ != formatBefore || problems_ != problemsBefore || shownFolds_.size() != document_.model().folds.size();
    shownFolds_.resize(rows_);
    shownScores_.resize(rows_);
    std::optional<int> first;
    int last = 0;
    for (int row = 0; row < rows_; ++row) {
        if (allChanged || shownFolds_[row] != document_.model().folds[row] ||
            shownScores_[row] != document_.series().rows[row]) {
            shownFolds_[row] = document_.model().folds[row];
            shownScores_[row] = document_.series().rows[row];
            first = first.value_or(row);
            last = row;
        }
    }
    if (first) {
        emit dataChanged(index(*first, 0), index(last, columnCount() - 1));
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
    const auto score = isScore(fieldOf(column))
                           ? cellAt(document_.model(), document_.current().metric, row, fieldOf(column)).number()
                           : std::nullopt;
    // Without thousands separators, which a reader who writes decimal commas would misread.
    return score ? qs(format_(*score)).remove(',') : qs(shortened(fullText(row, column), 500)).replace('\n', ' ');
}

const Problem* FoldModel::problemAt(const QModelIndex& index) const {
    const auto found = problems_.find({index.row(), index.column()});
    return found == problems_.end() ? nullptr : &found->second;
}

QVariant FoldModel::data(const QModelIndex& index, int role) const {
    // While rows are being removed, the document no longer has them.
    if (!index.isValid() || index.row() >= std::ssize(document_.model().folds)) {
        return {};
    }
    const Field field = fieldOf(index.column());
    const Problem* problem = problemAt(index);
    switch (role) {
    case Qt::DisplayRole:
        return shownText(index.row(), index.column());
    case Qt::EditRole:
        return qs(fullText(index.row(), index.column()));
    case Qt::TextAlignmentRole:
        return (Qt::AlignVCenter | (isScore(field) || field == Field::Size ? Qt::AlignRight : Qt::AlignLeft)).toInt();
    case Qt::ToolTipRole:
        return plainTip(problem ? problemText(document_.study(), *problem)
                                : shortened(field >= Field::Train ? fullText(index.row(), index.column()) : "", 2000));
    case Qt::AccessibleDescriptionRole:
        return problem ? qs(problemText(document_.study(), *problem)) : QVariant();
    case Qt::ForegroundRole:
        return problem ? errorColour(QGuiApplication::palette()) : QVariant();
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
        return QString(" %1 ").arg(columnTexts.at(section).title); // Headers have no padding of their own.
    case Qt::ToolTipRole:
        return columnTexts.at(section).tip;
    case Qt::TextAlignmentRole:
        return (Qt::AlignVCenter | (isScore(field) || field == Field::Size ? Qt::AlignRight : Qt::AlignLeft)).toInt();
    case Qt::FontRole:
        return field == Field::Outer ? scaled(QGuiApplication::font(), 1, QFont::Bold) : QVariant();
    default:
        return {};
    }
}

Qt::ItemFlags FoldModel::flags(const QModelIndex& index) const {
    return index.isValid() ? Qt::ItemIsSelectable | Qt::ItemIsEditable | Qt::ItemIsEnabled : Qt::NoItemFlags;
}

void FoldModel::put(Model& model, int row, int column, const std::string& text, std::optional<DecimalMark> mark) const {
    const Field field = fieldOf(column);
    const std::size_t metric = document_.current().metric;
    if (field == Field::Size) {
        setCell(model, metric, row, field, mark ? sizeCell(text, *mark) : typedSizeCell(text, typingHabit()));
    } else if (isScore(field)) {
        setCell(model, metric, row, field, mark ? scoreCell(text, *mark) : typedScoreCell(text, typingHabit()));
    } else if (!text.empty() || (field == Field::Params)) {
        setText(model, metric, row, field, text); // A fold keeps its labels when its row is cleared.
    }
}

bool FoldModel::setData(const QModelIndex& index, const QVariant& value, int role) {
    if (!index.isValid() || role != Qt::EditRole) {
        return false;
    }
    document_.editModel("Typing",
                        [&](Model& model) { put(model, index.row(), index.column(), trimmed(value.toString())); });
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
    document_.editModel("Paste", [&](Model& model) {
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
    document_.editModel(undoText, [&](Model& model) {
        forEachCell(selection, [&](auto&, int row, int column) {
            if (withRepeats || fieldOf(column) != Field::Repeat) {
                put(model, row, column, text);
            }
        });
    });
}

void FoldModel::fillDown(const QItemSelection& selection) {
    document_.editModel("Fill down", [&](Model& model) {
        forEachCell(selection, [&](const QItemSelectionRange& range, int row, int column) {
            const int source = range.height() > 1 ? range.top() : std::max(range.top() - 1, 0);
            if (fieldOf(column) != Field::Fold && row != source) {
                put(model, row, column, fullText(source, column));
            }
        });
    });
}

void FoldModel::insertFolds(int at, int count) {
    document_.editModel("Add rows", [&](Model& model) { ncv::insertRows(model, at, count); });
}

void FoldModel::removeFolds(const QItemSelection& selection) {
    std::vector<std::size_t> rows;
    forEachCell(selection, [&](const QItemSelectionRange& range, int row, int column) {
        if (column == range.left()) {
            rows.push_back(row);
        }
    });
    document_.editModel("Remove rows", [&](Model& model) { ncv::removeRows(model, rows); });
}

} // namespace ncv::ui
