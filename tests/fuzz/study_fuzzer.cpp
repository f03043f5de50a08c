#include "core/learn/data/data_file.h"
#include "core/learn/nested_cv.h"
#include "core/report/build_report.h"
#include "core/report/prose/faults.h"
#include "core/report/writers/markup_writers.h"
#include "core/stats/analysis.h"
#include "core/study/file/study_file.h"

#include <cstdint>
#include <string>

/// Any bytes as a study file, and as a data table.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace ncv;
    const std::string bytes(data, data + size);
    auto study = fromStudyFile(bytes);
    if (const auto file = DataFile::open({"input", bytes}); file && !study) {
        study = runNestedCv(*file, {.encoding = {.target = file->columns().back().name, .dropIncompleteRows = true},
                                    .grid = "1",
                                    .outerFolds = 2,
                                    .innerFolds = 2,
                                    .threads = 1});
    }
    if (study) {
        const Analysis analysis = analyse(*study);
        if (!obstacleToReport(*study, analysis)) {
            toLatex(buildReport(*study, analysis));
        }
    }
    return 0;
}
