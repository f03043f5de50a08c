#include "core/base/text.h"
#include "core/import/import_study.h"
#include "core/study/study.h"
#include "core/table/source.h"
#include "tests/core/import/changed_number.h"
#include "tests/fuzz/to_report.h"

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <string>
#include <vector>

namespace {

/// Changes one of the numbers. Only plain text is judged, in which each digit is seen and stands on its own line.
void requireChangeIsNoticed(const std::string& bytes, const ncv::Study& study) {
    const auto isPlain = [](char c) {
        return ncv::isAscii(c) && (!ncv::isControl(c) || c == '\n' || c == '\t') && c != '<' && c != '\\';
    };
    const std::vector<std::size_t> positions = ncv::test::digitsToChange(bytes);
    if (positions.empty() || !std::ranges::all_of(bytes, isPlain)) {
        return;
    }
    const std::size_t position = positions[std::hash<std::string>()(bytes) % positions.size()];
    if (!ncv::test::isChangeNoticed(bytes, position, study)) {
        std::fprintf(stderr, "Changing the digit at byte %zu goes unnoticed.\n", position);
        std::abort();
    }
}

} // namespace

/// Any bytes, through every format's reader and the role guesser, to a report.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace ncv;
    const std::string bytes(data, data + size);
    if (const auto reading = importStudy(std::vector<Source>{{"input", bytes}})) {
        test::reportAndReopen(reading->study);
        if (reading->questions.empty()) {
            requireChangeIsNoticed(bytes, reading->study);
        }
    }
    return 0;
}
