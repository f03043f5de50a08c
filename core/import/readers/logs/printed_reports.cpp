#include "core/import/readers/logs/printed_reports.h"

#include "core/base/cancellation.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/import/names/word_lists.h"
#include "core/import/readers/logs/log_line_parser.h"
#include "core/table/lines.h"

#include <algorithm>
#include <array>
#include <utility>

namespace ncv {
namespace {

using Lines = std::span<const std::string_view>;

/// Words of a heading that say nothing about the model or the rows.
constexpr std::string_view reportWords =
    "classification|report|reports|detailed|confusion|matrix|result|results|metrics|performance|evaluating|evaluation|"
    "running|processing|for|on|of|the|set|data|model|outer";
/// Words that head a report on something other than one fold.
constexpr std::string_view closingWords =
    "overall|final|hold|holdout|external|pooled|aggregate|aggregated|all|average|mean|summary|total";

bool isReportHeader(std::string_view line) {
    if (!contains(line, "f1-score")) {
        return false;
    }

    constexpr std::array<std::string_view, 4> titles{"precision", "recall", "f1-score", "support"};
    const std::vector<std::string_view> words = splitAtAny(trim(line), " ");
    return words.size() >= titles.size() && std::ranges::equal(std::span(words).last(titles.size()), titles);
}

/// "accuracy 0.85 40".
bool isAccuracyLine(const std::vector<std::string_view>& words) {
    return words.size() == 3 && words[0] == "accuracy";
}

/// "macro avg 0.84 0.86 0.85 40".
bool isAverageLine(const std::vector<std::string_view>& words) {
    return words.size() == 6 && words[1] == "avg";
}

/// Reads down to the weighted average. False if the report is cut short.
bool readBody(PrintedReport& report, Lines lines) {
    for (std::size_t index = report.first + 1; index < lines.size() && !isReportHeader(lines[index]); ++index) {
        const auto addScore = [&](std::string label, std::string_view value) {
            report.scores.push_back(
                {.label = std::move(label), .value = std::string(value), .topic = Topic::Score, .line = index + 1});
        };
        const std::vector<std::string_view> words = splitAtAny(trim(lines[index]), " ");
        if (isAccuracyLine(words)) {
            addScore("accuracy", words[1]);
        } else if (isAverageLine(words)) {
            const std::string_view averaging = words[0];
            addScore(cat("precision_", averaging), words[2]);
            addScore(cat("recall_", averaging), words[3]);
            addScore(cat("f1_", averaging), words[4]);
            if (averaging == "weighted") {
                report.support = words.back();
                report.end = index + 1;
                return true;
            }
        }
    }
    return false;
}

/// Leaves the words of a heading that may name a model or the rows that were scored.
void dropUninformativeWords(std::vector<Word>& words) {
    // "Training fold 1" and "Training model" tell what is going on, not which rows were scored.
    const bool startsWithTraining = !words.empty() && words.front().text == "training";
    const bool trainingIsVerb = startsWithTraining && !hasAnyWord(words, "set|data|report|results|metrics");
    std::erase_if(words, [&](const Word& word) {
        return isOneOf(word.text, reportWords) || (trainingIsVerb && word.text == "training");
    });
}

void takeHeading(PrintedReport& report, const LogLine& line) {
    constexpr std::size_t mostWordsInName = 4; // More are a sentence.

    const std::string& text = line.subject;
    std::vector<Word> words = wordsOf(text);
    if (hasAnyWord(words, closingWords) && foldIn(line) == nullptr) {
        report.isSummary = true;
    }

    dropUninformativeWords(words);
    if (words.size() > 1 && words.front().text == "fitting") {
        words.erase(words.begin());
    }
    if (words.empty() || words.size() > mostWordsInName || contains(lowerCase(text), "warn")) {
        return;
    }
    if (const auto part = partNamed(spelled(text, words))) {
        report.part = part;
        return;
    }

    // "SVM test" names both the model and the rows.
    const auto lastPart = partNamed(words.back().text);
    if (lastPart == Part::Train || lastPart == Part::Test) {
        report.part = lastPart;
        words.pop_back();
    }
    report.headings.push_back(spelled(text, words));
}

/// Takes what one line above a report says of its model, its fold and its rows.
void takeLabels(PrintedReport& report, const LogLine& line) {
    for (const LabelledValue& value : line.values) {
        if (value.topic == Topic::Model) {
            report.model = value.value;
        }
    }
    if (const LabelledValue* fold = foldIn(line)) {
        report.fold = fold->value;
    }

    const bool hasOnlyLabels = std::ranges::all_of(line.values, labelsRows, &LabelledValue::topic);
    if (hasOnlyLabels && line.bareFractions == 0) {
        takeHeading(report, line);
    }
    // A lone "Training:" does name the rows.
    if (isOneOf(lowerCase(trim(line.message)), "training|training:")) {
        report.part = Part::Train;
    }
}

/// Returns the scores and hyperparameters among the lines, and gives the rest to the report under them.
std::vector<LabelledValue> readAbove(PrintedReport& report, std::span<const LogLine> lines) {
    std::vector<LabelledValue> values;
    for (const LogLine& line : lines) {
        if (line.kind == LogLineKind::Progress && foldIn(line) != nullptr) {
            report.fold = foldIn(line)->value;
        }
        if ((line.kind != LogLineKind::Plain && line.kind != LogLineKind::Summary) || line.message.starts_with("[CV")) {
            continue;
        }

        for (const LabelledValue& value : line.values) {
            const bool isFoldScore = value.topic == Topic::Score && line.kind == LogLineKind::Plain;
            if (isFoldScore || value.topic == Topic::Params) {
                values.push_back(value);
            }
        }
        takeLabels(report, line);
    }
    return values;
}

/// The lines from `begin` to a report's header, with whatever was printed before the header on its own line.
std::vector<LogLine> linesAboveHeader(std::span<const LogLine> lines, std::size_t begin, std::size_t header) {
    const std::span<const LogLine> between = lines.subspan(begin, header - begin);
    std::vector<LogLine> above(between.begin(), between.end());
    const std::string_view text = lines[header].source;
    above.push_back(LogLineParser().parse(text.substr(0, text.rfind("precision")), header + 1));
    return above;
}

} // namespace

std::vector<PrintedReport> findPrintedReports(Lines lines, std::span<const LogLine> parsed) {
    std::vector<PrintedReport> reports;
    std::size_t previousEnd = 0;
    for (std::size_t first = 0; first < lines.size(); ++first) {
        if (!isReportHeader(lines[first])) {
            continue;
        }
        refuseIfCancelled();

        PrintedReport report{.first = first};
        if (!readBody(report, lines)) {
            throw Refusal("truncated_print", "The classification report is cut short.",
                          {"Copy it down to its weighted average."}, {.line = first + 1});
        }
        report.valuesAbove = readAbove(report, linesAboveHeader(parsed, previousEnd, first));

        if (!reports.empty()) {
            reports.back().valuesBelow = report.valuesAbove;
        }
        previousEnd = report.end;
        reports.push_back(std::move(report));
    }

    if (!reports.empty()) {
        PrintedReport unused; // No report follows the last lines, so only their values count.
        reports.back().valuesBelow = readAbove(unused, parsed.subspan(previousEnd));
    }
    return reports;
}

} // namespace ncv
