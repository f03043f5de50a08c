#include "core/base/diagnostic.h"

#include "core/base/codes.h"
#include "core/base/text.h"

#include <utility>

namespace ncv {

Diagnostic Diagnostic::pastLimit(std::string_view start, std::size_t limit, std::string_view things,
                                 std::string advice) {
    return refusal(codes::pastLimit,
                   cat(start, " more than ", withThousands(limit), " ", things, ", which is the limit."),
                   {std::move(advice)});
}

Diagnostic Diagnostic::note(NoteKind kind, std::string sentence, Remedy remedy, Place place) {
    return {std::move(kind.code), Severity::Note,   std::move(sentence),
            std::move(remedy),    std::move(place), std::move(kind.title)};
}

Diagnostic Diagnostic::question(std::string code, std::string sentence, Remedy remedy, Place place) {
    return {std::move(code), Severity::Question, std::move(sentence), std::move(remedy), std::move(place)};
}

Diagnostic Diagnostic::refusal(std::string code, std::string sentence, Remedy remedy, Place place) {
    return {std::move(code), Severity::Refusal, std::move(sentence), std::move(remedy), std::move(place)};
}

Diagnostic Diagnostic::inSource(const std::string& source) const {
    Diagnostic placed = *this;
    if (placed.place.source.empty()) {
        placed.place.source = source;
    }
    return placed;
}

Diagnostic outOfMemory() {
    return Diagnostic::refusal("out_of_memory", "There is not enough memory for this input.",
                               {"Use fewer rows or columns."});
}

std::string Diagnostic::message() const {
    std::string text;
    if (!place.source.empty()) {
        text += cat(place.source, ": ");
    }
    if (!place.sheet.empty()) {
        text += cat("Sheet ", inQuotes(place.sheet), ". ");
    }
    if (const std::string position = positionText(place); !position.empty()) {
        text += cat(capitalised(position), ": ");
    }
    text += sentence;
    if (!remedy.advice.empty()) {
        text += cat(" ", remedy.advice);
    }
    return text;
}

} // namespace ncv
