#include "core/learn/data/data_file.h"
#include "core/learn/data/data_notes.h"
#include "core/learn/nested_cv.h"
#include "core/learn/recipe.h"
#include "core/study/plan/plan.h"
#include "tests/fuzz/to_report.h"

#include <cstdint>
#include <string>
#include <utility>

namespace {

/// The input's length chooses the options, so that the input itself stays a plain table.
ncv::Plan optionsFor(const ncv::DataFile& file, std::size_t choices) {
    const auto takes = [&choices](std::size_t oneIn) { return std::exchange(choices, choices / oneIn) % oneIn == 0; };
    const ncv::DataColumn& target = file.columns()[ncv::likelyTarget(file)];
    ncv::Plan options{.roles = {.target = target.name, .dropIncompleteRows = takes(2)},
                      .grid = "0.1,1",
                      .outerFolds = 2,
                      .innerFolds = 2,
                      .repeats = 1,
                      .measuresImportance = takes(2)};
    if (takes(3)) {
        const bool classifies = ncv::problemFor(options, target) == ncv::ProblemType::Classification;
        options.models = {{"sparse", classifies ? "logistic_l1" : "lasso"}, {"baseline", "baseline"}};
    }
    if (takes(3)) {
        (takes(2) ? options.roles.group : options.roles.time) = file.columns().front().name;
    }
    if (takes(3)) {
        options.selection = "1,2";
    }
    return options;
}

} // namespace

/// Any bytes as a data table, through a run to its report.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    if (const auto file = ncv::DataFile::open({"input", std::string(data, data + size)})) {
        if (const auto study = ncv::runNestedCv(*file, optionsFor(*file, size), {}, {.threads = 1})) {
            ncv::test::reportAndReopen(*study);
        }
    }
    return 0;
}
