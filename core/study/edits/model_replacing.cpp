#include "core/study/edits/model_replacing.h"

#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/study/data_sets.h"
#include "core/study/edits/model_editing.h"
#include "core/study/metrics/catalogue.h"

#include <algorithm>
#include <ranges>
#include <set>
#include <utility>

namespace ncv::inline study {
namespace {

/// Puts the study's last model in the place of another.
void moveLastOver(Study& study, std::size_t replaced) {
    Model newer = std::move(study.models.back());
    study.models.pop_back();
    newer.name = study.models[replaced].name;
    newer.mark = study.models[replaced].mark;
    newer.readAs = study.models[replaced].readAs;
    if (!newer.candidates) {
        newer.candidates = study.models[replaced].candidates;
    }
    study.models[replaced] = std::move(newer);
}

std::size_t countScores(const Study& study) {
    std::size_t count = 0;
    for (const Model& model : study.models) {
        for (const Scores& row : model.series | std::views::transform(&Series::rows) | std::views::join) {
            count += sumOf(std::array{&row.train, &row.inner, &row.outer},
                           [](const Cell* cell) { return cell->number() ? 1U : 0U; });
        }
    }
    return count;
}

std::optional<std::size_t> namesakeOf(const Study& study, const Study& newer, const Model& model, SeriesId shown) {
    const std::string& dataSet = newer.dataSets[model.dataSet].name;
    std::optional<std::size_t> spelledAlike;
    for (std::size_t index = 0; index < study.models.size(); ++index) {
        const Model& own = study.models[index];
        const bool isOnDataSet = dataSet.empty() ? own.dataSet == study.models[shown.model].dataSet
                                                 : study.dataSets[own.dataSet].name == dataSet;
        if (isOnDataSet && !own.name.empty() && own.name == model.name) {
            return index;
        }
        if (isOnDataSet && !own.name.empty() && spellingKey(own.name) == spellingKey(model.name)) {
            spelledAlike = index;
        }
    }
    return spelledAlike;
}

} // namespace

void takeChangedNames(Study& newer, const Study& study) {
    const bool isSameFile = !newer.reading.origins.empty() &&
                            contains(study.reading.origins, newer.reading.origins.front().paths, &ImportOrigin::paths);
    const auto nameNow = []<typename Named>(const std::vector<Named>& all, const std::string& read) {
        const auto found = std::ranges::find(all, read, &Named::readAs);
        const bool isChanged = !read.empty() && found != all.end() && !contains(all, read, &Named::name);
        return isChanged ? found->name : read;
    };
    for (Metric& metric : newer.metrics) {
        if (const std::string name = nameNow(study.metrics, metric.name);
            (isSameFile || metric.kind.id.empty()) && !contains(newer.metrics, name, &Metric::name)) {
            metric.rename(name);
        }
    }
    const std::vector<std::string> read = distinctModelNames(newer);
    for (Model& model : newer.models) {
        if (const std::string name = nameNow(study.models, model.name); !contains(read, name)) {
            model.name = name;
        }
    }
}

void takeModelFromMetricName(Study& newer, const Study& study) {
    if (newer.models.size() != 1 || newer.metrics.size() != 1 || !newer.models.front().name.empty()) {
        return;
    }
    const std::string whole = newer.metrics.front().name;
    const auto isKnownMetric = [&](const std::string& name) {
        return std::ranges::any_of(study.metrics,
                                   [&](const Metric& own) { return metricKey(own.name) == metricKey(name); });
    };
    const auto startsWithModel = [&](const Model& model) {
        return !model.name.empty() && whole.starts_with(model.name + " ");
    };
    if (isKnownMetric(whole) || std::ranges::none_of(study.models, startsWithModel)) {
        return;
    }
    for (std::size_t space = whole.find(' '); space != std::string::npos; space = whole.find(' ', space + 1)) {
        if (const std::string metric = whole.substr(space + 1); isKnownMetric(metric)) {
            newer.models.front().name = whole.substr(0, space);
            newer.metrics.front().rename(metric);
            return;
        }
    }
}

std::optional<std::string> modelMentionedIn(std::string_view text, const Study& study) {
    const std::vector<Word> words = wordsOf(text);
    std::optional<std::string> longest;
    for (const Model& model : study.models) {
        const bool isMentioned = !std::ranges::search(words, wordsOf(model.name), {}, &Word::text, &Word::text).empty();
        if (isMentioned && model.name.size() > longest.value_or("").size()) {
            longest = model.name;
        }
    }
    return longest;
}

std::vector<std::size_t> modelsToReplace(const Study& study, const Study& newer, SeriesId shown) {
    std::vector<std::size_t> namesakes;
    for (const Model& model : newer.models) {
        appendIfAny(namesakes, namesakeOf(study, newer, model, shown));
    }
    if (std::set(namesakes.begin(), namesakes.end()).size() == newer.models.size()) {
        return namesakes;
    }

    const std::string& dataSet = newer.dataSets.front().name;
    const bool suitsShown = dataSet.empty() || dataSet == study.dataSets[study.models[shown.model].dataSet].name;
    const bool namesAnother = !newer.models.front().name.empty() && !study.models[shown.model].name.empty();
    if (newer.models.size() == 1 && suitsShown && !namesAnother) {
        return {shown.model};
    }
    return {};
}

Result<Study> withModelsReplaced(Study study, Study newer, SeriesId shown) {
    const std::vector<std::size_t> replaced = modelsToReplace(study, newer, shown);
    const bool isLoneAndUnnamed = study.models.size() == 1 && study.models.front().name.empty();
    Result<Study> merged = withModelsAdded(std::move(study), std::move(newer), shown, EmptyNamesake::Stays);
    if (!merged) {
        return merged;
    }
    for (const std::size_t index : replaced | std::views::reverse) {
        moveLastOver(*merged, index);
    }
    // The scores that were replaced no longer count as read.
    merged->reading.scores = std::min(merged->reading.scores, countScores(*merged));
    if (isLoneAndUnnamed) {
        merged->models.front().name.clear();
    }

    return merged;
}

std::vector<std::size_t> metricsLostByReplacing(const Study& study, const Study& newer, SeriesId shown) {
    const Result<Study> after = withModelsReplaced(study, newer, shown);
    const std::vector<std::size_t> replaced = modelsToReplace(study, newer, shown);
    std::vector<std::size_t> lost;
    for (std::size_t metric = 0; after && metric < study.metrics.size(); ++metric) {
        const auto losesIt = [&](std::size_t model) {
            return hasScores(study.models[model].series[metric]) && !hasScores(after->models[model].series[metric]);
        };
        if (std::ranges::any_of(replaced, losesIt)) {
            lost.push_back(metric);
        }
    }
    return lost;
}

} // namespace ncv::inline study
