#pragma once

#include "core/base/diagnostic.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/learn/data/data_file.h"
#include "core/learn/nested_cv.h"
#include "core/learn/splits/row_set.h"
#include "core/study/plan/plan.h"
#include "core/study/study.h"

#include <algorithm>
#include <filesystem>
#include <functional>
#include <iterator>
#include <random>
#include <sstream>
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

/// The table with one more column, whose cell in each row `cellAt` gives.
inline std::string withColumn(const std::string& table, const std::string& name,
                              const std::function<std::string(int)>& cellAt) {
    std::istringstream lines(table);
    std::string text;
    int row = -1;
    for (std::string line; std::getline(lines, line); ++row) {
        text += cat(line, ",", row < 0 ? name : cellAt(row), "\n");
    }
    return text;
}

/// A model of each learner, under its name.
inline std::vector<PlannedModel> modelsOf(const std::vector<std::string>& learners) {
    std::vector<PlannedModel> models;
    std::ranges::transform(learners, std::back_inserter(models),
                           [](const std::string& name) { return PlannedModel{name, name}; });
    return models;
}

/// With y as the target, and one repeat unless the plan has more.
inline Result<Study> run(std::string table, Plan plan, const RunControl& control = {}, const RunSetting& setting = {}) {
    plan.table.path = std::filesystem::absolute("data.csv");
    plan.roles.target = "y";
    plan.repeats = plan.repeats.value_or(1);
    const auto file = DataFile::open({"data.csv", std::move(table)});
    return file ? runNestedCv(*file, plan, control, setting) : file.error();
}

inline std::string refusal(std::string table, Plan plan = {}) {
    const auto study = run(std::move(table), std::move(plan));
    return study ? "(not refused)" : study.error().message();
}

/// The code of the question or the refusal that stops the run. Empty if none does.
inline std::string obstacleCode(std::string table, Plan plan = {}) {
    const auto study = run(std::move(table), std::move(plan));
    return study ? "" : study.error().code;
}

/// Those of the run, and then those of its models.
inline std::vector<std::string> noteCodesOf(const Study& study) {
    std::vector<std::string> codes;
    std::ranges::transform(study.run->notes, std::back_inserter(codes), &Diagnostic::code);
    for (const Model& model : study.models) {
        std::ranges::transform(model.fitting->notes, std::back_inserter(codes), &Diagnostic::code);
    }
    return codes;
}

} // namespace ncv::test
