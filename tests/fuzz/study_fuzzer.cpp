#include "core/study/file/study_file.h"
#include "tests/fuzz/to_report.h"

#include <cstdint>
#include <string>

/// Any bytes as a study file.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    if (const auto study = ncv::fromStudyFile(std::string(data, data + size))) {
        ncv::test::reportAndReopen(*study);
    }
    return 0;
}
