#include "core/read/formats.h"

#include "core/read/decoding.h"
#include "core/read/delimited.h"

namespace ncv {

std::vector<Grid> readGrids(std::string bytes) {
    const std::string text = withoutDecoration(decodeText(std::move(bytes)));
    return {readDelimited(text, detectDialect(text))};
}

} // namespace ncv
