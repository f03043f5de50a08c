#include "core/base/result.h"
#include "core/import/import_study.h"
#include "core/import/pointing/pointing.h"
#include "core/table/encoding.h"
#include "tests/fuzz/to_report.h"

#include <cstdint>
#include <functional>
#include <random>
#include <string>
#include <vector>

/// Any text, read by the patterns that three clicks give. If its first line has a brace, that is a typed pattern.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace ncv;
    const auto study = attempt([&] {
        std::string text = decodeText({data, data + size}).text + "\n";
        ReadOptions options;
        if (const std::size_t end = text.find('\n'); text.find('{') < end) {
            options.patterns = {text.substr(0, end)};
            text.erase(0, end);
        }
        std::minstd_rand random(std::hash<std::string>()(text));
        for (int click = 0; click < 3; ++click) {
            if (const PointedValue value = valueAt(text, random() % text.size(), options.patterns);
                value.range.length > 0) {
                options.patterns = withPointed(text, value, options.patterns);
            }
        }
        return orRefuse(importStudy(std::vector<Source>{{"input", text}}, options)).study;
    });
    if (study) {
        test::reportAndReopen(*study);
    }
    return 0;
}
