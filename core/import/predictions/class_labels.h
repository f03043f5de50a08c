#pragma once

#include "core/base/numbers.h"
#include "core/import/layout/frame.h"
#include "core/import/read_options.h"

#include <cstddef>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace ncv::inline import {

/// "1" for "1.0" too, so that a class has one spelling.
std::string classLabelOf(std::string_view text, DecimalMark mark);

/// By value if all are numbers, and otherwise as text.
void sortClassLabels(std::vector<std::string>& labels);

/// The values of a column, as far as they could be classes.
struct ColumnLabels {
    std::set<std::string> labels; ///< It stops growing just past the limit on classes.
    bool areNumbers = true;
    bool areWhole = true;

    void add(const Frame& frame, std::size_t column, DecimalMark mark);
};

/// The mark that the first numbers of the table show.
DecimalMark markOfTable(const Frame& frame, const ReadOptions& options);

} // namespace ncv::inline import
