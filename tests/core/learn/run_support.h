#pragma once

#include "core/base/diagnostic.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/learn/data/data_file.h"
#include "core/learn/nested_cv.h"
#include "core/learn/run_options.h"
#include "core/learn/splits/row_set.h"
#include "core/study/study.h"

#include <algorithm>
#include <iterator>
#include <random>
#include <string>
#include <utility>
#include <vector>

namespace ncv::test {

/// Uniform between -1 and 1, and the same with every standard library.
inline double drawFrom(std::mt19937& random) {
    return static_cast<double>(random() % 2001) / 1000 - 1;
}

/// The target y follows x0, and the other columns are noise.
inline std::string dataTable(int rows, int columns, bool classes) {
    std::mt19937 random(5);
    std::string text = "y";
    for (int column = 0; column < columns; ++column) {
        text += cat(",x", column);
    }
    for (int row = 0; row < rows; ++row) {
        const double signal = drawFrom(random);
        const double y = signal + 0.5 * drawFrom(random);
        text += cat("\n", classes ? cat(y > 0 ? "yes" : "no") : exactText(y), ",", exactText(signal));
        for (int column = 1; column < columns; ++column) {
            text += cat(",", exactText(drawFrom(random)));
        }
    }
    return text;
}

/// With y as the target.
inline Result<Study> run(std::string table, RunOptions options, const RunControl& control = {}) {
    options.encoding.target = "y";
    const auto file = DataFile::open({"data.csv", std::move(table)});
    return file ? runNestedCv(*file, options, control) : file.error();
}

inline std::string refusal(std::string table, RunOptions options = {}) {
    const auto study = run(std::move(table), std::move(options));
    return study ? "(not refused)" : study.error().message();
}

inline std::vector<std::string> noteCodesOf(const Study& study) {
    std::vector<std::string> codes;
    std::ranges::transform(study.run->notes, std::back_inserter(codes), &Diagnostic::code);
    return codes;
}

} // namespace ncv::test
