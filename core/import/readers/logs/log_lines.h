#pragma once

#include "core/base/numbers.h"
#include "core/import/names/vocabulary.h"
#include "core/import/readers/logs/line_template.h"
#include "core/table/findings.h"

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

// A log's lines in their order, each with what the lines above it have set.

namespace ncv::inline import {

struct ValueLine {
    const LineTemplate* shape = nullptr;
    std::string_view text; ///< A list that wraps takes in the lines below.
    std::uint32_t number = 0;

    std::string_view dataSet;
    std::string_view repeat;
    std::string_view fold;
    std::uint32_t visit = 0;    ///< Rises whenever the fold changes.
    std::uint32_t training = 0; ///< Rises whenever the epochs start over.
    std::uint32_t epoch = 0;    ///< Counted from 1 within its training. 0 before the first.
    std::optional<Part> part;   ///< Under a heading such as "Test:".

    bool namesFold = false;
    bool isBestRound = false;
    bool isStep = false; ///< Of a batch or an inner fold.
    bool isProgress = false;
};

struct LogHeading {
    std::uint32_t line = 0;
    NameSlot::Rank rank = NameSlot::Rank::Plain;
    std::string text;
};

struct LogLines {
    DecimalMark mark = DecimalMark::Point;
    std::vector<ValueLine> lines;
    std::vector<LogHeading> headings;
    std::vector<ValueLine> visits;            ///< Where each visit starts, and with which fold.
    std::set<std::uint32_t> crashes;          ///< The lines that tell of one.
    std::vector<std::string> unreachedFolds;  ///< Those after the last, if "Fold 3/5" says that there are more.
    std::string unsureFoldWord;               ///< "iteration", if the folds were told by no better word.
    std::optional<std::uint32_t> firstSearch; ///< The first line with a search's candidate.
    Findings findings;                        ///< The lines of tools, and the loggers' prefixes.
};

/// Whether the numbers count up from 0 or 1, once or several times.
bool countsFolds(const std::vector<std::int64_t>& counts);

/// The result points into `text` and `templates`.
LogLines logLinesOf(std::string_view text, TemplateCache& templates);

} // namespace ncv::inline import
