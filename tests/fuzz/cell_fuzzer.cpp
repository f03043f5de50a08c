#include "core/base/numbers.h"
#include "core/base/place.h"
#include "core/import/paste.h"
#include "core/stats/folds/hyperparameters.h"
#include "core/study/cell.h"
#include "core/study/metrics/catalogue.h"
#include "core/study/param_set.h"
#include "core/study/study.h"
#include "core/table/encoding.h"

#include <array>
#include <cstdint>
#include <span>
#include <string>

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
    stabilityOf(std::array{Scores{.params = ParamSet(text)}});
    metricKindOf(text);
    return 0;
}
