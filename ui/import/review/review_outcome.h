#pragma once

#include "core/base/diagnostic.h"
#include "core/import/import_study.h"
#include "core/import/read_options.h"
#include "core/import/review/source_review.h"
#include "core/report/charts/chart.h"
#include "core/report/checks/checks.h"
#include "ui/import/table_import.h"

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace ncv::ui {

// What a review shows, worked out off the window's thread.

/// One way to answer a question, with the figures that it would give.
struct Answer {
    Choice choice;
    ReadOptions options;
    std::vector<ChartRow> estimates; ///< The estimates of the first few series.
    std::size_t furtherSeries = 0;
    std::optional<Check> remark; ///< What speaks for or against it, or why it gives no figures.
};

/// A question that stays in view while the user tries its answers.
struct OpenQuestion {
    Diagnostic diagnostic;
    ReadOptions unanswered;
    std::optional<std::size_t> picked;
    std::vector<Answer> answers;
};

struct ReviewOutcome {
    TableImport import;
    std::optional<ImportedStudy> imported; ///< With any bad cells kept and marked.
    std::optional<Diagnostic> badCell;     ///< The first bad cell.
    std::optional<Diagnostic> refusal;     ///< A refusal for any other reason than a bad cell.
    std::optional<OpenQuestion> question;
    SourceReview source;

    /// How many questions with answers to pick from remain, given the answer that is picked.
    std::size_t openQuestions() const;
    /// The diagnostic without the file, which the page names, and without a line that its text does not have.
    Diagnostic asShown(Diagnostic diagnostic) const;
};

bool isBadCell(const Diagnostic& refusal);
/// Whether the study can hold that bad cell, marked. A prediction must be corrected first.
bool canBeKept(const Diagnostic& badCell);

/// Reads by the import's options. The question is `kept` if there is one, and else the first that arises. The source
/// that is shown is the one named, or else the one that the trouble is in.
ReviewOutcome workOutReview(TableImport import, std::optional<OpenQuestion> kept,
                            const std::optional<std::string>& shownSource);

} // namespace ncv::ui
