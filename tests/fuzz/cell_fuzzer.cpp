#include "core/read/formats/decoding.h"
#include "core/read/paste.h"
#include "core/stats/hyperparameters.h"
#include "core/study/metric_catalogue.h"

#include <array>
#include <cstdint>

/// Any text, as it might be typed or pasted into a cell or a field.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace ncv;
    const std::string text = asUtf8(std::string(data, data + size));
    constexpr std::array fields{Field::Fold, Field::Size, Field::Train, Field::Inner, Field::Outer, Field::Params};
    cellsToPaste(text, std::span(fields).subspan(size % fields.size()));
    if (typedScoreCell(text, DecimalMark::Point).isInvalid()) {
        whyNotScore(text);
    }
    typedSizeCell(text, DecimalMark::Comma);
    stabilityOf(std::array{Scores{.params = text}});
    traitsOf(text);
    return 0;
}
