#include "ui/run/column_model.h"

#include "core/base/ranges.h"
#include "core/base/unicode.h"
#include "core/report/number_format.h"
#include "ui/common/qt_text.h"
#include "ui/theme/icons.h"
#include "ui/theme/tokens.h"

#include <QFont>
#include <QIcon>

#include <algorithm>
#include <array>
#include <cmath>

namespace ncv::ui {
namespace {

QString typeOf(const DataColumn& column) {
    const std::array types{ColumnModel::tr("Number"),     ColumnModel::tr("Category"),  ColumnModel::tr("Date"),
                           ColumnModel::tr("Identifier"), ColumnModel::tr("Free text"), ColumnModel::tr("Empty")};
    return types.at(static_cast<std::size_t>(column.kind));
}

QString firstValuesOf(const DataFile& file, std::size_t column) {
    constexpr std::size_t shownRows = 6;
    constexpr std::size_t longestValue = 24;
    std::vector<std::string> values;
    for (std::size_t row = 0; row < std::min(shownRows, file.table().rows()); ++row) {
        const std::string text = file.textAt(row, column);
        values.push_back(text.empty() ? std::string(absentMark) : shortened(text, longestValue));
    }
    return qs(join(values, " · ")).simplified();
}

std::string tipOf(const DataColumn& column, int part) {
    if (part == ColumnModel::Type) {
        return listInWords(column.levels);
    }
    return part == ColumnModel::Name ? column.name : part == ColumnModel::Missing ? join(column.treatments, " ") : "";
}

Distribution distributionOf(const DataTable& table, std::size_t column) {
    constexpr std::size_t bars = 16;
    constexpr std::size_t mostRows = 5000;
    std::vector<double> values;
    for (std::size_t row = 0; row < table.rows(); row += table.rows() / mostRows + 1) {
        if (!std::isnan(table.at(row, column))) {
            values.push_back(table.at(row, column));
        }
    }
    const DataColumn& own = table.columns[column];
    if (values.empty() || own.kind == ColumnKind::Identifier || own.kind == ColumnKind::FreeText) {
        return {};
    }

    const auto [low, high] = std::ranges::minmax(values);
    const bool isOfCategories = own.distinct <= (own.isNumeric ? 2 : bars);
    Distribution spread{std::vector<double>(isOfCategories ? std::max<std::size_t>(own.distinct, 1) : bars),
                        isOfCategories};
    const auto last = static_cast<double>(spread.parts.size() - 1);
    for (const double value : values) {
        const double place = high > low ? (value - low) / (high - low) : 0;
        ++spread.parts[static_cast<std::size_t>(isOfCategories ? std::round(place * last)
                                                               : std::min(place * bars, last))];
    }
    return spread;
}

} // namespace

QString titleOf(ColumnRole role) {
    const std::array titles{ColumnModel::tr("Predictor"),  ColumnModel::tr("Left out"),
                            ColumnModel::tr("Outcome"),    ColumnModel::tr("Event"),
                            ColumnModel::tr("Group"),      ColumnModel::tr("Order in time"),
                            ColumnModel::tr("Identifier"), ColumnModel::tr("Existing score")};
    return titles.at(static_cast<std::size_t>(role));
}

ColumnModel::ColumnModel(PlanDraft& draft, QObject* parent) : QAbstractTableModel(parent), draft_(draft) {
    connect(&draft, &PlanDraft::changed, this, &ColumnModel::follow);
    follow();
}

void ColumnModel::follow() {
    distributions_.clear();
    if (const int rows = draft_.file() != nullptr ? static_cast<int>(draft_.file()->columns().size()) : 0;
        rows != rows_) {
        beginResetModel();
        rows_ = rows;
        endResetModel();
    } else if (rows_ > 0) {
        emit dataChanged(index(0, 0), index(rows_ - 1, Parts - 1));
    }
}

ColumnRole ColumnModel::roleAt(int row) const {
    return roleOf(draft_.plan(), *draft_.file(), static_cast<std::size_t>(row));
}

bool ColumnModel::isSubgroup(int row) const {
    return contains(draft_.plan().roles.subgroups, columnAt(row).name);
}

const Distribution& ColumnModel::distributionAt(int row) const {
    const auto known = distributions_.find(row);
    return known != distributions_.end()
               ? known->second
               : distributions_[row] = distributionOf(draft_.file()->table(), static_cast<std::size_t>(row));
}

QString ColumnModel::textOf(const QModelIndex& index) const {
    const DataColumn& column = columnAt(index.row());
    switch (index.column()) {
    case Name:
        return qs(column.name).simplified();
    case Role:
        if (isSubgroup(index.row())) {
            return roleAt(index.row()) == ColumnRole::LeftOut ? tr("Subgroup")
                                                              : tr("%1, subgroup").arg(titleOf(roleAt(index.row())));
        }
        return titleOf(roleAt(index.row()));
    case Type:
        return column.kind == ColumnKind::Category ? tr("%1 categories").arg(column.distinct) : typeOf(column);
    case Spread:
        return column.kind != ColumnKind::Identifier ? QString()
               : column.isNumeric || column.distinct + column.missing == draft_.file()->table().rows()
                   ? tr("All different")
                   : tr("Nearly all different");
    case Missing:
        return qs(withThousands(column.missing));
    default:
        return firstValuesOf(*draft_.file(), static_cast<std::size_t>(index.row()));
    }
}

QVariant ColumnModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid() || draft_.file() == nullptr || index.row() >= std::ssize(draft_.file()->columns())) {
        return {};
    }
    if (role == Qt::DisplayRole) {
        return textOf(index);
    }

    const DataColumn& column = columnAt(index.row());
    const auto doubt =
        std::ranges::find(draft_.obstacles(), column.name, [](const Diagnostic& own) { return own.place.name; });
    const bool isInDoubt = doubt != draft_.obstacles().end() && index.column() == Name;
    const auto isUnused = [&] { return roleAt(index.row()) == ColumnRole::LeftOut && !isSubgroup(index.row()); };
    const auto standsOut = [&] {
        return index.column() == Role && (roleAt(index.row()) > ColumnRole::LeftOut || isSubgroup(index.row()));
    };
    switch (role) {
    case Qt::DecorationRole:
        return isInDoubt ? QVariant(iconOf(Icon::Question)) : QVariant();
    case Qt::ToolTipRole:
        return plainTip(isInDoubt ? doubt->sentence : tipOf(column, index.column()));
    case Qt::FontRole:
        return fontOf(ui::Type::Text,
                      (index.column() == Name && !isUnused()) || standsOut() ? QFont::Medium : QFont::Normal);
    case Qt::ForegroundRole: {
        const bool isQuiet = index.column() == FirstValues || index.column() == Spread ||
                             (index.column() == Missing && column.missing == 0) || isUnused();
        return standsOut() ? colours().accent : isQuiet ? colours().quiet : colours().text;
    }
    case Qt::TextAlignmentRole:
        return static_cast<int>((index.column() == Missing ? Qt::AlignRight : Qt::AlignLeft) | Qt::AlignVCenter);
    default:
        return {};
    }
}

QVariant ColumnModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation == Qt::Horizontal && role == Qt::TextAlignmentRole) {
        return static_cast<int>((section == Missing ? Qt::AlignRight : Qt::AlignLeft) | Qt::AlignVCenter);
    }
    const std::array titles{tr("Column"),       tr("Role"),    tr("Type"),
                            tr("Distribution"), tr("Missing"), tr("First values")};
    return orientation == Qt::Horizontal && role == Qt::DisplayRole ? titles.at(static_cast<std::size_t>(section))
                                                                    : QVariant();
}

} // namespace ncv::ui
