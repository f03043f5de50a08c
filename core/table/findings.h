#pragma once

#include "core/base/diagnostic.h"
#include "core/base/omission.h"
#include "core/base/text.h"

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace ncv::inline table {

// What a reader has to say of a source beside its cells. The audit needs it to account for every number.

/// Where something stood in its source, counted from 1.
struct Origin {
    std::uint32_t line = 0;
    std::uint32_t column = 0;
};

Origin originAt(std::size_t line, std::size_t column);

/// A piece of the source, with its numbers spelled as they are there. It may run over several lines.
struct Excerpt {
    std::string text;
    Origin origin;
};

/// A reader's reason for not reading the numbers of an excerpt. Those of one reason and label are told as one.
struct Dismissal {
    OmissionReason reason = OmissionReason::NotAScore;
    std::string label; ///< What the user would call it: "fit_time", "Epoch".
    Excerpt excerpt;
};

/// A figure that the source gives for a whole series, rather than for one fold.
struct PrintedFigure {
    enum class Kind { Mean, Sd, NonNested };

    Kind kind = Kind::Mean;
    std::string model;  ///< Empty if the source does not say.
    std::string metric; ///< Empty if the source does not say.
    Excerpt number;     ///< Only the number, with its sign and its % if it has them.
};

/// A reader's reason for not reading any number of a run of lines. A long log has too many to list.
struct DismissedLines {
    OmissionReason reason = OmissionReason::Progress;
    std::string label;
    LineRange lines;
};

struct Findings {
    /// Numbers that shaped the cells without being in one, such as the "40/50" of a cell that says 0.8.
    std::vector<Excerpt> used;
    std::vector<Dismissal> dismissals;
    std::vector<DismissedLines> dismissedLines;
    /// Means and SDs are checked against the folds, and a non-nested score goes into the study.
    std::vector<PrintedFigure> figures;
    /// For markup and workbooks: what a person sees outside the cells. In plain text the audit finds that itself.
    std::vector<Excerpt> prose;
    std::vector<Diagnostic> notes;
    std::vector<Diagnostic> questions;

    void dismiss(OmissionReason reason, std::string label, std::string_view text, Origin origin);
    void dismissLine(OmissionReason reason, std::string_view label, std::size_t line);
    void append(const Findings& more);
};

} // namespace ncv::inline table
