#include "tests/benchmarks/coverage/tables.h"

#include "core/base/moments.h"
#include "core/base/ranges.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>

namespace ncv::simulation {
namespace {

using Cells = std::vector<std::string>;

enum class Worst { Lowest, Highest };

/// One of a tally's sets of rates.
struct Finding {
    std::string_view title;
    Rates Tally::* rates = nullptr;
    Worst worst = Worst::Lowest;
};

constexpr Finding coverageFinding{"Coverage", &Tally::coverage, Worst::Lowest};
constexpr Finding absenceFinding{"No interval", &Tally::absentIntervals, Worst::Highest};
constexpr Finding falsePositiveFinding{"False positives", &Tally::falsePositives, Worst::Highest};
constexpr Finding powerFinding{"Power", &Tally::power, Worst::Lowest};
constexpr Finding cautionFinding{"Cautions on clean data", &Tally::cautions, Worst::Highest};
constexpr Finding wrongFoldFinding{"Wrong folds found", &Tally::wrongFoldsFound, Worst::Lowest};

/// The cases that one row of a table sums up.
struct Group {
    std::string name;
    std::vector<const Tally*> cases;
};

std::string designOf(const Tally& tally) {
    const std::string folds = cat(tally.design.folds, " folds");
    return tally.design.repeats == 1 ? folds : cat(folds, " × ", tally.design.repeats);
}

std::string sizeOf(const Tally& tally) {
    return cat(tally.rows, " rows");
}

std::string scenarioOf(const Tally& tally) {
    return cat(tally.scenario, ", ", tally.measure);
}

std::string allCases(const Tally& /*tally*/) {
    return "all";
}

/// The groups come in the order in which their first cases do.
std::vector<Group> groupBy(const std::vector<Tally>& tallies, std::string (*groupName)(const Tally&)) {
    std::vector<Group> groups;
    for (const Tally& tally : tallies) {
        const std::string name = groupName(tally);
        auto group = std::ranges::find(groups, name, &Group::name);
        if (group == groups.end()) {
            group = groups.insert(groups.end(), {name, {}});
        }
        group->cases.push_back(&tally);
    }
    return groups;
}

/// The median, the worst, and the case that has the worst. Empty if no case has the rate.
Cells summaryCells(const Group& group, const Finding& finding, const std::string& name) {
    std::vector<double> percents;
    std::vector<const Tally*> cases;
    for (const Tally* tally : group.cases) {
        const Rates& rates = tally->*finding.rates;
        if (rates.contains(name)) {
            percents.push_back(rates.at(name).percent());
            cases.push_back(tally);
        }
    }
    if (percents.empty()) {
        return {};
    }

    const auto [lowest, highest] = std::ranges::minmax_element(percents);
    const auto worst = finding.worst == Worst::Lowest ? lowest : highest;
    const Tally& worstCase = *cases[static_cast<std::size_t>(worst - percents.begin())];
    std::string where = cat(scenarioOf(worstCase), ", ", sizeOf(worstCase), ", ", designOf(worstCase));
    if (*lowest == *highest) {
        where = "all alike";
    }
    return {fmt::format("{:.1f}%", medianOf(percents)), fmt::format("{:.1f}%", *worst), where};
}

Cells namesIn(const std::vector<Group>& groups, const Finding& finding) {
    Rates merged;
    for (const Group& group : groups) {
        for (const Tally* tally : group.cases) {
            const Rates& rates = tally->*finding.rates;
            merged.insert(rates.begin(), rates.end());
        }
    }
    Cells names;
    for (const auto& entry : merged) {
        names.push_back(entry.first);
    }
    return names;
}

/// A row for each name and group. Without names, for all that the finding has.
void printTable(const Finding& finding, const std::vector<Group>& groups, Cells names = {}) {
    if (names.empty()) {
        names = namesIn(groups, finding);
    }
    fmt::print("| {} | Cases | Median | Worst | Worst case |\n|---|---|--:|--:|---|\n", finding.title);
    for (const std::string& name : names) {
        for (const Group& group : groups) {
            const Cells cells = summaryCells(group, finding, name);
            if (!cells.empty()) {
                fmt::print("| {} | {} | {} |\n", name, group.name, join(cells, " | "));
            }
        }
    }
    fmt::print("\n");
}

} // namespace

void printTables(const std::vector<Tally>& tallies) {
    const std::vector<Group> all = groupBy(tallies, allCases);
    const std::vector<Group> byDesign = groupBy(tallies, designOf);
    const std::vector<Group> bySize = groupBy(tallies, sizeOf);
    const std::vector<Group> byScenario = groupBy(tallies, scenarioOf);

    printTable(coverageFinding, all);
    printTable(coverageFinding, byDesign);
    printTable(coverageFinding, byScenario, {"corrected t", "recommended"});
    printTable(coverageFinding, bySize, {"recommended"});
    printTable(absenceFinding, byScenario, {"recommended"});

    printTable(falsePositiveFinding, byDesign);
    printTable(powerFinding, byDesign);
    printTable(powerFinding, bySize, {"recommended"});

    printTable(cautionFinding, all);
    printTable(cautionFinding, bySize, {"no_better_than_baseline"});
    printTable(cautionFinding, byScenario, {"far_fold", "no_spread, naming a copy"});
    printTable(wrongFoldFinding, bySize);
}

} // namespace ncv::simulation
