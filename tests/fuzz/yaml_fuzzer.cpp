#include "core/import/import_study.h"
#include "tests/fuzz/to_report.h"

#include <cstdint>
#include <string>
#include <vector>

/// Any bytes as YAML, under a key so that most of them reach its parser.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace ncv;
    const Source source{"input.yaml", "run:\n  seed: 1\n" + std::string(data, data + size)};
    if (const auto reading = importStudy(std::vector{source}, {.format = TextFormat::Yaml})) {
        test::reportAndReopen(reading->study);
    }
    return 0;
}
