#include "core/import/readers/logs/mentions.h"

#include "core/base/result.h"
#include "core/base/text.h"
#include "core/import/common_diagnostics.h"
#include "core/import/names/announcements.h"
#include "core/import/names/statistics.h"
#include "core/import/readers/side_values.h"
#include "core/study/metrics/catalogue.h"
#include "core/table/number_cells.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <tuple>
#include <utility>

namespace ncv::inline import {
namespace {

using Mentions = std::vector<Mention>;

void addListItems(Mentions& mentions, Mention mention, std::string_view list) {
    const std::vector<std::string_view> items = itemsOf(list);
    const Place place{.line = mention.lineNumber};
    if (list.starts_with('[') && !list.ends_with(']')) {
        throw Refusal(listWithOneBracket(place));
    }
    if (std::ranges::any_of(items, isEllipsis)) {
        throw Refusal(rowsCutAt(place));
    }

    const LogicalLine line{mention.line->text, mention.line->number};
    for (std::size_t index = 0; index < items.size(); ++index) {
        mention.text = items[index].empty() ? "NA" : items[index];
        mention.lineNumber = contains(list, '\n') ? line.numberOf(items[index]) : line.number;
        mention.fold = cat(index + 1);
        mentions.push_back(mention);
    }
}

/// By the words before each, as in "SVM: auc=0.8 | RF: auc=0.7", or else by their order.
void tellEqualLabelsApart(Mentions& mentions, const MaskedLine& line) {
    std::map<std::string, std::vector<Mention*>> byLabel;
    for (Mention& mention : mentions) {
        if (mention.slot->kind == ValueSlot::Kind::Number) {
            byLabel[mention.label].push_back(&mention);
        }
    }
    for (const auto& [label, alike] : byLabel) {
        const bool haveSubjects = !alike.front()->slot->subject.empty() &&
                                  alike.front()->slot->subject.begin != alike.back()->slot->subject.begin;
        for (std::size_t index = 0; alike.size() > 1 && index < alike.size(); ++index) {
            Mention& mention = *alike[index];
            if (mention.line->shape->tool == ToolLineKind::Round) {
                // Of a booster's sets, the first is the training set.
                mention.label = index + 1 < alike.size() ? cat("train ", understand(label).metric) : label;
            } else if (haveSubjects) {
                mention.label = cat(line.original(mention.slot->subject), levelSeparator, label);
            } else {
                mention.label = trim(cat(label, " ", index + 1));
                mention.isNamedByOrder = !label.empty();
            }
        }
    }
}

/// The values of one label in one kind of line.
using Group = std::vector<Mention*>;

std::vector<Group> groupsOf(Mentions& mentions) {
    std::map<std::tuple<std::string_view, bool, std::size_t, bool>, std::size_t> indices;
    std::vector<Group> groups;
    for (Mention& mention : mentions) {
        const bool hasSpread = !mention.spreads.empty() && mention.meaning->part != Part::Inner;
        const auto key = std::tuple(std::string_view(mention.label), mention.line->namesFold,
                                    mention.isListed() ? mention.line->number : 0, hasSpread);
        const std::size_t index = indices.try_emplace(key, groups.size()).first->second;
        groups.resize(indices.size());
        groups[index].push_back(&mention);
    }
    return groups;
}

/// In "auc: 0.81" above "Fold 1 done", the fold is named after its scores.
void takeFoldsNamedLast(Group& group, const LogLines& log) {
    const std::size_t visits = log.visits.size();
    if (group.front()->line->visit == 0 && group.back()->line->visit + 2 == visits && group.size() + 1 >= visits) {
        for (Mention* mention : group) {
            mention->fold = log.visits[mention->line->visit + 1].fold;
        }
    }
}

/// What the last fold has once more than every other closes the run, as a score of all folds together does.
void dropClosingValues(Group& group) {
    std::map<std::string_view, std::map<std::size_t, Group>> byFoldAndVisit;
    for (Mention* mention : group) {
        byFoldAndVisit[mention->fold][mention->line->visit].push_back(mention);
    }
    const auto comesOnce = [&](const auto& fold) {
        return fold.first == group.back()->fold ||
               std::ranges::all_of(fold.second, [](const auto& visit) { return visit.second.size() == 1; });
    };
    if (std::ranges::all_of(byFoldAndVisit, comesOnce)) {
        const auto& last = byFoldAndVisit[group.back()->fold];
        std::erase_if(group, [&](const Mention* mention) {
            return last.contains(mention->line->visit) && last.at(mention->line->visit).front() != mention;
        });
    }
}

/// Without numbers for the folds, only a heading such as "Average" shows that a score is of them all.
void dropValuesUnderSummaries(Group& group, const LogLines& log) {
    std::set<const Mention*> closing;
    for (std::size_t index = 1; index < group.size(); ++index) {
        const auto first = std::ranges::upper_bound(log.headings, group[index - 1]->lineNumber, {}, &LogHeading::line);
        const auto end = std::ranges::upper_bound(log.headings, group[index]->lineNumber, {}, &LogHeading::line);
        if (first < end && mentionsSummary(std::prev(end)->text)) {
            closing.insert(group[index]);
        }
    }
    if (2 * closing.size() < group.size()) {
        std::erase_if(group, [&](const Mention* mention) { return closing.contains(mention); });
    }
}

/// Among lists that are named after models, any other of their length may be a model's too, whatever its name.
bool hasSiblingList(const Group& list, const std::vector<Group>& groups) {
    return std::ranges::any_of(groups, [&](const Group& other) {
        const Mention* first = other.empty() ? nullptr : other.front();
        return first != nullptr && first->isListed() && other.size() == list.size() &&
               first->meaning->topic == Topic::Unknown && !whyNoFoldScore(first->label);
    });
}

bool comesInEachFold(Group& group, const std::vector<Group>& groups, const LogLines& log, bool hasNumberedScores) {
    const Mention& first = *group.front();
    if (first.slot->kind == ValueSlot::Kind::Duration) {
        return false;
    }
    if (first.isListed()) {
        const auto isFraction = [](const Mention* item) { return !isDigits(item->text); };
        const bool mayBeScores = first.meaning->topic == Topic::Score || std::ranges::any_of(group, isFraction);
        return !hasNumberedScores && !first.line->namesFold && mayBeScores &&
               (!whyNoFoldScore(first.label) || hasSiblingList(group, groups));
    }
    if (first.line->namesFold) {
        return true;
    }
    if (log.visits.size() < 3) {
        const bool sumsUp =
            first.meaning->part != Part::Inner && (isSummaryLabel(first.label) || !first.spreads.empty());
        std::ranges::for_each(group, [](Mention* mention) { mention->fold.clear(); });
        dropValuesUnderSummaries(group, log);
        const bool isBullet = contains("-*", trim(first.line->text).front()) && trim(first.line->text)[1] == ' ';
        return group.size() > 1 && !sumsUp && (first.label.empty() ? isBullet : !isDigits(first.label));
    }

    takeFoldsNamedLast(group, log);
    std::erase_if(group, [](const Mention* mention) { return mention->fold.empty(); });
    if (std::ranges::all_of(group, [&](const Mention* mention) { return mention->fold == group.front()->fold; })) {
        return false;
    }
    dropClosingValues(group);
    return true;
}

/// Whether the later values only say the earlier ones again, under a label that adds nothing.
bool recaps(const Group& later, const Group& earlier) {
    const ColumnName& name = *later.front()->meaning;
    const ColumnName& original = *earlier.front()->meaning;
    const bool addsNothing = (name.metric.empty() || metricKey(name.metric) == metricKey(original.metric)) &&
                             (name.part == Part::Unstated || name.part == original.part) &&
                             (name.extra.empty() || name.extra == original.extra || later.front()->isListed());
    return addsNothing && later.front()->lineNumber > earlier.back()->lineNumber && earlier.front()->mayBeOuter() &&
           std::ranges::equal(later, earlier, areSameNumber, &Mention::text, &Mention::text);
}

/// The print with more digits stays.
void takeRecap(const Group& recap, const Group& original, Findings& findings) {
    for (std::size_t index = 0; index < recap.size(); ++index) {
        if (recap[index]->text.size() > original[index]->text.size() &&
            contains(recap[index]->text, '%') == contains(original[index]->text, '%') &&
            PrintedNumber::read(recap[index]->text)->shows(PrintedNumber::read(original[index]->text)->value, 1)) {
            std::swap(recap[index]->text, original[index]->text);
            std::swap(recap[index]->lineNumber, original[index]->lineNumber);
        }
        findings.dismissals.push_back({OmissionReason::Repetition, "", recap[index]->excerpt()});
    }
}

void explainSideValue(const Mention& mention, const LogLines& log, Findings& findings) {
    if (mention.slot->kind == ValueSlot::Kind::Duration) {
        findings.dismissals.push_back({OmissionReason::Duration, "", mention.excerpt()});
        return;
    }
    const auto heading = std::ranges::upper_bound(log.headings, mention.lineNumber, {}, &LogHeading::line);
    SideValue value{.label = mention.label, .number = mention.excerpt(), .isOneOfList = mention.isListed()};
    const auto above =
        std::find_if(std::make_reverse_iterator(heading), log.headings.rend(), [](const LogHeading& any) {
            return any.rank != NameSlot::Rank::Plain && mayNameModel(nameInHeading(any.text));
        });
    value.model = above == log.headings.rend() ? "" : nameInHeading(above->text);
    // Under "Average over the folds", a bare score is that average.
    if (heading != log.headings.begin() && mention.meaning->topic == Topic::Score && !mention.isListed() &&
        isSummaryLabel(std::prev(heading)->text) && !isSummaryLabel(mention.label)) {
        value.label = cat(std::prev(heading)->text, " ", mention.label);
    }
    explain(value, findings);
}

} // namespace

bool Mention::mayBeOuter() const {
    if (slot->kind == ValueSlot::Kind::Text || slot->kind == ValueSlot::Kind::Duration) {
        return false;
    }
    if (meaning->topic == Topic::Score) {
        return meaning->part != Part::Train && meaning->part != Part::Inner;
    }
    const bool isUnknown = meaning->topic == Topic::Unknown && !isUsualHyperparameter(label) && !isDigits(text);
    return isUnknown || label.empty() || isDigits(label);
}

bool areSameNumber(std::string_view a, std::string_view b) {
    const auto first = PrintedNumber::read(a);
    const auto second = PrintedNumber::read(b);
    return first && second && std::ranges::any_of(onEachScale(*first), [&](PrintedNumber scaled) {
               // A format such as %d cuts digits off without rounding.
               return a == b || (scaled.unit != second->unit &&
                                 std::abs(scaled.value - second->value) < std::max(scaled.unit, second->unit));
           });
}

std::vector<Mention> mentionsOn(const ValueLine& line, DecimalMark mark, NameCache& meanings) {
    const MaskedLine masked(line.text, mark);
    Mentions mentions;
    for (const ValueSlot& slot : line.shape->values) {
        Mention mention{.line = &line,
                        .slot = &slot,
                        .label = labelOf(slot, masked),
                        .text = masked.original(slot.value),
                        .lineNumber = line.number,
                        .fold = std::string(line.fold)};
        const ColumnName& bare = meanings(mention.label);
        if (line.part && (bare.topic == Topic::Score || bare.topic == Topic::Size) && bare.part == Part::Unstated) {
            mention.label = cat(wordFor(*line.part), " ", mention.label);
        }
        for (const TextSpan spread : slot.spreads) {
            mention.spreads.push_back(masked.original(spread));
        }
        mentions.push_back(std::move(mention));
    }
    tellEqualLabelsApart(mentions, masked);

    Mentions values;
    for (Mention& mention : mentions) {
        mention.meaning = &meanings(mention.label);
        if (mention.isListed()) {
            addListItems(values, mention, mention.text);
        } else {
            values.push_back(std::move(mention));
        }
    }
    return values;
}

std::vector<Mention> valuesOfFolds(const LogLines& log, NameCache& meanings, Findings& findings) {
    Mentions all;
    for (const ValueLine& line : log.lines) {
        if (!line.isProgress) {
            append(all, mentionsOn(line, log.mark, meanings));
        }
    }

    // Where the folds have lines of their own, a list is of something else, such as the classes.
    std::vector<Group> groups = groupsOf(all);
    std::ranges::stable_partition(groups, [](const Group& group) { return !group.front()->isListed(); });
    bool hasNumberedScores = false;
    std::vector<const Group*> kept;
    std::set<const Mention*> ofFolds;
    std::set<const Mention*> repeated;
    for (Group& group : groups) {
        constexpr std::size_t mostCompared = 1000;
        const auto candidates = firstItems(kept, mostCompared);
        const auto original = std::ranges::find_if(
            candidates, [&](const Group* other) { return !(*other).front()->isListed() && recaps(group, *other); });
        if (original != candidates.end()) {
            takeRecap(group, **original, findings);
            repeated.insert(group.begin(), group.end());
        } else if (comesInEachFold(group, groups, log, hasNumberedScores)) {
            const Mention& first = *group.front();
            hasNumberedScores = hasNumberedScores || (!first.isListed() && !first.fold.empty() && first.mayBeOuter());
            kept.push_back(&group);
            ofFolds.insert(group.begin(), group.end());
        }
    }

    // Beside scores of known names, an unknown label that comes again and again in a fold is not one of them.
    const auto namesScore = [](const Group* group) {
        return group->front()->meaning->topic == Topic::Score && group->front()->mayBeOuter();
    };
    const auto areOfOneFold = [](const Mention* a, const Mention* b) {
        return !a->fold.empty() && a->line->visit == b->line->visit && !a->isListed();
    };
    for (const Group* group : std::ranges::any_of(kept, namesScore) ? kept : std::vector<const Group*>()) {
        if (!namesScore(group) && group->front()->mayBeOuter() &&
            std::ranges::adjacent_find(*group, areOfOneFold) != group->end()) {
            std::ranges::for_each(*group, [&](const Mention* mention) { ofFolds.erase(mention); });
        }
    }

    // Beside lists, single values without a fold sum those up.
    const bool hasLists = std::ranges::any_of(ofFolds, &Mention::isListed);
    Mentions values;
    for (Mention& mention : all) {
        for (const std::string_view spread : mention.spreads) {
            findings.dismiss(OmissionReason::Spread, "", spread, originAt(mention.lineNumber, 0));
        }
        if (ofFolds.contains(&mention) && (!hasLists || mention.isListed())) {
            values.push_back(std::move(mention));
        } else if (!repeated.contains(&mention)) {
            explainSideValue(mention, log, findings);
        }
    }
    return values;
}

} // namespace ncv::inline import
