#include "core/import/import_study.h"
#include "core/report/build_report.h"
#include "core/report/prose/faults.h"
#include "core/report/writers/json_writer.h"
#include "core/stats/analysis.h"
#include "core/table/source.h"

#include <cstdint>
#include <string>
#include <vector>

/// Any bytes, through every format's reader and the role guesser, to a report.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace ncv;
    if (const auto reading = importStudy(std::vector<Source>{{"input", std::string(data, data + size)}})) {
        const Analysis analysis = analyse(reading->study);
        if (!obstacleToReport(reading->study, analysis)) {
            toJson(reading->study, analysis);
            buildReport(reading->study, analysis);
        }
    }
    return 0;
}
