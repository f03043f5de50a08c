#include "core/report/prose/reading_text.h"

#include "core/base/place.h"
#include "core/base/text.h"
#include "core/base/unicode.h"

#include <set>

namespace ncv::inline report {
namespace {

constexpr std::size_t mostListed = 8; // The JSON report and the study file have all.

/// "\"fit_time\"", "row 7" or "3 numbers in lines 2 to 9".
std::string subjectOf(const Omission& omission) {
    constexpr std::size_t longestName = 40;
    if (!omission.text.empty()) {
        return inQuotes(shortened(omission.text, longestName));
    }
    const std::string_view line = omission.place.sheet.empty() ? "line" : "row";
    if (!omission.lines) {
        return positionText(omission.place);
    }
    const std::string numbers = counted(omission.numbers, "number");
    if (omission.lines->first == omission.lines->last) {
        return cat(numbers, " in ", line, " ", omission.lines->first);
    }
    return cat(numbers, " in ", line, "s ", omission.lines->first, " to ", omission.lines->last);
}

/// What several files or tables leave out alike is listed once. Stray whole numbers would only be noise.
std::vector<std::string> leftOutItems(const Reading& reading) {
    std::set<std::string> seen;
    std::vector<std::string> items;
    for (const Omission& omission : reading.leftOut) {
        if (omission.reason == OmissionReason::Incidental) {
            continue;
        }
        const bool needsFile = reading.sources.size() > 1 && omission.text.empty();
        const std::string item = cat(subjectOf(omission), needsFile ? cat(" of ", omission.place.source) : "", " (",
                                     reasonText(omission.reason), ")");
        if (seen.insert(item).second && items.size() < mostListed) {
            items.push_back(item);
        }
    }
    if (seen.size() > items.size()) {
        items.push_back(cat("and ", withThousands(seen.size() - items.size()), " more"));
    }
    return items;
}

} // namespace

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
    case OmissionReason::Progress:
        return "progress of training";
    case OmissionReason::Setting:
        return "a setting";
    case OmissionReason::Repetition:
        return "read elsewhere";
    case OmissionReason::PerClass:
        return "for single classes";
    case OmissionReason::Hidden:
        return "hidden";
    case OmissionReason::Footnote:
        return "a footnote mark";
    case OmissionReason::Empty:
        return "no values";
    case OmissionReason::Training:
        return "a training score of no fold";
    case OmissionReason::UnlikeScores:
    case OmissionReason::Incidental:
        return "unlike the scores";
    }
    return {};
}

std::string amountRead(const Reading& reading) {
    if (reading.predictions == 0) {
        return counted(reading.scores, "score");
    }
    const std::string predictions = counted(reading.predictions, "prediction");
    return reading.scores == 0 ? predictions : cat(counted(reading.scores, "score"), " and ", predictions);
}

std::vector<Diagnostic> readingNotes(const Reading& reading) {
    std::vector<Diagnostic> notes = reading.notes;
    if (const std::vector<std::string> items = leftOutItems(reading); !items.empty()) {
        notes.push_back(
            Diagnostic::note("left_out", cat("Read ", amountRead(reading), ". Left out: ", join(items, "; "), ".")));
    }
    return notes;
}

} // namespace ncv::inline report
