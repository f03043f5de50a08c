#include "core/import/readers/side_values.h"

#include "core/base/text.h"
#include "core/import/names/statistics.h"
#include "core/import/names/vocabulary.h"
#include "core/import/names/word_table.h"
#include "core/study/metrics/catalogue.h"

#include <vector>

namespace ncv::inline import {
namespace {

/// "Non-nested AUC", but not "Difference, non-nested minus nested".
bool namesNonNestedScore(std::string_view label) {
    const std::string lower = lowerCase(label);
    const bool saysSo = contains(lower, "nested") && hasAnyWord(label, "non|nonnested|unnested");
    return saysSo && !hasAnyWord(label, "diff|difference|gap|minus|optimism|std|sd");
}

std::string metricIn(std::string_view label) {
    const std::vector<Word> words = wordsOf(label);
    const auto match = findMetric(words);
    const std::string whole = understand(label).metric;
    return !whole.empty() || !match ? whole : spelled(label, std::span(words).subspan(match->first, match->count));
}

} // namespace

std::optional<OmissionReason> whyNoFoldScore(std::string_view name) {
    const std::string letters = lettersOf(wordsOf(name));
    for (const auto& [reason, spellings] : words::sideNames) {
        if (isOneOf(letters, spellings)) {
            return reason;
        }
    }
    if (contains(letters, "perclass") || contains(letters, "classwise") || contains(letters, "byclass")) {
        return OmissionReason::PerClass;
    }

    const Topic topic = understand(name).topic;
    if (topic == Topic::Unknown && (isUsualHyperparameter(name) || namesCount(name))) {
        return OmissionReason::Setting;
    }
    if (!isWholeName(name)) {
        return std::nullopt;
    }
    switch (topic) {
    case Topic::Params:
    case Topic::Parameter:
    case Topic::Size:
        return OmissionReason::Setting;
    case Topic::Spread:
        return understand(name).isMean ? OmissionReason::Summary : OmissionReason::Spread;
    case Topic::Other:
        return namesDuration(name) ? OmissionReason::Duration : OmissionReason::NotAScore;
    default:
        return std::nullopt;
    }
}

void explain(const SideValue& value, Findings& findings) {
    const ColumnName meaning = understand(value.label);
    const bool isSummary = isSummaryLabel(value.label);
    const bool isOfSearch = meaning.part == Part::Inner || meaning.part == Part::Train;
    const auto addFigure = [&](PrintedFigure::Kind kind) {
        findings.figures.push_back({kind, value.model, metricIn(value.label), value.number});
    };

    if (namesNonNestedScore(value.label) && !value.isOneOfList) {
        addFigure(PrintedFigure::Kind::NonNested);
    } else if (isSummary && namesExactFigure(value.label) && !isOfSearch && !value.isOneOfList) {
        const bool isSd = statisticsNamed(value.label).front() == Statistic::Sd;
        addFigure(isSd ? PrintedFigure::Kind::Sd : PrintedFigure::Kind::Mean);
    } else if (const auto reason = whyNoFoldScore(value.label)) {
        findings.dismissals.push_back({*reason, value.label, value.number});
    } else if (isSummary && !value.isOneOfList) {
        findings.dismissals.push_back({OmissionReason::Summary, value.label, value.number});
    } else if (meaning.topic == Topic::Score && isOfSearch && isWholeName(value.label)) {
        findings.dismissals.push_back({OmissionReason::Training, value.label, value.number});
    }
}

} // namespace ncv::inline import
