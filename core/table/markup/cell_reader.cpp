#include "core/table/markup/cell_reader.h"

#include "core/base/diagnostic.h"
#include "core/base/omission.h"
#include "core/base/text.h"

#include <algorithm>
#include <iterator>
#include <vector>

namespace ncv::inline table {
namespace {

/// Far more than a study has models, metrics and data sets.
constexpr std::size_t mostRememberedNames = 10'000;

bool isFootnote(const Dismissal& dismissal) {
    return dismissal.reason == OmissionReason::Footnote;
}

} // namespace

std::string CellReader::read(const StyledText& cell, Findings& findings, Origin origin, const std::string& sheet) {
    std::vector<Dismissal>& dismissals = findings.dismissals;
    const auto earlier = std::ssize(dismissals);
    std::string text(trim(withoutTypedMarks(cell.resolve(findings, origin, sheet), findings, origin)));
    if (text.empty() || !isLetter(text.front()) || firstMarks_.size() > mostRememberedNames) {
        return text;
    }

    std::string marks;
    for (auto dismissal = dismissals.begin() + earlier; dismissal != dismissals.end(); ++dismissal) {
        if (isFootnote(*dismissal)) {
            marks += trim(dismissal->excerpt.text);
        }
    }
    const std::string& firstMarks = firstMarks_.try_emplace(text, marks).first->second;
    // "Fold 2" is a fold, whatever its mark.
    if (marks == firstMarks || isDigit(text.back())) {
        return text;
    }
    if (marks.empty()) {
        const std::string sentence = cat(inQuotes(text), " appears with and without the mark ", inQuotes(firstMarks),
                                         ", and was read as one name.");
        appendOnce(findings.notes,
                   Diagnostic::note("marked_name", sentence, {"If they differ, give each a name of its own."}),
                   &Diagnostic::code);
        return text;
    }
    dismissals.erase(std::remove_if(dismissals.begin() + earlier, dismissals.end(), isFootnote), dismissals.end());
    return cat(text, "^", marks);
}

} // namespace ncv::inline table
