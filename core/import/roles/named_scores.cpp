#include "core/base/diagnostic.h"
#include "core/base/keywords.h"
#include "core/base/omission.h"
#include "core/base/text.h"
#include "core/import/names/vocabulary.h"
#include "core/import/names/word_table.h"
#include "core/import/read_options.h"
#include "core/import/roles/claims.h"
#include "core/import/roles/columns.h"
#include "core/import/roles/keys.h"
#include "core/import/roles/mapping.h"
#include "core/study/metrics/catalogue.h"

#include <algorithm>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

namespace ncv::inline import {
namespace {

/// Equal for a loss and its negation.
std::string unsignedKey(const std::string& metric) {
    const std::string key = metricKey(metric);
    return key.starts_with('-') ? key.substr(1) : key;
}

bool isSameSeries(const Claim& a, const Claim& b) {
    return a.mapping.model == b.mapping.model && unsignedKey(a.mapping.metric) == unsignedKey(b.mapping.metric);
}

bool isHeldOut(const Column& column) {
    if (column.chosen) {
        return column.chosen == Role::Outer;
    }
    return column.name.part == Part::Test || column.name.part == Part::Outer;
}

bool namesOuterMetric(const Column* column) {
    return !column->name.metric.empty() && (column->name.part == Part::Unstated || isHeldOut(*column));
}

/// Of two columns for one place, the one with the higher rank stays.
auto explicitness(const Column& column) {
    const Part part = column.name.part;
    const bool namesPart = part == Part::Inner || part == Part::Outer || part == Part::Test;
    return std::tuple(column.chosen.has_value(), !column.content.isEmpty(), !column.name.isMean, namesPart);
}

/// Gives each named score its series, then its role, and then its outer partner.
class NamedScores {
public:
    NamedScores(const ColumnFacts& facts, const Keys& keys, const Columns& scores) : facts_(facts), keys_(keys) {
        claims_.namesScores = true;
        for (const Column* column : scores) {
            claims_.columns.push_back({column, {}, Strength::AsScore});
            extrasOfMetric_[metricKey(column->name.metric)].insert(column->name.extra);
        }
        doubtful_ = withDoubtfulModels(scores);
        extrasAreTargets_ = !doubtful_.empty() && areOfDifferentTargets(doubtful_);
    }

    Claims claim() {
        for (Claim& claim : claims_.columns) {
            nameSeries(claim);
        }
        for (Claim& claim : claims_.columns) {
            claim.mapping.role = claim.column->chosen.value_or(roleByPart(claim));
        }
        noteDoubtfulModels();
        askAboutBareBesideValidation();
        dropRivals(Role::Outer);
        nameLoneOuterScore();
        for (const Role role : {Role::Inner, Role::Train}) {
            pairWithOuterScores(role);
            dropRivals(role);
        }
        return std::move(claims_);
    }

private:
    std::vector<Claim*> with(Role role) {
        std::vector<Claim*> found;
        for (Claim& claim : claims_.columns) {
            if (claim.mapping.role == role) {
                found.push_back(&claim);
            }
        }
        return found;
    }

    /// Left-over words name models where they vary over one metric: "svm_auc" beside "rf_auc".
    bool extraNamesModel(const ColumnName& name) {
        const std::set<std::string>& extras = extrasOfMetric_[metricKey(name.metric)];
        if (name.metric.empty()) {
            return name.extraIsModel && extras.size() > 1;
        }
        const bool varies = extras.size() > 1 && !extras.contains("") && !keys_.has(Role::Model);
        return name.extraIsModel || (varies && !extrasAreTargets_);
    }

    /// The columns whose left-over words would name models, if none of these is known as a learner: "height_mae" beside
    /// "weight_mae".
    Columns withDoubtfulModels(Columns scores) {
        std::erase_if(scores, [&](const Column* column) {
            return column->name.topic != Topic::Score || !extraNamesModel(column->name);
        });
        const auto isSurelyModel = [](const Column* column) {
            return column->name.extraIsModel || mentionsLearner(column->name.extra);
        };
        return std::ranges::any_of(scores, isSurelyModel) ? Columns() : scores;
    }

    /// Rival models have errors of about one size. Those of different targets need not, and must not be ranked.
    bool areOfDifferentTargets(const Columns& scores) const {
        if (facts_.options().unknownColumns) {
            return facts_.options().unknownColumnsAreMetrics();
        }
        return std::ranges::none_of(scores, [&](const Column* column) {
            Columns rivals = scores;
            std::erase_if(rivals, [&](const Column* other) {
                return other->name.metric != column->name.metric || other->name.extra == column->name.extra;
            });
            return facts_.resembles(*column, rivals);
        });
    }

    void noteDoubtfulModels() {
        if (doubtful_.empty() || facts_.options().unknownColumns) {
            return;
        }
        std::vector<std::string> names;
        for (const Column* column : doubtful_) {
            appendOnce(names, inQuotes(column->name.extra));
        }
        if (extrasAreTargets_) {
            const Choice asModels = choiceOf(UnknownColumns::Models, "They are models");
            const std::string sentence = cat("The scores of ", listInWords(names),
                                             " differ widely in size, so they were not compared as models.");
            claims_.notes.push_back(Diagnostic::note("unknown_columns", sentence, {.choices = {asModels}}));
            return;
        }
        const Choice asMetrics = choiceOf(UnknownColumns::Metrics, "They are targets or classes");
        claims_.notes.push_back(Diagnostic::note({"columns_as_models", "Columns were taken for models"},
                                                 cat(listInWords(names), " in the columns' names were read as models."),
                                                 {.choices = {asMetrics}}));
    }

    void nameSeries(Claim& claim) {
        const Column& column = *claim.column;
        ColumnMapping& mapping = claim.mapping;
        if (column.name.topic != Topic::Score) {
            // The user made it a score. Its name matters only if that tells it from others.
            if (facts_.chosenAs(*column.chosen).size() > 1) {
                std::string& name = facts_.options().unknownColumnsAreMetrics() ? mapping.metric : mapping.model;
                name = facts_.frame().label(column.index);
            } else if (column.chosen == Role::Outer &&
                       std::ranges::any_of(claims_.columns, namesOuterMetric, &Claim::column)) {
                mapping.metric = facts_.frame().label(column.index);
            }
        } else if (extraNamesModel(column.name)) {
            mapping.metric = column.name.metric;
            mapping.model = column.name.extra;
        } else {
            mapping.metric = column.name.metricAndExtra;
        }
        // Cells that carry their own % sign are read as fractions.
        if (contains(facts_.text(0, column), '%')) {
            mapping.metric = replaceAll(mapping.metric, " (%)", "");
        }
    }

    Role roleByPart(const Claim& claim) const {
        const auto another = [&](const std::function<bool(const Claim&)>& holds) {
            return std::ranges::any_of(claims_.columns,
                                       [&](const Claim& other) { return &other != &claim && holds(other); });
        };
        const auto innerIf = [](bool isInner) { return isInner ? Role::Inner : Role::Outer; };
        const auto heldOut = [](const Claim& other) { return isHeldOut(*other.column); };
        const auto bare = [](const Claim& other) {
            return other.column->name.part == Part::Unstated && !other.column->name.isMean;
        };
        const auto calledOuter = [](const Claim& other) { return other.column->name.part == Part::Outer; };
        const auto bareTwin = [&](const Claim& other) {
            return !other.column->chosen && other.column->name.part == Part::Unstated && isSameSeries(other, claim);
        };

        switch (claim.column->name.part) {
        case Part::Train:
            return Role::Train;
        case Part::Inner:
            return Role::Inner;
        case Part::Validation:
            // What is left of "best_val_auc" beside a bare "auc" is the score that chose the model.
            return innerIf(another(heldOut) ||
                           (hasAnyWord(facts_.header(*claim.column), words::best) && another(bareTwin)));
        case Part::CrossValidation:
            return innerIf(another(heldOut) || another(bare));
        case Part::Test:
            // A search's own "mean_test_score", beside the outer score.
            return innerIf(claim.column->name.isMean && keys_.foldsAreNamed && another(calledOuter));
        default:
            return innerIf(facts_.mentions(Topic::InnerOnly) && !another(bareTwin));
        }
    }

    /// Keras calls the training loss "loss" and the held-out one "val_loss"; others mean the reverse.
    void askAboutBareBesideValidation() {
        const auto isGuessed = [](const Claim* claim, Part part) {
            return !claim->column->chosen && claim->column->name.part == part;
        };
        for (const Claim* validation : with(Role::Outer)) {
            for (Claim* bare : with(Role::Outer)) {
                const bool isLossOfEpoch = facts_.frame().rowsAreEpochs && lowerCase(bare->mapping.metric) == "loss";
                if (!isGuessed(validation, Part::Validation) || !isGuessed(bare, Part::Unstated) ||
                    !(isLossOfEpoch || isSameSeries(*bare, *validation))) {
                    continue;
                }
                bare->mapping.role = Role::Train;
                if (facts_.frame().rowsAreEpochs) {
                    continue;
                }
                const Column& column = *bare->column;
                const std::string sentence = cat("Is ", facts_.quoted(column), " the training score beside ",
                                                 facts_.quoted(*validation->column), ", or the outer one?");
                claims_.questions.push_back(
                    facts_.question("training_or_outer", sentence, column,
                                    {facts_.choice(Role::Train, column), facts_.choice(Role::Outer, column)}));
            }
        }
    }

    static void leaveOut(Claim& claim) {
        claim.mapping = {.whyIgnored = claim.column->name.isMean ? OmissionReason::Summary : OmissionReason::Unpaired};
    }

    void dropRivals(Role role) {
        std::map<std::pair<std::string, std::string>, Claim*> holders;
        for (Claim* claim : with(role)) {
            Claim*& holder = holders[{claim->mapping.model, unsignedKey(claim->mapping.metric)}];
            if (!holder) {
                holder = claim;
                continue;
            }
            const Column& first = *holder->column;
            const Column& second = *claim->column;
            if (explicitness(second) == explicitness(first)) {
                const std::string sentence =
                    cat("Both ", facts_.quoted(first), " and ", facts_.quoted(second), " could be the ", keyword(role),
                        " score. Which column holds the ", keyword(role), " score?");
                claims_.questions.push_back(facts_.question("rival_columns", sentence, second,
                                                            {facts_.choice(role, first), facts_.choice(role, second)}));
            } else if (explicitness(second) > explicitness(first)) {
                std::swap(holder, claim);
            }
            leaveOut(*claim);
        }
    }

    /// "outer" beside "inner_auc" is an AUC too.
    void nameLoneOuterScore() {
        const std::vector<Claim*> outers = with(Role::Outer);
        if (outers.size() != 1 || keys_.has(Role::Metric)) {
            return;
        }
        ColumnMapping& outer = outers.front()->mapping;
        for (const Role role : {Role::Inner, Role::Train}) {
            const std::vector<Claim*> partners = with(role);
            if (outer.metric.empty() && partners.size() == 1 && partners.front()->mapping.model == outer.model) {
                outer.metric = partners.front()->mapping.metric;
            }
        }
    }

    std::vector<Claim*> outerScoresOfModel(const Claim& claim) {
        std::vector<Claim*> outers = with(Role::Outer);
        std::erase_if(outers, [&](const Claim* outer) { return outer->mapping.model != claim.mapping.model; });
        return outers;
    }

    /// The outer score that a training or inner score belongs to. Null if the names do not tell.
    const Claim* partnerOf(const Claim& claim) {
        const std::vector<Claim*> outers = outerScoresOfModel(claim);
        const std::string& metric = claim.mapping.metric;
        for (const std::string& wanted :
             {metric, metric.empty() ? facts_.options().tunedMetric.value_or("") : metric}) {
            const auto found = std::ranges::find(outers, unsignedKey(wanted),
                                                 [](const Claim* outer) { return unsignedKey(outer->mapping.metric); });
            if (found != outers.end()) {
                return *found;
            }
        }
        if (outers.size() != 1) {
            return nullptr;
        }
        const bool eitherIsUnnamed = metric.empty() || outers.front()->mapping.metric.empty();
        return claim.column->chosen || eitherIsUnnamed ? outers.front() : nullptr;
    }

    void tellUnpaired(const Claim& claim) {
        const Column& column = *claim.column;
        const std::vector<Claim*> outers = outerScoresOfModel(claim);
        if (!claim.mapping.metric.empty() || outers.empty()) {
            claims_.notes.push_back(
                Diagnostic::note({"unpaired_column", "A column of scores was left out"},
                                 cat(facts_.quoted(column),
                                     " was left out, because no outer score of the same metric stands beside it.")));
            return;
        }

        std::vector<Choice> choices;
        for (const Claim* outer : outers) {
            choices.push_back(
                {Setting::TunedMetric, outer->mapping.metric, cat("It is ", metricLabel(outer->mapping.metric))});
        }
        // Whoever picks a metric expects that metric's gap, but picking it does not say that it was the one tuned.
        const std::string picked = unsignedKey(facts_.options().metric);
        const bool isPicked = std::ranges::any_of(
            outers, [&](const Claim* outer) { return unsignedKey(outer->mapping.metric) == picked; });
        if (isPicked) {
            choices.insert(choices.begin(), facts_.choice(Role::Ignore, column));
            choices.front().label = "Leave it out";
            claims_.questions.push_back(facts_.question(
                "which_metric", cat(facts_.quoted(column), " does not say which metric it is. Which metric was tuned?"),
                column, std::move(choices)));
        } else {
            claims_.notes.push_back(Diagnostic::note(
                {"unpaired_column", "A column of scores was left out"},
                cat(facts_.quoted(column), " was left out, because it does not say which metric it is."),
                {"Say which was tuned, or put that in the column's name.", std::move(choices)}));
        }
    }

    void pairWithOuterScores(Role role) {
        if (with(Role::Outer).empty()) {
            return;
        }
        for (Claim* claim : with(role)) {
            const Claim* outer = partnerOf(*claim);
            if (!outer) {
                tellUnpaired(*claim);
                leaveOut(*claim);
                continue;
            }
            ColumnMapping& mapping = claim->mapping;
            const bool bothAreNamed = !mapping.metric.empty() && !outer->mapping.metric.empty();
            mapping.negate = bothAreNamed && metricKindOf(mapping.metric).namedNegative !=
                                                 metricKindOf(outer->mapping.metric).namedNegative;
            mapping.metric = outer->mapping.metric;
        }
    }

    const ColumnFacts& facts_;
    const Keys& keys_;
    std::map<std::string, std::set<std::string>> extrasOfMetric_;
    Columns doubtful_; ///< The columns whose left-over words may name targets rather than models.
    bool extrasAreTargets_ = false;
    Claims claims_;
};

} // namespace

Claims claimNamedScores(const ColumnFacts& facts, const Keys& keys, const Columns& scores) {
    return NamedScores(facts, keys, scores).claim();
}

} // namespace ncv::inline import
