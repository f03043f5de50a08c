#include "core/import/readers/logs/log_findings.h"

#include "core/base/numbers.h"
#include "core/base/omission.h"
#include "core/base/text.h"
#include "core/import/names/statistics.h"
#include "core/import/names/vocabulary.h"

#include <algorithm>
#include <string_view>
#include <vector>

namespace ncv {
namespace {

/// The metric in a label such as "Std. of AUC" or "Non-nested CV R²".
std::string metricOfFigure(const std::string& label) {
    std::vector<Word> words = wordsOf(label);
    std::erase_if(words, [](const Word& word) {
        return isOneOf(word.text, "non|nonnested|unnested|sd|std|stdev|stddev|dev|standard|deviation");
    });
    return understand(spelled(label, words)).metric;
}

void addFigure(Findings& findings, PrintedFigure::Kind kind, const LabelledValue& value, const std::string& model,
               const std::string& number) {
    if (looksNumeric(number)) {
        findings.figures.push_back({kind, model, metricOfFigure(value.label), {number, originAt(value.line, 0)}});
    }
}

/// A minimum, a maximum or a median is left to the audit, which can check it. So is a lone "SE", which may be a name.
void accountForSummary(const LabelledValue& value, const LogLine& line, Findings& findings) {
    const std::string& model = line.subject;
    const bool hasSpread = !value.spread.empty() || line.about(Topic::Spread) != nullptr;
    const Origin origin = originAt(value.line, 0);
    const bool isAboutScores = value.topic == Topic::Score || isSummaryLabel(value.label);
    if (!isAboutScores) {
        accountForSpareValue(value, findings);
        return;
    }

    const Statistic statistic = statisticsNamed(value.label).front();
    const bool isExact = namesExactFigure(value.label);
    const bool isMeanWithSpread = statistic == Statistic::Other && value.topic == Topic::Score && hasSpread;
    const ColumnName name = understand(value.label);
    const bool namesOtherQuantity = name.metric.empty() && wordsOf(name.extra).size() > 1; // "Mean test residual size"
    const bool wasPerhapsNotRead = name.part >= Part::Inner || namesOtherQuantity;
    if (isExact && statistic == Statistic::Sd) {
        addFigure(findings, PrintedFigure::Kind::Sd, value, model, value.value);
    } else if ((isExact || isMeanWithSpread) && !wasPerhapsNotRead) {
        addFigure(findings, PrintedFigure::Kind::Mean, value, model, value.value);
        addFigure(findings, PrintedFigure::Kind::Sd, value, model, value.spread);
    } else if (statistic == Statistic::Mean || isMeanWithSpread) {
        findings.dismiss(OmissionReason::Summary, value.label, cat(value.value, " ", value.spread), origin);
    }
}

bool givesInterval(std::string_view message) {
    return contains(message, "% CI") || contains(message, "%CI") || contains(message, "onfidence interval");
}

/// The seconds of a time such as "09:41:14.204" look like a score.
void dismissClockTimes(std::string_view text, Origin origin, Findings& findings) {
    constexpr std::string_view shape = ":00:00.0";
    const auto fits = [](char c, char wanted) { return wanted == '0' ? isDigit(c) : c == wanted; };
    for (std::size_t at = text.find(':'); at != std::string_view::npos; at = text.find(':', at + 1)) {
        if (at > 0 && isDigit(text[at - 1]) && std::ranges::equal(text.substr(at, shape.size()), shape, fits)) {
            const std::size_t end = text.find_first_not_of("0123456789", at + shape.size());
            findings.dismiss(OmissionReason::Incidental, "", text.substr(at, end - at), origin);
        }
    }
}

} // namespace

void accountForSpareValue(const LabelledValue& value, Findings& findings) {
    const Origin origin = originAt(value.line, 0);
    // What cross_validate returns is a dict too, but none of settings.
    if (!contains(value.value, '.') || (contains(value.value, "'test_") && contains(value.value, "array("))) {
        return;
    }
    if (value.topic == Topic::Other && namesDuration(value.label)) {
        findings.dismiss(OmissionReason::Duration, value.label, value.value, origin);
    } else if (value.topic == Topic::Other || value.topic == Topic::Size) {
        findings.dismiss(OmissionReason::NotAScore, value.label, value.value, origin);
    } else if (value.topic == Topic::Params || value.topic == Topic::Parameter ||
               (value.topic == Topic::Unknown && isUsualHyperparameter(value.label))) {
        findings.dismiss(OmissionReason::Setting, value.label, value.value, origin);
    }
}

void accountForLine(const LogLine& line, const std::string& model, Findings& findings) {
    const Origin origin = originAt(line.number, 0);
    if (contains(line.prefix, '.') || contains(line.prefix, ',')) {
        findings.dismiss(OmissionReason::Incidental, "", line.prefix, origin);
    }

    switch (line.kind) {
    case LogLineKind::Progress:
        findings.dismiss(OmissionReason::Progress, "epochs and rounds", line.message, origin);
        return;
    case LogLineKind::Search:
        findings.dismiss(OmissionReason::Progress, "the inner search", line.message, origin);
        return;
    case LogLineKind::Chatter:
        findings.dismiss(OmissionReason::NotAScore, "a library's messages", line.message, origin);
        return;
    case LogLineKind::PerClass:
        findings.dismiss(OmissionReason::PerClass, "single classes", line.message, origin);
        return;
    case LogLineKind::PerFeature:
        findings.dismiss(OmissionReason::NotAScore, "single features", line.message, origin);
        return;
    case LogLineKind::NonNested:
        for (const LabelledValue& value : line.values) {
            addFigure(findings, PrintedFigure::Kind::NonNested, value, model, value.value);
        }
        break;
    case LogLineKind::Summary:
        for (const LabelledValue& value : line.values) {
            accountForSummary(value, line, findings);
        }
        break;
    case LogLineKind::Plain:
        for (const LabelledValue& value : line.values) {
            if (!value.spread.empty()) {
                findings.dismiss(OmissionReason::Spread, value.label, value.spread, origin);
            }
        }
        break;
    case LogLineKind::BestFold: // The audit sees whether its score is that of a fold.
        break;
    }

    if (givesInterval(line.message) && foldIn(line) == nullptr && line.ranges.empty()) {
        findings.dismiss(OmissionReason::Spread, "interval", line.message.substr(line.message.find_first_of("Cc")),
                         origin);
    }
    dismissClockTimes(line.message, origin, findings);
    for (const std::string& range : line.ranges) {
        findings.dismiss(OmissionReason::Spread, "interval", range, origin);
    }
    for (const std::string& duration : line.durations) {
        findings.dismiss(OmissionReason::Duration, "times", duration, origin);
    }
    for (const std::string& share : line.shares) {
        findings.used.push_back({share, origin});
    }
}

void accountForUnreadLine(const LogLine& line, Findings& findings) {
    accountForLine(line, "", findings);
    if (line.kind != LogLineKind::Plain) {
        return;
    }
    for (const LabelledValue& value : line.values) {
        accountForSpareValue(value, findings);
    }
}

} // namespace ncv
