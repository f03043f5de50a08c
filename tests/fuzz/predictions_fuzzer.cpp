#include "core/base/text.h"
#include "core/import/import_study.h"
#include "core/table/source.h"
#include "tests/fuzz/to_report.h"

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace {

/// A header, and for each column a letter for the kind of its cells.
struct PredictionShape {
    std::string_view header;
    std::string_view kinds;
};

constexpr auto predictionShapes = std::to_array<PredictionShape>({
    {"fold,y_true,probability", "fbp"},
    {"y_true,y_pred", "cc"},
    {"fold,row,y_true,y_pred", "frvv"},
    {"model,fold,row,group,y_true,probability", "mfrfbp"},
    {"repeat,fold,y_true,decision", "ffbv"},
    {"fold,y_true,y_pred,prob_a,prob_b,prob_c", "fccppp"},
    {"fold,y_true,prob_svm,prob_forest", "fbpp"},
    {"dataset,model,fold,y_true,y_pred", "cmfvv"},
});

std::string cellOfKind(char kind, int byte) {
    constexpr auto oddCells = std::to_array<std::string_view>({"", "NA", "0", "1", "-1", "1e99", "1e-300", "a", "50%"});
    if (static_cast<std::size_t>(byte) < oddCells.size()) {
        return std::string(oddCells.at(byte));
    }
    switch (kind) {
    case 'b':
        return ncv::cat(byte % 2);
    case 'c':
        return {static_cast<char>('a' + byte % 3)};
    case 'f':
        return ncv::cat(1 + byte % 3);
    case 'm':
        return byte % 2 == 0 ? "svm" : "forest";
    case 'p':
        return ncv::cat("0.", byte % 100);
    case 'r':
        return ncv::cat(byte);
    default:
        return ncv::cat(byte - 128, ".5");
    }
}

} // namespace

/// Tables of predictions, a cell for each byte. Few mutations of text would get past the reader to the statistics.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const PredictionShape& shape = predictionShapes.at(size == 0 ? 0 : data[0] % predictionShapes.size());
    const std::size_t width = shape.kinds.size();
    std::string table(shape.header);
    for (std::size_t first = 1; first + width <= size; first += width) {
        for (std::size_t column = 0; column < width; ++column) {
            table += ncv::cat(column == 0 ? "\n" : ",", cellOfKind(shape.kinds[column], data[first + column]));
        }
    }
    if (const auto reading = ncv::importStudy(std::vector<ncv::Source>{{"input", table}})) {
        ncv::test::reportAndReopen(reading->study);
    }
    return 0;
}
