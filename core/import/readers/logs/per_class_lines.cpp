#include "core/import/readers/logs/per_class_lines.h"

#include "core/base/text.h"
#include "core/import/names/vocabulary.h"

#include <algorithm>
#include <string>
#include <string_view>

namespace ncv {
namespace {

bool saysPerClass(std::string_view text) {
    return contains(text, "per-class") || contains(text, "per class") || contains(text, "per_class") ||
           contains(text, "by class") || contains(text, "class-wise") || contains(text, "classwise") ||
           contains(text, "each class");
}

/// "Class 0: precision=0.8", "Accuracy of class cat: 0.7" or "Per-class F1: [0.8, 0.7]", but not "Mean per-class
/// error".
bool isAboutOneClass(const LogLine& line) {
    if (!contains(line.message, "lass") || line.hasSummary || foldIn(line) != nullptr) {
        return false;
    }
    const std::string text = lowerCase(line.message);
    const bool listsClasses = saysPerClass(text) && text.find_first_of("[{") != std::string::npos;
    const std::string_view label = std::string_view(text).substr(0, text.find_first_of(":="));
    const bool namesClass = label.starts_with("class ") || label.starts_with("class_") ||
                            contains(label, " of class ") || contains(label, " for class ");
    return listsClasses || (namesClass && !contains(label, "error") && !contains(label, "weight"));
}

/// "Per-class F1:", but not "Mean per-class accuracy:".
bool headsClasses(const LogLine& line) {
    if (!contains(line.message, "lass") || hasScore(line) || line.bareFractions > 0) {
        return false;
    }
    return saysPerClass(lowerCase(line.message)) && !mentionsSummary(line.message);
}

/// "Top 10 features:" or "Feature importances".
bool headsFeatures(const LogLine& line) {
    const std::string_view text = line.message;
    if (hasScore(line) || line.bareFractions > 0) {
        return false;
    }
    const bool ranksFeatures = contains(text, "eatures") && (text.starts_with("Top ") || contains(text, "mportant"));
    return ranksFeatures || contains(text, "eature importance") || contains(text, "eature Importance") ||
           text == "Coefficients:";
}

std::size_t indentOf(const LogLine& line) {
    return line.source.find_first_not_of(" \t");
}

/// A class's row starts with its name or number, where a line about all classes starts with a metric.
bool mayBeRowOfClass(const LogLine& line) {
    const bool hasList = contains(line.message, '[') || line.bareFractions > 1;
    if (line.kind != LogLineKind::Plain || foldIn(line) != nullptr || hasList ||
        (!hasScore(line) && line.bareFractions == 0)) {
        return false;
    }
    const bool startsWithMetric = line.subject.empty() && !line.values.empty() &&
                                  line.values.front().topic == Topic::Score && !isDigit(line.message.front());
    return !startsWithMetric;
}

/// The rows start right below the heading, and are alike in their number of values.
void markRows(std::span<LogLine> below, LogLineKind kind) {
    if (below.empty()) {
        return;
    }
    const std::size_t indent = indentOf(below.front());
    const auto numbersOn = [](const LogLine& line) { return line.values.size() + line.bareFractions; };
    const std::size_t numbers = numbersOn(below.front());
    for (LogLine& line : below) {
        const bool leavesIndent = indent > 0 && indentOf(line) == 0;
        if (!mayBeRowOfClass(line) || numbersOn(line) != numbers || leavesIndent) {
            return;
        }
        setAside(line, kind);
    }
}

bool headsReport(const LogLine& line) {
    return line.message.starts_with("precision") && contains(line.message, "f1-score") &&
           line.message.ends_with("support");
}

/// One classification report below several folds is on their pooled predictions, or on a last model.
void markClosingReport(std::span<LogLine> lines) {
    const auto header = std::ranges::find_if(lines, headsReport);
    if (header == lines.end() || std::count_if(lines.begin(), header, foldIn) < 2 ||
        std::any_of(header + 1, lines.end(), headsReport) || std::any_of(header, lines.end(), foldIn)) {
        return;
    }
    for (LogLine& line : std::span(header + 1, lines.end())) {
        const bool isRow = contains(line.message, "  ") && isDigit(line.message.back()) && !contains(line.message, ':');
        if (!isRow && !line.message.empty()) {
            return;
        }
        setAside(line, LogLineKind::PerClass);
    }
}

} // namespace

void markPerClassLines(std::span<LogLine> lines) {
    bool isInMatrix = false;
    for (std::size_t index = 0; index < lines.size(); ++index) {
        LogLine& line = lines[index];
        const bool isMatrixRow = isInMatrix && line.message.starts_with('[') && line.values.empty();
        if (line.kind == LogLineKind::Plain && (isMatrixRow || isAboutOneClass(line))) {
            setAside(line, LogLineKind::PerClass);
        } else if (line.kind == LogLineKind::Plain && headsClasses(line)) {
            line.subject.clear();
            markRows(lines.subspan(index + 1), LogLineKind::PerClass);
        } else if (line.kind == LogLineKind::Plain && headsFeatures(line)) {
            markRows(lines.subspan(index + 1), LogLineKind::PerFeature);
        }
        isInMatrix = isMatrixRow || contains(line.message, "onfusion");
    }
    markClosingReport(lines);
}

} // namespace ncv
