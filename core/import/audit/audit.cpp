#include "core/import/audit/audit.h"

#include "core/base/cancellation.h"
#include "core/base/numbers.h"
#include "core/base/place.h"
#include "core/base/text.h"
#include "core/import/assembly/exported_settings.h"
#include "core/import/audit/ledger.h"
#include "core/import/audit/open_numbers.h"
#include "core/import/audit/printed_figures.h"
#include "core/import/layout/frame.h"
#include "core/import/lex/number_tokens.h"
#include "core/import/lex/source_numbers.h"
#include "core/import/names/data_set_words.h"
#include "core/import/readers/side_values.h"
#include "core/study/study.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <utility>

namespace ncv::inline import {
namespace {

using Account = Ledger::Account;

void addIfFew(std::vector<Suspect>& suspects, std::string_view text, Place place) {
    constexpr std::size_t enough = 100;
    if (suspects.size() < enough) {
        suspects.push_back({std::string(text), std::move(place)});
    }
}

/// False for an index, and for the gaps of our own CSV, which are computed again.
bool isWorthNaming(const Frame& frame, std::size_t column) {
    const bool isIndex = column == 0 && frame.names[column].empty() && !contentOf(frame, column).hasFractions();
    return !isIndex && !isOneOf(frame.names[column], "optimism_gap|train_gap");
}

/// Whether the reason rests on position alone, so that it would fit any number that a wrong reading drops.
bool isWeak(OmissionReason reason) {
    return reason == OmissionReason::Remark || reason == OmissionReason::Unrecognised ||
           reason == OmissionReason::OtherTable || reason == OmissionReason::UnlikeScores ||
           reason == OmissionReason::Incidental || reason == OmissionReason::UsersChoice;
}

/// As looksNumeric(), but quick for what a large table holds: plain decimals, and words.
bool isNumber(std::string_view text) {
    if (text.empty() || (isLetter(text.front()) && contains(text, '='))) {
        return false;
    }
    const std::size_t point = text.find('.');
    const auto areDigits = [](std::string_view part) { return !part.empty() && std::ranges::all_of(part, isDigit); };
    const bool isPlain =
        areDigits(text.substr(0, point)) && (point == std::string_view::npos || areDigits(text.substr(point + 1)));
    return isPlain || looksNumeric(text);
}

class Auditor {
public:
    Auditor(const Proposal& proposal, const ReadOptions& options)
        : proposal_(proposal), options_(options), ledger_(*proposal.numbers) {}

    Audit run(const std::vector<ReadTable>& tables, std::span<NamedStudy> studies) {
        for (const ReadTable& table : tables) {
            settleTable(table);
        }
        settleFindings(studies);
        for (const NamedStudy& named : studies) {
            studies_.push_back(&named.study);
        }
        settleOtherTables(tables);
        ledger_.settleDisplaced();
        settleOpenNumbers();

        for (const Omission& omission : ledger_.omissions()) {
            if (omission.numbers > 0 || omission.reason != OmissionReason::Incidental) {
                result_.leftOut.push_back(omission);
            }
        }
        for (std::size_t number = 0; options_.keepFatesOfNumbers && number < numbers().size(); ++number) {
            result_.fates.push_back(ledger_.reasonFor(number));
        }
        return std::move(result_);
    }

private:
    const SourceNumbers& numbers() const { return ledger_.numbers(); }

    void settle(const std::string& sheet, const Excerpt& excerpt, Account account) {
        ledger_.settle(excerpt.text, numbers().lineOf(sheet, excerpt.origin.line), account);
    }

    void dismiss(const std::string& sheet, const Dismissal& dismissal) {
        const Place place{.sheet = sheet, .line = dismissal.excerpt.origin.line};
        const Account account = ledger_.accountFor(dismissal.reason, dismissal.label, place);
        if (dismissal.reason == OmissionReason::Remark) {
            // Being a title is no reason for a score to be dropped, so its numbers stay open until they are judged.
            remarks_.try_emplace(numbers().lineOf(sheet, dismissal.excerpt.origin.line), account);
            return;
        }
        settle(sheet, dismissal.excerpt, account);
        if (!isWeak(dismissal.reason)) {
            forEachToken(dismissal.excerpt.text,
                         [&](std::string_view token, std::size_t /*linesDown*/) { countExplained(token); });
        }
    }

    /// Whole numbers are not counted, since readers of one text differ in how many of them they need to mention.
    void countExplained(std::string_view text) {
        if (std::ranges::any_of(text, [](char c) { return c == '.' || c == ','; }) && isNumber(text)) {
            ++result_.explained;
        }
    }

    Account accountOfColumn(const Interpretation& table, std::size_t column) {
        const Frame& frame = table.frame;
        const ColumnMapping& mapped = table.mapping.columns[column];
        if (mapped.role != Role::Ignore) {
            return Account::Study;
        }
        if (!isWorthNaming(frame, column)) {
            return ledger_.accountFor(OmissionReason::Incidental, "", {.sheet = frame.grid->info.name});
        }
        return ledger_.accountFor(mapped.whyIgnored, frame.label(column), frame.placeOfColumn(column));
    }

    void countScore(std::string_view text) {
        if (isNumber(text.substr(0, text.find(" (")))) {
            ++result_.scores;
            result_.hasFractionalScores =
                result_.hasFractionalScores || text.find_first_of(".,%") != std::string_view::npos;
        } else if (!isMissing(text)) {
            ++result_.invalidCells;
        }
    }

    void settleTable(const ReadTable& read) {
        const Frame& frame = read.table.frame;
        const std::string& sheet = frame.grid->info.name;
        const std::uint32_t sheetIndex = numbers().lineOf(sheet, 0).sheet;

        // Scores come first, so that an equal number beside one cannot take its place.
        std::vector<std::pair<std::size_t, Account>> columns;
        for (std::size_t column = 0; column < frame.names.size(); ++column) {
            columns.emplace_back(column, accountOfColumn(read.table, column));
        }
        const auto holdsScores = [&](const auto& column) {
            return isScore(read.table.mapping.columns[column.first].role);
        };
        std::ranges::stable_partition(columns, holdsScores);

        // Where each line is a row and all its cells are read, no number has to be looked for.
        const bool linesAreRows =
            frame.grid->info.delimiter != 0 && frame.grid == proposal_.tables[read.table.table].grid;
        const bool readsAllColumns =
            std::ranges::all_of(columns, [](const auto& column) { return column.second == Account::Study; });

        for (std::size_t row = 0; row < frame.rows.size(); ++row) {
            refuseIfCancelled();
            if (!read.isRowRead.empty() && !read.isRowRead[row]) {
                continue;
            }
            const std::uint32_t rowLine = frame.originOfRow(row).line;
            const bool isOneLine = row + 1 < frame.rows.size() && frame.originOfRow(row + 1).line == rowLine + 1;
            const bool isReadWhole =
                linesAreRows && readsAllColumns && isOneLine && frame.grid->width(frame.rows[row]) == columns.size();
            if (isReadWhole) {
                ledger_.settleLine({sheetIndex, rowLine}, Account::Study);
            }
            for (const auto& column : columns) {
                const std::string_view text = frame.text(row, column.first);
                const SourceNumbers::Line line{sheetIndex, frame.origin(row, column.first).line};
                if (!isReadWhole) {
                    ledger_.settle(text, line, column.second);
                }
                const ColumnMapping& mapped = read.table.mapping.columns[column.first];
                if (isScore(mapped.role)) {
                    countScore(text);
                } else if (mapped.role != Role::Ignore || !isWeak(mapped.whyIgnored)) {
                    countExplained(text);
                }
            }
        }

        for (const std::size_t row : frame.otherEpochs) {
            const Account account =
                ledger_.accountFor(OmissionReason::Progress, "other epochs", frame.grid->placeOfRow(row));
            for (std::size_t column = 0; column < frame.grid->width(row); ++column) {
                ledger_.settle(frame.grid->text(row, column), {sheetIndex, frame.grid->origin(row, column).line},
                               account);
            }
        }
        for (const Dismissal& dismissal : read.dismissedRows) {
            dismiss(sheet, dismissal);
        }
        for (const Dismissal& dismissal : frame.dismissals) {
            dismiss(sheet, dismissal);
        }
        for (const Excerpt& name : frame.headerCells) {
            // A fraction within a name, as in "F0.5", is no score. A bare number that was taken for a name may be one.
            if (contains(name.text, '.') && std::ranges::any_of(name.text, isLetter)) {
                settle(sheet, name, ledger_.accountFor(OmissionReason::Incidental, "", {.sheet = sheet}));
            }
        }
    }

    void dismissLines(const DismissedLines& dismissed) {
        const Account account = ledger_.accountFor(dismissed.reason, dismissed.label, {.line = dismissed.lines.first});
        for (std::size_t line = dismissed.lines.first; line <= dismissed.lines.last; ++line) {
            ledger_.settleLine(numbers().lineOf("", line), account);
        }
    }

    void settleFindings(std::span<NamedStudy> studies) {
        for (const auto& [sheet, findings] : proposal_.findings) {
            for (const Excerpt& used : findings.used) {
                settle(sheet, used, Account::Study);
            }
            for (const Dismissal& dismissal : findings.dismissals) {
                dismiss(sheet, dismissal);
            }
            // Only readers of text print figures, and they make one table.
            if (studies.size() == 1) {
                settleFigures(sheet, findings.figures, studies.front().study);
            }
            for (const DismissedLines& lines : findings.dismissedLines) {
                dismissLines(lines);
            }
        }
    }

    void settleFigures(const std::string& sheet, const std::vector<PrintedFigure>& figures, Study& study) {
        for (const PrintedFigure& figure : takeNonNestedScores(study, figures)) {
            dismiss(sheet, {OmissionReason::Unpaired, "non-nested score", figure.number});
        }
        for (const PrintedFigure& figure : figures) {
            switch (figure.kind) {
            case PrintedFigure::Kind::NonNested:
                settle(sheet, figure.number, Account::Study);
                break;
            case PrintedFigure::Kind::Mean:
                dismiss(sheet, {OmissionReason::Summary, "mean", figure.number});
                break;
            case PrintedFigure::Kind::Sd:
                dismiss(sheet, {OmissionReason::Spread, "SD", figure.number});
                break;
            }
        }
        append(result_.disagreements, disagreements(study, figures));
    }

    /// A table with a header or a sheet of its own is about something else.
    /// One with neither may be folds that a remark cut off.
    bool standsApart(const Frame& other, const std::vector<ReadTable>& tables) const {
        const auto couldContinue = [&](const ReadTable& read) {
            const Frame& chosen = proposal_.tables[read.table.table];
            return chosen.grid->info.name == other.grid->info.name && (!other.hasHeader || other.names == chosen.names);
        };
        return options_.sheet || other.grid->info.isHidden || std::ranges::none_of(tables, couldContinue);
    }

    const std::vector<ScoreProfile>& profiles() {
        for (std::size_t index = profiles_.size(); index < studies_.size(); ++index) {
            profiles_.emplace_back(*studies_[index]);
        }
        return profiles_;
    }

    /// Another table may sum up the one that was read, or have more folds or models.
    void suspectScoresIn(const Frame& other) {
        constexpr std::size_t rowsExamined = 200;
        for (std::size_t column = 0; column < other.names.size(); ++column) {
            for (std::size_t row = 0;
                 row < std::min(other.rows.size(), rowsExamined) && !whyNoFoldScore(other.names[column]); ++row) {
                const auto number = PrintedNumber::read(other.text(row, column));
                const auto isNew = [&](const ScoreProfile& scores) {
                    return scores.resemblesScores(*number) && !scores.isSummary(*number) && !scores.isScore(*number) &&
                           !scores.isSpread(*number);
                };
                if (number && number->unit < 1 && std::ranges::any_of(profiles(), isNew)) {
                    addIfFew(result_.inOtherTables, other.text(row, column), other.place(row, column));
                }
            }
        }
    }

    void settleOtherTables(const std::vector<ReadTable>& tables) {
        const std::vector<std::string> names = tableNames(proposal_.tables);
        const bool isOwnExport = std::ranges::any_of(proposal_.tables, isExportedSummary);
        for (std::size_t index = 0; index < proposal_.tables.size(); ++index) {
            const Frame& other = proposal_.tables[index];
            const bool wasRead =
                std::ranges::any_of(tables, [&](const ReadTable& read) { return read.table.table == index; });
            if (wasRead || !standsApart(other, tables)) {
                continue;
            }

            const std::string& sheet = other.grid->info.name;
            const Place start = other.rows.empty() ? Place{.sheet = sheet} : other.grid->placeOfRow(other.rows.front());
            OmissionReason reason = other.grid->info.isHidden ? OmissionReason::Hidden : OmissionReason::OtherTable;
            if (isOwnExport) {
                reason = OmissionReason::Incidental; // The rest of our own CSV follows from the folds.
            }
            const Account account = ledger_.accountFor(reason, isOwnExport ? "" : names[index], start);
            if (reason == OmissionReason::OtherTable && !options_.sheet &&
                std::ranges::none_of(other.names, namesTally)) {
                suspectScoresIn(other);
            }
            for (std::size_t row = 0; row < other.rows.size(); ++row) {
                for (std::size_t column = 0; column < other.grid->width(other.rows[row]); ++column) {
                    const Origin origin = other.grid->origin(other.rows[row], column);
                    ledger_.settle(other.grid->text(other.rows[row], column), numbers().lineOf(sheet, origin.line),
                                   account);
                }
            }
            for (const Dismissal& dismissal : other.dismissals) {
                if (dismissal.reason != OmissionReason::Remark) {
                    settle(sheet, dismissal.excerpt, account);
                }
            }
        }
    }

    /// A number in a title or a footnote is told under that text, unless more is known of it.
    Account accountOf(const OpenNumber& number) {
        const bool isChosen = options_.unexplained == Unexplained::Ignore;
        const OmissionReason reason =
            number.reason.value_or(isChosen ? OmissionReason::UsersChoice : OmissionReason::Unrecognised);
        const auto remark = remarks_.find(numbers().line(number.first));
        if (remark != remarks_.end() && number.reason && isWeak(reason)) {
            return remark->second;
        }
        return ledger_.accountFor(reason, "", numbers().place(number.first));
    }

    void settleOpenNumbers() {
        const std::vector<std::size_t> open = ledger_.openNumbers();
        if (!open.empty() && !options_.patterns.empty()) {
            const Account account = ledger_.accountFor(OmissionReason::UsersChoice, "", numbers().place(open.front()));
            std::ranges::for_each(open, [&](std::size_t number) { ledger_.settle(number, account); });
            return;
        }

        const OpenNumberContext context{open.empty() ? std::vector<ScoreProfile>() : profiles(),
                                        proposal_.mayHaveDecimalCommas};
        for (const OpenNumber& number : judgeOpenNumbers(ledger_, context)) {
            const Account account = accountOf(number);
            for (std::size_t token = number.first; token < number.first + number.count; ++token) {
                ledger_.settle(token, account);
            }
            result_.leavesOutFractions = result_.leavesOutFractions || !isDigits(number.text);
            if (!number.reason) {
                ++result_.unexplained;
                addIfFew(result_.suspects, number.text, numbers().place(number.first));
            } else if (number.reason == OmissionReason::UnlikeScores) {
                addIfFew(result_.unlikeScores, number.text, numbers().place(number.first));
            } else if (!isWeak(*number.reason)) {
                countExplained(number.text);
            }
        }
    }

    const Proposal& proposal_;
    const ReadOptions& options_;
    Ledger ledger_;
    std::map<SourceNumbers::Line, Account> remarks_;
    std::vector<const Study*> studies_;
    std::vector<ScoreProfile> profiles_; ///< Made when they are first needed.
    Audit result_;
};

} // namespace

Audit audit(const Proposal& proposal, const std::vector<ReadTable>& tables, std::span<NamedStudy> studies,
            const ReadOptions& options) {
    return Auditor(proposal, options).run(tables, studies);
}

} // namespace ncv::inline import
