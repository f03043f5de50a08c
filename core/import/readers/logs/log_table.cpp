#include "core/import/readers/logs/log_table.h"

#include "core/base/result.h"
#include "core/base/text.h"
#include "core/import/common_diagnostics.h"
#include "core/import/names/fold_mentions.h"
#include "core/import/names/vocabulary.h"
#include "core/study/fold_labels.h"

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace ncv {
namespace {

struct Entry {
    std::string value;
    std::size_t line = 0;
};

struct Record {
    std::map<std::size_t, Entry> entries; ///< By column.
    std::string fold;
    std::string subject;
    std::string heading;
    std::size_t line = 0;
    bool hasScore = false;
    bool repeatsLabels = false; ///< It gives a label again within one fold: a closing summary, or a second result.
};

class LogReader {
public:
    void take(const LogLine& line, std::size_t number) {
        if (line.values.empty()) {
            const std::string lower = lowerCase(line.subject);
            const bool isHeading = !lower.empty() && line.bareFractions == 0 && wordsOf(lower).size() <= 5 &&
                                   !contains(lower, "warn") && !contains(lower, "fitting");
            pendingHeading_ = isHeading ? line.subject : pendingHeading_;
            closed_ = closed_ || isSummaryLabel(line.subject);
            return;
        }
        const LabelledValue* fold = foldIn(line);
        if (line.isProgress || (line.sumsUp && !fold) || (fold && !isLabel(fold->value))) {
            sawSummary_ = sawSummary_ || line.sumsUp;
            return;
        }
        for (const LabelledValue& value : line.values) {
            if (isContext(value.topic)) {
                changed_ = std::exchange(context_[columnOf(value.label)], {value.value, number}).value != value.value ||
                           changed_;
            }
        }
        if (fold) {
            startFold(fold->value, line.subject, number);
        }
        const bool hasOwnValues = std::ranges::any_of(
            line.values, [](auto& value) { return !isContext(value.topic) && value.topic != Topic::Fold; });
        if (hasOwnValues && !closed_) {
            addValues(line, number);
        }
    }

    std::optional<Grid> finish() {
        endFold();
        dropStrayRecords();
        if (records_.empty()) {
            if (sawSummary_) {
                throw Refusal(onlySummaries());
            }
            return std::nullopt;
        }
        addModelColumn();
        std::vector<std::size_t> counts(labels_.size());
        for (const Record& record : records_) {
            for (const auto& entry : record.entries) {
                ++counts[entry.first];
            }
        }
        Grid grid;
        grid.info.hasHeaderRow = true;
        grid.startRow();
        std::vector<std::size_t> kept;
        for (std::size_t column = 0; column < labels_.size(); ++column) {
            // A label met once or twice is a setting or a closing remark, not something that each fold has.
            if (counts[column] > 0 && (3 * counts[column] > records_.size() || counts[column] > 2) &&
                (counts[column] > 1 || records_.size() == 1)) {
                kept.push_back(column);
                grid.add(labels_[column], originAt(records_.front().line, 0));
            }
        }
        for (Record& record : records_) {
            grid.startRow();
            for (const std::size_t column : kept) {
                const Entry& entry = record.entries[column];
                grid.add(entry.value, originAt(entry.line > 0 && column != kept.front() ? entry.line : record.line, 0));
            }
        }
        return grid;
    }

private:
    static bool isLabel(std::string_view fold) {
        return !contains(fold, '.') || labelNumber(fold) || foldMentionedIn(fold);
    }

    std::size_t columnOf(const std::string& label) {
        const auto [entry, isNew] = columns_.try_emplace(lowerCase(label), labels_.size());
        if (isNew) {
            labels_.push_back(label);
        }
        return entry->second;
    }

    /// A fold that was announced and never scored has failed.
    void endFold() {
        if (!fold_.empty() && (records_.empty() || records_.back().fold != fold_)) {
            records_.push_back({.entries = foldContext_,
                                .fold = fold_,
                                .subject = records_.empty() ? "" : records_.back().subject,
                                .heading = heading_,
                                .line = foldLine_});
            records_.back().entries[columnOf("fold")] = {fold_, foldLine_};
        }
        if (!fold_.empty() && !records_.back().hasScore &&
            (records_.size() < 2 || records_[records_.size() - 2].fold != fold_)) {
            records_.back().hasScore = true;
        }
    }

    void startFold(const std::string& fold, const std::string& subject, std::size_t number) {
        if (fold != fold_) {
            endFold();
        }
        foldContext_ = context_;
        foldLine_ = number;
        if (fold_.empty() || labelNumber(fold) < labelNumber(fold_)) {
            heading_ = pendingHeading_;
        }
        pendingHeading_.clear();
        changed_ = changed_ || fold != fold_;
        fold_ = fold;
        foldSubject_ = subject;
        closed_ = false;
    }

    void addValues(const LogLine& line, std::size_t number) {
        const bool hasScore = std::ranges::any_of(line.values, givesScore);
        const std::string& subject = line.subject.empty() || !hasScore ? foldSubject_ : line.subject;
        if (fold_.empty() && !pendingHeading_.empty()) {
            heading_ = std::exchange(pendingHeading_, {});
            changed_ = true;
        }
        const bool continues = !records_.empty() && !changed_ &&
                               (!hasScore || !records_.back().hasScore || records_.back().subject == subject);
        const bool clashes = continues && std::ranges::any_of(line.values, [&](const LabelledValue& value) {
                                 return !isContext(value.topic) && value.topic != Topic::Fold &&
                                        value.topic != Topic::Other &&
                                        records_.back().entries.contains(columnOf(value.label));
                             });
        if (!continues || clashes) {
            records_.push_back({.entries = context_,
                                .fold = fold_,
                                .heading = heading_,
                                .line = number,
                                .repeatsLabels = clashes && !fold_.empty() && !line.about(Topic::Fold)});
            if (!fold_.empty()) {
                records_.back().entries[columnOf("fold")] = {fold_, number};
            }
        }
        changed_ = false;
        Record& record = records_.back();
        record.subject = hasScore ? subject : record.subject;
        record.hasScore = record.hasScore || hasScore;
        for (const LabelledValue& value : line.values) {
            if (value.topic != Topic::Fold && labels_.size() < 5000) {
                record.entries[columnOf(value.label)] = {value.value, number};
            }
        }
    }

    /// After a run's last fold, a label given again is its summary. Before that it is kept, to be refused as a
    /// duplicate.
    void dropStrayRecords() {
        std::vector<Record> kept;
        for (std::size_t index = 0; index < records_.size(); ++index) {
            const Record& record = records_[index];
            const bool endsRun =
                index + 1 == records_.size() || labelNumber(records_[index + 1].fold) < labelNumber(record.fold);
            if (record.hasScore && record.fold.empty() == fold_.empty() && !(record.repeatsLabels && endsRun)) {
                kept.push_back(std::move(records_[index]));
            }
        }
        records_ = std::move(kept);
    }

    /// Where no label names the model, the words before the values or above the folds may.
    void addModelColumn() {
        if (std::ranges::any_of(labels_,
                                [](const std::string& label) { return understand(label).topic == Topic::Model; })) {
            return;
        }
        for (const auto text : {&Record::subject, &Record::heading}) {
            std::set<std::string_view> names;
            std::ranges::for_each(records_, [&](const Record& record) { names.insert(record.*text); });
            if (names.size() > 1 && !names.contains("")) {
                const bool areParts =
                    std::ranges::all_of(names, [](std::string_view name) { return partNamed(name).has_value(); });
                const std::size_t column = columnOf(areParts ? "part" : "model");
                std::ranges::for_each(records_,
                                      [&](Record& record) { record.entries[column] = {record.*text, record.line}; });
                return;
            }
        }
    }

    std::vector<Record> records_;
    std::vector<std::string> labels_;
    std::map<std::string, std::size_t> columns_;
    std::map<std::size_t, Entry> context_;
    std::map<std::size_t, Entry> foldContext_;
    std::size_t foldLine_ = 0;
    std::string fold_;
    std::string foldSubject_;
    std::string heading_;
    std::string pendingHeading_;
    bool changed_ = false;
    bool closed_ = false; ///< A heading such as "Summary" has ended the folds.
    bool sawSummary_ = false;
};

} // namespace

std::optional<Grid> tableOfLog(std::span<const LogLine> lines) {
    LogReader reader;
    for (std::size_t index = 0; index < lines.size(); ++index) {
        reader.take(lines[index], index + 1);
    }
    return reader.finish();
}

} // namespace ncv
