#include "core/report/prose/reading_text.h"

#include "core/base/text.h"

#include <set>
#include <string>
#include <string_view>
#include <utility>

namespace ncv {
namespace {

constexpr std::size_t mostListed = 8; // The JSON report and the study file have all.

std::string_view reasonText(OmissionReason reason) {
    switch (reason) {
    case OmissionReason::Remark:
        return "a title or a remark";
    case OmissionReason::Summary:
        return "a summary";
    case OmissionReason::Spread:
        return "a spread";
    case OmissionReason::Duration:
        return "a duration";
    case OmissionReason::NotAScore:
        return "not a score";
    case OmissionReason::Unrecognised:
        return "not recognised";
    case OmissionReason::Unpaired:
        return "a score with no place among the others";
    case OmissionReason::OtherTable:
        return "another table";
    case OmissionReason::UsersChoice:
        return "as chosen";
    }
    return {};
}

/// What several files or tables leave out alike is listed once.
std::string leftOutText(const std::vector<Omission>& leftOut) {
    std::set<std::pair<std::string_view, OmissionReason>> seen;
    std::vector<std::string> items;
    for (const Omission& omission : leftOut) {
        const bool isNew = seen.emplace(omission.text, omission.reason).second;
        if (isNew && items.size() < mostListed) {
            items.push_back(cat(inQuotes(omission.text), " (", reasonText(omission.reason), ")"));
        }
    }
    if (seen.size() > items.size()) {
        items.push_back(cat("and ", withThousands(seen.size() - items.size()), " more"));
    }
    return cat("Left out of the input: ", join(items, "; "), ".");
}

} // namespace

std::vector<Diagnostic> readingNotes(const Reading& reading) {
    std::vector<Diagnostic> notes = reading.notes;
    if (!reading.leftOut.empty()) {
        notes.push_back(Diagnostic::note("left_out", leftOutText(reading.leftOut)));
    }
    return notes;
}

} // namespace ncv
