#include "core/import/readers/logs/mentions.h"

#include "core/base/text.h"
#include "core/import/names/announcements.h"
#include "core/import/names/vocabulary.h"
#include "core/study/metrics/catalogue.h"

#include <algorithm>
#include <optional>
#include <set>
#include <string_view>
#include <tuple>
#include <vector>

namespace ncv::inline import {
namespace {

using HeadingRank = NameSlot::Rank;

struct NamingCheck {
    std::set<std::string> names;
    std::set<std::string> clashing; ///< With two different scores for one fold.
    std::set<std::string> withOneFold;
    bool repeatsItself = false; ///< With the same score twice.
};

NamingCheck checkNaming(const ModelNames& naming, std::span<const Mention> values) {
    using View = std::string_view;
    std::map<std::tuple<std::string, std::string, View, View, View>, View> scores;
    std::map<View, std::string> scoreOfLabel;
    std::map<std::pair<std::string, View>, std::size_t> counts;
    NamingCheck check;
    for (const Mention& value : values) {
        if (!value.mayBeOuter()) {
            continue;
        }
        const std::string name = naming.at(value.line->number);
        if (check.names.insert(name).second) {
            check.withOneFold.insert(name);
        }
        if (++counts[{name, value.label}] > 1) {
            check.withOneFold.erase(name);
        }

        // "test AUC" and "auc" are one score.
        const auto [score, isNewLabel] = scoreOfLabel.try_emplace(value.label, value.label);
        if (const ColumnName& meaning = *value.meaning; isNewLabel && meaning.topic == Topic::Score &&
                                                        meaning.part != Part::Validation &&
                                                        meaning.part != Part::CrossValidation) {
            score->second = metricKey(meaning.metricAndExtra);
        }
        const auto [earlier, isNew] =
            scores.try_emplace({name, score->second, value.line->dataSet, value.line->repeat, value.fold}, value.text);
        if (!isNew && !value.fold.empty() && areSameNumber(earlier->second, value.text)) {
            check.repeatsItself = true;
        } else if (!isNew && !value.fold.empty()) {
            check.clashing.insert(name);
        }
    }
    return check;
}

ModelNames namingBy(std::span<const LogHeading> names, HeadingRank least,
                    const std::set<std::string>& passedOver = {}) {
    ModelNames naming{.areLabelled = least == HeadingRank::Labelled};
    std::map<std::size_t, HeadingRank> ranks;
    for (const LogHeading& name : names) {
        if (name.rank >= least && !passedOver.contains(name.text) && name.rank >= ranks[name.line]) {
            naming.fromLine[name.line] = name.text;
            ranks[name.line] = name.rank;
        }
    }
    return naming;
}

std::optional<ModelNames> namingThatHolds(std::span<const LogHeading> names, std::span<const Mention> values,
                                          HeadingRank least) {
    constexpr int mostRounds = 8;
    std::set<std::string> passedOver;
    for (int round = 0; round < mostRounds; ++round) {
        ModelNames naming = namingBy(names, least, passedOver);
        NamingCheck check = checkNaming(naming, values);
        std::erase_if(check.withOneFold, [&](const std::string& name) {
            return name.empty() || least == HeadingRank::Labelled || mentionsLearner(name);
        });
        // Where no fold has a number, headings above single scores more likely name the folds.
        const bool leavesSomeUnnamed = least == HeadingRank::Plain && check.names.contains("");
        if (leavesSomeUnnamed || (!check.withOneFold.empty() && values.front().fold.empty())) {
            break;
        }
        std::set<std::string> unfit = check.names.size() == 1 ? check.names : check.clashing;
        unfit.merge(check.withOneFold);
        if (unfit.empty()) {
            naming.isGuess = least == HeadingRank::Plain && !std::ranges::all_of(check.names, mentionsLearner);
            return naming;
        }
        passedOver.merge(unfit);
    }
    return std::nullopt;
}

} // namespace

std::string ModelNames::at(std::size_t line) const {
    const auto next = fromLine.upper_bound(line);
    return next == fromLine.begin() ? "" : std::prev(next)->second;
}

ModelNames modelNamesIn(std::span<const LogHeading> headings, std::span<const Mention> values) {
    std::vector<LogHeading> names;
    std::map<std::string_view, std::string> nameOf;
    for (const LogHeading& heading : headings) {
        const auto [entry, isNew] = nameOf.try_emplace(heading.text);
        if (isNew) {
            const std::string name = nameInHeading(heading.text);
            entry->second = heading.rank == HeadingRank::Labelled ? heading.text : mayNameModel(name) ? name : "";
        }
        if (!entry->second.empty()) {
            names.push_back({heading.line, heading.rank, entry->second});
        }
    }

    const NamingCheck asOne = checkNaming({}, values);
    const bool isUnnumbered = std::ranges::all_of(values, [](const Mention& value) { return value.fold.empty(); });
    const bool needsNames = isUnnumbered || !asOne.clashing.empty();
    for (const HeadingRank least : {HeadingRank::Labelled, HeadingRank::Marked, HeadingRank::Plain}) {
        const bool isTried = needsNames || (asOne.repeatsItself && least != HeadingRank::Plain);
        if (auto naming = isTried ? namingThatHolds(names, values, least) : std::nullopt) {
            return std::move(*naming);
        }
    }

    // One model keeps its name if that is plainly one.
    std::erase_if(names, [](const LogHeading& name) {
        return name.rank != HeadingRank::Labelled && !(name.rank == HeadingRank::Marked && mentionsLearner(name.text));
    });
    const bool isOneName =
        names.empty() || std::ranges::count(names, names.front().text, &LogHeading::text) == std::ssize(names);
    const ModelNames naming = namingBy(names, isOneName ? HeadingRank::Marked : HeadingRank::Labelled);
    const std::set<std::string> used = checkNaming(naming, values).names;
    return isOneName && used.size() > 1 ? ModelNames() : naming;
}

} // namespace ncv::inline import
