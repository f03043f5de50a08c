#include "core/report/review/cases.h"

#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/report/number_format.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <span>

namespace ncv::inline report {
namespace {

/// Three digits of the largest quartile, unless all are whole.
NumberFormat formatOfQuartiles(const CaseLine& line) {
    std::vector<double> all;
    double largest = 0;
    for (const CaseLine::Entry& entry : line.entries) {
        for (const double quartile : entry.quartiles) {
            largest = std::max(largest, std::abs(all.emplace_back(quartile)));
        }
    }
    const int power = largest > 0 ? static_cast<int>(std::floor(std::log10(largest))) : 0;
    return power < -4 || power > 8 ? NumberFormat{2, true} : withoutPadding({std::max(2 - power, 0)}, all);
}

/// A share is of all the group's rows, those without a value too.
std::string cellOfCases(const RunRecord& run, const CaseLine& line, std::size_t entry) {
    const CaseLine::Entry& own = line.entries[entry];
    if (line.level.empty()) {
        const NumberFormat format = formatOfQuartiles(line);
        return own.quartiles.empty() ? std::string(absentMark)
                                     : cat(format(own.quartiles[1]), " (", format(own.quartiles[0]), " to ",
                                           format(own.quartiles[2]), ")");
    }
    const auto rows = static_cast<double>(run.cases.front().entries[entry].count);
    return cat(withThousands(own.count), " (", fixedText(100 * static_cast<double>(own.count) / std::max(rows, 1.0), 0),
               "%)");
}

} // namespace

std::string caseGroupName(const RunRecord& run, std::size_t entry) {
    return entry == 0 ? "All"
                      : cat(run.outcome.isTimes() ? run.roles().event : run.roles().target, " = ",
                            run.outcome.labels[entry - 1]);
}

Table casesTable(const RunRecord& run, std::size_t mostLines) {
    constexpr std::size_t mostGroups = 4;
    constexpr std::size_t longestName = 32;
    const std::vector<CaseLine::Entry>& sizes = run.cases.front().entries;
    const std::size_t groups = sizes.size() <= mostGroups ? sizes.size() : 1;
    Table table{.caption = cat("The cases", groups > 1 ? ", by outcome" : "",
                               ": the median and quartiles, or the rows and their share."),
                .columns = {{"Column", Align::Left}},
                .rows = {{"Rows"}},
                .title = "Cases"};
    for (std::size_t entry = 0; entry < groups; ++entry) {
        table.columns.push_back({shortenedInMiddle(caseGroupName(run, entry), longestName)});
        table.rows.front().push_back(withThousands(sizes[entry].count));
    }
    table.columns.push_back({"Missing"});
    table.rows.front().emplace_back();

    std::set<std::string> shown;
    for (const CaseLine& line : std::span(run.cases).subspan(1)) {
        if (table.rows.size() > mostLines && !shown.contains(line.column)) {
            break;
        }
        shown.insert(line.column);
        Table::Row& row = table.addRow({line.level.empty() ? line.column : cat(line.column, ": ", line.level)});
        for (std::size_t entry = 0; entry < groups; ++entry) {
            row.push_back(cellOfCases(run, line, entry));
        }
        row.push_back(line.missing > 0 ? withThousands(line.missing) : "");
    }

    const auto others = static_cast<std::size_t>(
        std::ranges::count_if(run.codings, [&](const ColumnCoding& coding) { return !shown.contains(coding.name); }));
    table.footnote =
        others > 0 ? cat(counted(others, "further column"), others > 1 ? " are" : " is", " not listed.") : "";
    table.dropEmptyColumns();
    return table;
}

} // namespace ncv::inline report
