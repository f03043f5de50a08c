#include "core/import/readers/logs/unscored_models.h"

#include "core/base/text.h"
#include "core/import/names/announcements.h"
#include "core/import/names/vocabulary.h"
#include "core/import/readers/logs/log_line.h"

#include <algorithm>
#include <cstddef>
#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace ncv {
namespace {

/// In lower case. Empty unless a label, or a heading that names a known learner, gives a model on this line.
std::string modelOpenedBy(const LogLine& line) {
    if (const LabelledValue* label = line.about(Topic::Model)) {
        return lowerCase(label->value);
    }
    if (line.kind != LogLineKind::Plain || !line.values.empty() || line.subject.empty()) {
        return "";
    }
    const bool isHeading = contains("=-*#[", line.message.front()) || isAnnouncement(line.message);
    const std::string name = isHeading ? nameInHeading(line.message) : "";
    return mentionsLearner(name) ? lowerCase(name) : "";
}

bool givesResult(const LogLine& line) {
    return line.kind == LogLineKind::Plain && hasScore(line);
}

} // namespace

std::vector<bool> areProgressOfUnscoredModels(std::span<const LogLine> lines) {
    constexpr std::size_t mostModels = 200; // Bounds the search for their names.
    std::vector<std::string> models;
    std::set<std::string> scored;
    std::set<std::string> wordsOfResults;
    for (const LogLine& line : lines) {
        const std::string opened = modelOpenedBy(line);
        // Keras heads the summary of a network in the same way.
        const bool opens = !opened.empty() && !contains(opened, "sequential") && !contains(opened, "functional");
        models.push_back(opens || models.empty() ? opened : models.back());
        if (givesResult(line)) {
            scored.insert(models.back());
            wordsOfResults.insert(lowerCase(patternOf(line)));
        }
    }
    scored.erase("");

    // Models may also be trained one after another, and then be named on their lines of results.
    std::map<std::string, bool> isUnscored{{"", false}};
    std::vector<bool> result(lines.size());
    for (std::size_t index = 0; index < lines.size() && !scored.empty() && isUnscored.size() <= mostModels; ++index) {
        if (lines[index].kind != LogLineKind::Progress || !lines[index].hadScore) {
            continue;
        }
        const std::string& model = models[index];
        const auto [entry, isNew] = isUnscored.try_emplace(model);
        if (isNew) {
            const auto namesIt = [&](const std::string& words) { return contains(words, model); };
            const auto isAlike = [&](const std::string& other) { return namesIt(other) || contains(model, other); };
            entry->second = std::ranges::none_of(scored, isAlike) && std::ranges::none_of(wordsOfResults, namesIt);
        }
        result[index] = entry->second;
    }
    return result;
}

} // namespace ncv
