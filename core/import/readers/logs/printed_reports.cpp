#include "core/import/readers/logs/printed_reports.h"

#include "core/base/cancellation.h"
#include "core/base/result.h"
#include "core/base/text.h"

#include <algorithm>
#include <array>
#include <utility>

namespace ncv {
namespace {

using Lines = std::span<const std::string_view>;

constexpr std::string_view reportWords =
    "classification|report|reports|detailed|confusion|matrix|result|results|metrics|performance|evaluating|evaluation|"
    "running|processing|for|on|of|the|set|data|model|outer";
constexpr std::string_view closingWords =
    "overall|final|hold|holdout|external|pooled|aggregate|aggregated|all|average|mean|summary|total";

std::vector<std::string_view> wordsBetweenSpaces(std::string_view line) {
    std::vector<std::string_view> words = split(trim(line), ' ');
    std::erase(words, "");
    return words;
}

bool isReportHeader(std::string_view line) {
    constexpr std::array<std::string_view, 4> titles{"precision", "recall", "f1-score", "support"};
    const auto words = contains(line, "f1-score") ? wordsBetweenSpaces(line) : std::vector<std::string_view>();
    return words.size() >= titles.size() && std::ranges::equal(std::span(words).last(titles.size()), titles);
}

/// Reads down to the weighted average. False if the report is cut short.
bool readBody(PrintedReport& report, Lines lines) {
    for (report.end = report.first + 1; report.end < lines.size() && !isReportHeader(lines[report.end]);) {
        const std::vector<std::string_view> words = wordsBetweenSpaces(lines[report.end++]);
        if (words.size() == 3 && words[0] == "accuracy") {
            report.scores.push_back({"accuracy", std::string(words[1]), Topic::Score});
        } else if (words.size() == 6 && words[1] == "avg") {
            std::size_t column = 2;
            for (const std::string_view metric : {"precision_", "recall_", "f1_"}) {
                report.scores.push_back({cat(metric, words[0]), std::string(words[column++]), Topic::Score});
            }
            if (words[0] == "weighted") {
                report.support = words[5];
                return true;
            }
        }
    }
    return false;
}

void takeHeading(PrintedReport& report, const LogLine& line) {
    const std::string& text = line.subject;
    std::vector<Word> words = wordsOf(text);
    const auto has = [&](std::string_view list) {
        return std::ranges::any_of(words, [&](const Word& word) { return isOneOf(word.text, list); });
    };
    report.sumsUp = report.sumsUp || (has(closingWords) && !foldIn(line));
    // "Training fold 1" and "Training model" tell what is going on, not which rows were scored.
    const bool narrates = !words.empty() && words.front().text == "training" && !has("set|data|report|results|metrics");
    std::erase_if(words, [&](const Word& word) {
        return isOneOf(word.text, reportWords) || (narrates && word.text == "training");
    });
    if (words.empty() || words.size() > 4 || contains(lowerCase(text), "warn")) {
        return;
    }
    if (const auto part = partNamed(spelled(text, words))) {
        report.part = part;
    } else if (const auto last = partNamed(words.back().text); last == Part::Train || last == Part::Test) {
        report.part = last;
        report.headings.push_back(spelled(text, std::span(words).first(words.size() - 1)));
    } else {
        report.headings.push_back(spelled(text, words));
    }
}

/// Returns the scores and hyperparameters among the lines, and gives the rest to the report under them.
std::vector<LabelledValue> readAbove(PrintedReport& report, Lines lines, LogLineParser& parser) {
    std::vector<LabelledValue> values;
    bool isTraining = false;
    for (const std::string_view text : lines) {
        const LogLine line = parser.parse(text);
        isTraining = isTraining || line.isProgress;
        if (line.isProgress || trim(text).starts_with("[CV") || trim(text).starts_with("Fitting ")) {
            continue;
        }

        for (const LabelledValue& value : line.values) {
            report.model = value.topic == Topic::Model ? value.value : report.model;
            if (value.topic == Topic::Params || (value.topic == Topic::Score && !isTraining && !line.sumsUp)) {
                values.push_back(value);
            }
        }
        report.fold = foldIn(line) != nullptr ? foldIn(line)->value : report.fold;
        if (line.bareFractions == 0 &&
            std::ranges::all_of(line.values, [](auto& value) { return labelsRows(value.topic); })) {
            takeHeading(report, line);
        }
        // A lone "Training:" does name the rows.
        report.part = isOneOf(lowerCase(trim(text)), "training|training:") ? Part::Train : report.part;
    }
    return values;
}

} // namespace

std::vector<PrintedReport> findPrintedReports(Lines lines) {
    std::vector<PrintedReport> reports;
    LogLineParser parser;
    std::size_t done = 0;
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
        std::vector<std::string_view> above(lines.begin() + static_cast<std::ptrdiff_t>(done),
                                            lines.begin() + static_cast<std::ptrdiff_t>(first));
        above.push_back(lines[first].substr(0, lines[first].rfind("precision")));
        report.valuesAbove = readAbove(report, above, parser);
        if (!reports.empty()) {
            reports.back().valuesBelow = report.valuesAbove;
        }
        done = report.end;
        reports.push_back(std::move(report));
    }
    if (PrintedReport none; !reports.empty()) {
        reports.back().valuesBelow = readAbove(none, lines.subspan(done), parser);
    }
    return reports;
}

} // namespace ncv
