#include "ui/import/case_tables.h"

#include "core/base/limits.h"
#include "core/import/names/vocabulary.h"
#include "core/learn/data/data_file.h"
#include "core/table/source.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include <QFileInfo>

namespace ncv::ui {
namespace {

bool namesScores(const std::vector<DataColumn>& columns) {
    std::size_t metrics = 0;
    for (const DataColumn& column : columns) {
        const auto name = understand(column.name);
        if (name.topic == Topic::Fold || name.topic == Topic::Repeat || name.topic == Topic::DataSet) {
            return true;
        }
        metrics += name.metric.empty() ? 0U : 1U;
    }
    return 5 * metrics >= columns.size();
}

bool differInScale(const DataTable& table) {
    constexpr double widestRatio = 10;
    std::vector<double> scales;
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
        double largest = 0;
        for (std::size_t row = 0; table.columns[column].isNumeric && row < table.rows(); ++row) {
            largest = std::fmax(largest, std::abs(table.at(row, column)));
        }
        if (largest > 0) {
            scales.push_back(largest);
        }
    }
    // The largest may be a row's number.
    std::ranges::sort(scales);
    return scales.size() > 2 && scales[scales.size() - 2] > widestRatio * scales.front();
}

} // namespace

bool looksLikeCases(const QString& path) {
    constexpr std::size_t fewestRows = 50;
    constexpr std::size_t fewestColumns = 4;
    constexpr std::size_t mostClasses = 10;
    if (!QFileInfo(path).isFile()) {
        return false; // A pipe cannot be read again.
    }
    Result<Source> source = loadFile(path.toStdString(), limits::dataBytes);
    const Result<DataFile> file = source ? DataFile::open(std::move(*source)) : source.error();
    if (!file || file->table().rows() < fewestRows || file->columns().size() < fewestColumns ||
        namesScores(file->columns())) {
        return false;
    }
    // A log that is cut at its spaces has lines of many lengths.
    const auto isMostlyEmpty = [&](const DataColumn& column) { return 2 * column.missing > file->table().rows(); };
    if (4 * std::ranges::count_if(file->columns(), isMostlyEmpty) > std::ssize(file->columns()) ||
        path.endsWith(".log")) {
        return false;
    }
    const auto holdsClasses = [](const DataColumn& column) {
        return column.distinct > 1 && column.distinct <= mostClasses;
    };
    return std::ranges::any_of(file->columns(), holdsClasses) || differInScale(file->table());
}

} // namespace ncv::ui
