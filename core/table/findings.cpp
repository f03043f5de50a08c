#include "core/table/findings.h"

#include "core/base/ranges.h"

#include <utility>

namespace ncv::inline table {
namespace {} // namespace

Origin originAt(std::size_t line, std::size_t column) {
    return {static_cast<std::uint32_t>(line), static_cast<std::uint32_t>(column)};
}

void Findings::dismiss(OmissionReason reason, std::string label, std::string_view text, Origin origin) {
    dismissals.push_back({reason, std::move(label), {std::string(text), origin}});
}

void Findings::dismissLine(OmissionReason reason, std::string_view label, std::size_t line) {
    if (dismissedLines.empty() || dismissedLines.back().reason != reason || dismissedLines.back().label != label ||
        dismissedLines.back().lines.last + 1 != line) {
        dismissedLines.push_back({reason, std::string(label), {line, line}});
    }
    dismissedLines.back().lines.last = line;
}

void Findings::append(const Findings& more) {
    ncv::append(dismissedLines, more.dismissedLines);
    ncv::append(used, more.used);
    ncv::append(dismissals, more.dismissals);
    ncv::append(figures, more.figures);
    ncv::append(prose, more.prose);
    ncv::append(notes, more.notes);
    ncv::append(questions, more.questions);
}

} // namespace ncv::inline table
