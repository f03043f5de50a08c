#include "core/import/readers/logs/recaps.h"

#include "core/base/omission.h"
#include "core/base/text.h"
#include "core/import/lex/number_tokens.h"
#include "core/import/names/statistics.h"
#include "core/import/names/vocabulary.h"
#include "core/study/fold_labels.h"
#include "core/study/metrics/catalogue.h"

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <iterator>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace ncv {
namespace {

using RecordRun = std::vector<LogRecord>;

constexpr std::size_t mostRunsCompared = 50; // More models than a log holds. It keeps the time linear.

/// Whether one could be the other rounded or cut off, perhaps as a percentage.
bool showSameScore(std::string_view first, std::string_view second) {
    const auto a = PrintedNumber::read(first);
    const auto b = PrintedNumber::read(second);
    if (!a || !b) {
        return first == second;
    }
    return std::ranges::any_of(std::initializer_list<double>{1, 100, 0.01}, [&](double scale) {
        constexpr double nearlyOne = 0.999; // A difference of a whole last digit is no rounding.
        return std::abs(a->value * scale - b->value) < nearlyOne * std::max(a->unit * scale, b->unit);
    });
}

std::size_t significantDigits(std::string_view number) {
    const std::size_t first = std::min(number.find_first_of("123456789"), number.size());
    return std::ranges::count_if(number.substr(first), isDigit);
}

std::string_view valueAt(const LogRecord& record, std::size_t column) {
    const auto found = record.entries.find(column);
    return found == record.entries.end() ? std::string_view() : found->second.value;
}

/// Whether nothing says that the later record is of another model. A context that was last given before the recap is
/// only left over.
bool mayBeSameFold(const LogRecord& earlier, const LogRecord& later, std::size_t lineBeforeRecap) {
    const auto fits = [](const std::string& name, const std::string& laterName) {
        return laterName.empty() || name == laterName;
    };
    const auto fitsContext = [&](const auto& entry) {
        const auto& [column, value] = entry;
        return !isContext(value.topic) || value.line <= lineBeforeRecap || valueAt(earlier, column) == value.value;
    };
    const bool fitsNames = (fits(earlier.subject, later.subject) || later.subject == earlier.heading) &&
                           (fits(earlier.heading, later.heading) || later.heading == earlier.subject);
    return labelNumber(earlier.fold) == labelNumber(later.fold) && fitsNames &&
           std::ranges::all_of(later.entries, fitsContext);
}

class RecapMatcher {
public:
    RecapMatcher(RecordRun& earlier, const RecordRun& later) : earlier_(earlier), later_(later) {}

    /// Whether at least one score comes again, and none with another value.
    bool isRecap(std::size_t lineBeforeRecap) {
        const auto isSameFold = [&](const LogRecord& a, const LogRecord& b) {
            return mayBeSameFold(a, b, lineBeforeRecap);
        };
        if (later_.size() < 2 || !std::ranges::equal(earlier_, later_, isSameFold)) {
            return false;
        }
        for (const auto& [column, value] : later_.front().entries) {
            if (!givesScore(value)) {
                continue;
            }
            if (const auto twin = twinOf(column, value)) {
                twins_[column] = *twin;
            } else if (earlier_.front().entries.contains(column) || understand(value.label).metric.empty()) {
                return false;
            }
        }
        return !twins_.empty();
    }

    void merge(LogRecords& log, Findings& findings) {
        std::map<std::size_t, bool> isFiner;
        for (const auto& [column, twin] : twins_) {
            isFiner[column] = mostDigits(later_, column) > mostDigits(earlier_, twin);
        }
        for (std::size_t row = 0; row < later_.size(); ++row) {
            for (auto [column, value] : later_[row].entries) {
                const auto twin = twins_.find(column);
                if (twin == twins_.end()) {
                    if (!isContext(value.topic) && !earlier_[row].entries.try_emplace(column, value).second) {
                        log.spare.push_back(value);
                    }
                    continue;
                }
                if (isFiner[column]) {
                    std::swap(earlier_[row].entries[twin->second], value);
                }
                findings.dismiss(OmissionReason::Repetition, log.labels[twin->second], value.value,
                                 originAt(value.line, 0));
            }
        }
    }

private:
    static std::size_t mostDigits(const RecordRun& run, std::size_t column) {
        std::size_t most = 0;
        for (const LogRecord& record : run) {
            most = std::max(most, significantDigits(valueAt(record, column)));
        }
        return most;
    }

    /// The earlier column that has the same scores as this later one, under a name that could mean the same.
    std::optional<std::size_t> twinOf(std::size_t column, const LabelledValue& value) const {
        const std::string metric = understand(value.label).metric;
        for (const auto& [candidate, other] : earlier_.front().entries) {
            const std::string otherMetric = understand(other.label).metric;
            const bool mayMeanSame =
                metric.empty() || otherMetric.empty() || metricKey(metric) == metricKey(otherMetric);
            const auto agree = [&, twin = candidate](const LogRecord& a, const LogRecord& b) {
                return showSameScore(valueAt(a, twin), valueAt(b, column));
            };
            if (givesScore(other) && mayMeanSame && std::ranges::equal(earlier_, later_, agree)) {
                return candidate;
            }
        }
        return std::nullopt;
    }

    RecordRun& earlier_;
    const RecordRun& later_;
    std::map<std::size_t, std::size_t> twins_; ///< For each column of the recap, the earlier one that it repeats.
};

std::size_t lastLineOf(const RecordRun& run) {
    return run.back().line;
}

std::vector<RecordRun> runsOf(std::vector<LogRecord> records) {
    std::vector<RecordRun> runs;
    for (LogRecord& record : records) {
        if (runs.empty() || runs.back().back().series != record.series) {
            runs.emplace_back();
        }
        runs.back().push_back(std::move(record));
    }
    return runs;
}

bool listsScoresOf(const std::vector<std::string_view>& numbers, const RecordRun& run) {
    return std::ranges::any_of(run.front().entries, [&](const auto& entry) {
        return givesScore(entry.second) &&
               std::ranges::equal(numbers, run, [&](std::string_view number, const LogRecord& record) {
                   const std::string_view score = valueAt(record, entry.first);
                   return showSameScore(number, score.substr(score.starts_with('-') ? 1 : 0));
               });
    });
}

} // namespace

void mergeRecaps(LogRecords& log, Findings& findings) {
    if (log.records.empty() || log.records.front().fold.empty()) {
        return;
    }
    std::vector<RecordRun> kept;
    std::size_t lineBefore = 0;
    for (RecordRun& run : runsOf(std::exchange(log.records, {}))) {
        bool isMerged = false;
        for (std::size_t back = 1; back <= std::min(kept.size(), mostRunsCompared) && !isMerged; ++back) {
            RecapMatcher matcher(kept[kept.size() - back], run);
            isMerged = matcher.isRecap(lineBefore);
            if (isMerged) {
                matcher.merge(log, findings);
            }
        }
        lineBefore = lastLineOf(run);
        if (!isMerged) {
            kept.push_back(std::move(run));
        }
    }
    for (RecordRun& run : kept) {
        std::ranges::move(run, std::back_inserter(log.records));
    }
}

void dismissListedRecaps(const LogRecords& log, std::span<const LogLine> lines, Findings& findings) {
    std::vector<RecordRun> runs;
    for (const LogLine& line : lines) {
        const std::size_t open = line.message.rfind('[');
        if (open == std::string_view::npos || line.kind != LogLineKind::Plain || foldIn(line) != nullptr) {
            continue;
        }
        const std::string_view list = line.message.substr(open, line.message.find(']', open) - open);
        std::vector<std::string_view> numbers;
        forEachToken(list, [&](std::string_view token, std::size_t) { numbers.push_back(token); });
        if (numbers.size() < 2) {
            continue;
        }
        if (runs.empty()) {
            runs = runsOf(log.records);
            runs.resize(std::min(runs.size(), mostRunsCompared));
        }
        if (std::ranges::any_of(runs, [&](const RecordRun& run) { return listsScoresOf(numbers, run); })) {
            findings.dismiss(OmissionReason::Repetition, "the list of scores", list, originAt(line.number, 0));
        }
    }
}

} // namespace ncv
