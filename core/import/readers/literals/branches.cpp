#include "core/import/readers/literals/branches.h"

#include "core/base/numbers.h"
#include "core/base/result.h"
#include "core/base/text.h"

#include <algorithm>
#include <span>
#include <tuple>
#include <utility>

namespace ncv {
namespace {

class BranchJoiner {
public:
    explicit BranchJoiner(NameCache& meaning) : meaning_(meaning) {}

    std::optional<Records> join(std::vector<Branch>& branches) {
        std::vector<Branch*> scored;
        ScoreEvidence strongest = ScoreEvidence::Fractions;
        for (Branch& branch : branches) {
            branch.key = wraps(branch) ? "" : branch.key;
            const ScoreEvidence evidence = scoreEvidence(branch.key, branch.records, meaning_);
            if (evidence > strongest) {
                scored.clear();
                strongest = evidence;
            }
            if (evidence == strongest) {
                scored.push_back(&branch);
            }
        }
        if (scored.empty()) {
            return std::nullopt;
        }
        const auto isModel = [&](const Branch* branch) {
            return meaning_(branch->key).topic == Topic::Unknown ||
                   (meaning_(branch->key).extraIsModel && !branch->records.has(""));
        };
        const auto isOneListLikeFirst = [&](const Branch* b) {
            return b->records.has("") && b->records.columns.size() <= 2 &&
                   b->records.rows == scored.front()->records.rows && !b->records.has("repeat");
        };
        if (std::ranges::all_of(scored, isModel) && !std::ranges::all_of(scored, isOneListLikeFirst)) {
            return stacked(scored);
        }
        return sideBySide(branches, scored);
    }

private:
    /// "results", "folds" and "data" only wrap their content; "svm" and "test_auc" say something about it.
    bool wraps(const Branch& branch) {
        const ColumnName& name = meaning_(branch.key);
        const bool hasNames = std::ranges::any_of(branch.records.columns, [&](const RecordColumn& c) {
            return meaning_(c.name).topic == Topic::Score || meaning_(c.name).topic == Topic::Model;
        });
        const bool isVague = name.topic == Topic::Score && name.metric.empty() && name.part == Part::Unstated &&
                             (name.extra.empty() || hasNames);
        const bool isContainer = labelsRows(meaning_(branch.key).topic) && !branch.records.has("");
        return isContainer || (isVague && !branch.records.has("")) ||
               (hasNames && branch.records.columns.size() > 2 && name.topic == Topic::Score && name.metric.empty() &&
                name.part == Part::Outer);
    }

    static Records stacked(const std::vector<Branch*>& models) {
        Records all;
        for (Branch* branch : models) {
            if (models.size() > 1) {
                branch->records.add(branch->records.has("model") ? "dataset" : "model",
                                    {branch->member->key, branch->member->line});
            }
            all.append(branch->records);
        }
        return all;
    }

    Records sideBySide(std::vector<Branch>& branches, const std::vector<Branch*>& scored) {
        const auto rank = [&](const Branch* branch) {
            const bool hasFolds = std::ranges::any_of(
                branch->records.columns, [&](const RecordColumn& c) { return meaning_(c.name).topic == Topic::Fold; });
            const Part part = meaning_(branch->key).part;
            return std::tuple(part != Part::Inner && part != Part::Train, hasFolds,
                              branch->key.empty() ? branch->records.rows : 0);
        };
        const Branch& main = **std::ranges::max_element(scored, {}, rank);
        Records all{.rows = main.records.rows};
        for (Branch& branch : branches) {
            const bool isScoreList =
                std::ranges::count(scored, &branch) > 0 && branch.records.has("") && branch.records.columns.size() == 1;
            if (branch.records.rows != all.rows && isScoreList && main.records.columns.size() == 1 &&
                meaning_(branch.key).part != Part::Inner) {
                throw Refusal("uneven_lists",
                              cat(inQuotes(branch.key), " has ", counted(branch.records.rows, "value"), ", but ",
                                  inQuotes(main.key), " has ", all.rows, "."),
                              {"Give every list one value for each fold, with NaN for a fold that failed."},
                              {.line = branch.member->line});
            }
            if (branch.records.rows == all.rows && (&branch == &main || !branch.key.empty())) {
                addBeside(all, branch);
            }
        }
        return all;
    }

    void addBeside(Records& all, Branch& branch) {
        for (RecordColumn& column : branch.records.columns) {
            const bool isLabel = column.name == "index" || labelsRows(meaning_(column.name).topic);
            column.name = isLabel ? column.name : nameBelow(branch.key, column.name);
            const auto same = std::ranges::find(all.columns, column.name, &RecordColumn::name);
            if (same == all.columns.end()) {
                all.columns.push_back(std::move(column));
            } else if (isLabel &&
                       !std::ranges::equal(same->items, column.items, {}, &RecordCell::source, &RecordCell::source)) {
                throw Refusal("uneven_lists",
                              cat(inQuotes(branch.key),
                                  " lists other folds, or lists them in another order, than the values beside it."),
                              {"Save one record for each fold."}, {.line = branch.member->line});
            }
        }
    }

    NameCache& meaning_;
};

} // namespace

ScoreEvidence scoreEvidence(const std::string& key, const Records& records, NameCache& meaning) {
    ScoreEvidence evidence = ScoreEvidence::None;
    for (const RecordColumn& column : records.columns) {
        const ColumnName& name = meaning(nameBelow(key, column.name));
        const auto sample = std::span(column.items).first(std::min<std::size_t>(column.items.size(), 50));
        const auto any = [&](auto holds) {
            return std::ranges::any_of(sample, [&](const RecordCell& item) { return holds(literalText(item.source)); });
        };
        if (name.topic == Topic::Score && any(looksNumeric) &&
            !(name.metric.empty() && !name.extra.empty() &&
              !any([](const auto& text) { return contains(text, '.'); }))) {
            return ScoreEvidence::Named;
        }
        const bool isFraction = any([](const std::string& text) { return contains(text, '.') && looksNumeric(text); });
        evidence = name.topic <= Topic::Fold && isFraction ? ScoreEvidence::Fractions : evidence;
    }
    return evidence;
}

std::optional<Records> joinBranches(std::vector<Branch>& branches, NameCache& meaning) {
    return BranchJoiner(meaning).join(branches);
}

} // namespace ncv
