#pragma once

#include <re2/re2.h>

#include <string_view>

namespace ncv::inline import {

/// Where RE2 is built on Abseil's own string_view, the standard one does not convert to it.
inline re2::StringPiece pieceOf(std::string_view text) {
    return {text.data(), text.size()};
}

} // namespace ncv::inline import
