#include "core/base/cancellation.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/import/names/vocabulary.h"
#include "core/import/readers/logs/log_line.h"
#include "core/import/readers/logs/log_table.h"
#include "core/import/readers/readers.h"
#include "core/table/grid.h"
#include "core/table/lines.h"

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ncv {
namespace {

/// A line of two or more column names and no numbers: the numbers below it are a table.
bool isHeaderLine(std::string_view line) {
    if (line.find_first_of("=:") != std::string_view::npos) {
        return false;
    }
    std::size_t known = 0;
    std::size_t all = 0;
    std::string spaced(line);
    std::ranges::replace_if(spaced, [](char c) { return contains(",;\t|\"", c); }, ' ');
    for (const std::string_view word : split(spaced, ' ')) {
        if (looksNumeric(word)) {
            return false;
        }
        all += word.empty() ? 0U : 1U;
        known += understand(word).topic > Topic::Index && !word.empty() ? 1U : 0U;
    }
    const bool hasColumns = contains(line, "  ") || line.find_first_of(",;\t") != std::string_view::npos;
    return known >= 2 && 2 * known > all && hasColumns;
}

/// Whether a fold's label closes its block: what stands before the first label is then missing after the last.
bool labelsCloseBlocks(const std::vector<LogLine>& lines) {
    const auto first = std::ranges::find_if(lines, foldIn);
    const auto last = std::find_if(lines.rbegin(), lines.rend(), foldIn).base();
    const auto count = [](auto begin, auto end, const std::string& label) {
        return std::count_if(begin, end, [&](const LogLine& line) {
            return !line.sumsUp && std::ranges::count(line.values, label, &LabelledValue::label) > 0;
        });
    };
    return first != lines.end() &&
           std::any_of(std::max(lines.begin(), first - std::min<std::ptrdiff_t>(first - lines.begin(), 30)), first,
                       [&](const LogLine& line) {
                           return std::ranges::any_of(line.values, [&](const LabelledValue& value) {
                               const auto between = count(first, last, value.label);
                               const bool ownsFold = value.topic == Topic::Score || value.topic == Topic::Params ||
                                                     value.topic == Topic::Parameter;
                               return ownsFold && between > 0 && between + 1 == std::count_if(first, last, foldIn);
                           });
                       });
}

/// Announces each fold at the start of its block.
void moveLabelsUp(std::vector<LogLine>& lines) {
    std::optional<LabelledValue> coming;
    for (std::size_t index = lines.size(); index-- > 0;) {
        LogLine& line = lines[index];
        if (const LabelledValue* fold = foldIn(line)) {
            coming = *fold;
        } else if (coming && !line.sumsUp &&
                   std::ranges::any_of(line.values, [](auto& value) { return !isContext(value.topic); })) {
            line.values.push_back(*coming);
        }
        line.subject =
            coming && std::ranges::none_of(line.values, givesScore) && foldIn(line) != nullptr ? "" : line.subject;
    }
}

} // namespace

bool looksLikeLog(std::string_view text) {
    LogLineParser parser;
    std::size_t labelled = 0;
    std::size_t bare = 0;
    for (const std::string_view sample : sampleLines(text)) {
        // A title above the header may hold a number or two.
        if (labelled <= 2 && isHeaderLine(sample)) {
            return false;
        }
        const LogLine line = parser.parse(sample);
        const auto scores = static_cast<std::size_t>(std::ranges::count_if(
            line.values, [](auto& value) { return givesScore(value) && looksNumeric(value.value); }));
        const bool isFoldAndScore =
            scores == 0 && line.bareFractions == 1 && line.about(Topic::Fold) && contains(sample, ':');
        labelled += scores + (isFoldAndScore ? 1 : 0);
        bare += isFoldAndScore ? 0 : line.bareFractions;
    }
    return labelled > bare;
}

std::optional<Grid> readLog(std::string_view text) {
    if (!looksLikeLog(text)) {
        return std::nullopt;
    }
    LogLineParser parser;
    std::vector<LogLine> lines;
    for (const std::string_view source : split(text, '\n')) {
        if (lines.size() % 1024 == 0) {
            refuseIfCancelled();
        }
        LogLine& line = lines.emplace_back(parser.parse(source));
        if (line.bareFractions == 1 && line.about(Topic::Fold) && std::ranges::none_of(line.values, givesScore)) {
            line.values.push_back({"score", line.lastBareFraction, Topic::Score}); // "Fold 1: 0.85"
        }
    }
    if (labelsCloseBlocks(lines)) {
        moveLabelsUp(lines);
    }
    return tableOfLog(lines);
}

} // namespace ncv
