#include "core/base/json_stream.h"
#include "core/base/text.h"
#include "core/import/import_study.h"
#include "tests/fuzz/to_report.h"

#include <cstdint>
#include <string>
#include <vector>

namespace {

/// A cell for each paragraph, whose output is in turn a print and a result.
std::string notebookOf(const std::string& text) {
    ncv::JsonStream json;
    bool isPrint = false;
    const auto writeOutput = [&](std::string_view output) {
        isPrint = !isPrint;
        json.member("output_type", isPrint ? "stream" : "execute_result");
        if (isPrint) {
            json.member("text", output);
        } else {
            json.key("data").object([&] { json.member("text/plain", std::vector{output}); });
        }
    };
    const std::string paragraphs = ncv::replaceAll(text, "\n\n", "\n\f");
    json.object([&] {
        json.objects("cells", ncv::split(paragraphs, '\f'), [&](std::string_view output) {
            json.member("cell_type", "code");
            json.objects("outputs", std::vector{output}, writeOutput);
        });
        json.member("nbformat", 4);
    });
    return json.take();
}

} // namespace

/// Any bytes as a notebook if they look like one, and otherwise as its outputs.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace ncv;
    const std::string bytes(data, data + size);
    const Source source{"input.ipynb", contains(bytes, "\"cells\"") ? bytes : notebookOf(bytes)};
    if (const auto reading = importStudy(std::vector{source})) {
        test::reportAndReopen(reading->study);
    }
    return 0;
}
