#include "core/import/audit/audit.h"

#include "core/base/cancellation.h"
#include "core/base/codes.h"
#include "core/base/keywords.h"
#include "core/base/numbers.h"
#include "core/base/place.h"
#include "core/base/text.h"
#include "core/import/assembly/exported_settings.h"
#include "core/import/audit/ledger.h"
#include "core/import/audit/printed_figures.h"
#include "core/import/audit/score_profile.h"
#include "core/import/layout/frame.h"
#include "core/import/lex/source_numbers.h"
#include "core/import/names/statistics.h"
#include "core/import/names/vocabulary.h"
#include "core/import/roles/mapping.h"
#include "core/study/study.h"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace ncv {
namespace {

using Account = Ledger::Account;

/// One or two tokens that make a number as its writer meant it: "0,85" is two.
struct OpenNumber {
    std::size_t first = 0;
    std::size_t count = 1;
    std::string text;
};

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

class Auditor {
public:
    Auditor(const Proposal& proposal, const ReadOptions& options)
        : proposal_(proposal), options_(options), ledger_(*proposal.numbers) {}

    Audit run(const std::vector<ReadTable>& tables, std::span<NamedStudy> studies) {
        for (const ReadTable& table : tables) {
            settleTable(table);
        }
        settleFindings(studies);
        settleOtherTables(tables);
        ledger_.settleDisplaced();
        judgeOpenNumbers(studies);

        for (const Omission& omission : ledger_.omissions()) {
            if (omission.numbers > 0 || omission.reason != OmissionReason::Incidental) {
                result_.leftOut.push_back(omission);
            }
            if (!isWeak(omission.reason)) {
                result_.explained += omission.numbers;
            }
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
        } else {
            settle(sheet, dismissal.excerpt, account);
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
        if (looksNumeric(text)) {
            ++result_.scores;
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

        for (std::size_t row = 0; row < frame.rows.size(); ++row) {
            refuseIfCancelled();
            if (!read.isRowRead.empty() && !read.isRowRead[row]) {
                continue;
            }
            for (const auto& column : columns) {
                const std::string_view text = frame.text(row, column.first);
                ledger_.settle(text, {sheetIndex, frame.origin(row, column.first).line}, column.second);
                if (holdsScores(column)) {
                    countScore(text);
                }
            }
        }

        for (const Dismissal& dismissal : read.dismissedRows) {
            dismiss(sheet, dismissal);
        }
        for (const Dismissal& dismissal : frame.dismissals) {
            dismiss(sheet, dismissal);
        }
        for (const Excerpt& name : frame.headerCells) {
            // Only fractions, as in "F0.5": a header's whole numbers need not reach the study.
            if (contains(name.text, '.')) {
                settle(sheet, name, Account::Study);
            }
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
        std::ranges::move(disagreements(study, figures), std::back_inserter(result_.notes));
    }

    /// A table with a header or a sheet of its own is about something else. One without may be folds that a remark cut
    /// off.
    bool standsApart(const Frame& other, const std::vector<ReadTable>& tables) const {
        const auto couldContinue = [&](const ReadTable& read) {
            const Frame& chosen = proposal_.tables[read.table.table];
            return chosen.grid->info.name == other.grid->info.name && (!other.hasHeader || other.names == chosen.names);
        };
        return options_.sheet || std::ranges::none_of(tables, couldContinue);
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

    /// The open number that starts at this token.
    OpenNumber numberAt(std::size_t index) const {
        OpenNumber number{index, 1, std::string(numbers().text(index))};
        const std::string_view after = numbers().textAfter(index);
        const bool nextIsOpen = index + 1 < numbers().size() && ledger_.accountOf(index + 1) == Account::Open;
        if (proposal_.mayHaveDecimalCommas && nextIsOpen && isDigits(number.text) &&
            isDigits(numbers().text(index + 1)) && after.starts_with(cat(",", numbers().text(index + 1)))) {
            number.text += cat(",", numbers().text(index + 1));
            number.count = 2;
        }
        return number;
    }

    /// Why an open number is no score, going by arithmetic and by its looks. Absent if it may well be one.
    std::optional<OmissionReason> reasonFor(const OpenNumber& number, const std::vector<ScoreProfile>& profiles) const {
        const auto printed = PrintedNumber::read(number.text);
        const auto any = [&](bool (ScoreProfile::*holds)(PrintedNumber) const) {
            return printed && std::ranges::any_of(
                                  profiles, [&](const ScoreProfile& profile) { return (profile.*holds)(*printed); });
        };
        const bool isWhole = isDigits(number.text);
        if (isWhole && std::ranges::none_of(profiles, &ScoreProfile::hasWholeScores)) {
            return OmissionReason::Incidental;
        }
        if (!any(&ScoreProfile::resemblesScores)) {
            if (isWhole) {
                return OmissionReason::Incidental;
            }
            return any(&ScoreProfile::isSpread) ? OmissionReason::Spread : OmissionReason::UnlikeScores;
        }
        // With few digits, one more fold could well equal the mean or another fold.
        constexpr double leastDistinctSteps = 1000;
        const bool isPrecise = printed->value >= leastDistinctSteps * printed->unit;
        if (!isPrecise && !isCalledSummary(number)) {
            return std::nullopt;
        }
        if (any(&ScoreProfile::isSummary)) {
            return OmissionReason::Summary;
        }
        if (any(&ScoreProfile::isSpread)) {
            return OmissionReason::Spread;
        }
        if (any(&ScoreProfile::isScore)) {
            return OmissionReason::Repetition;
        }
        return std::nullopt;
    }

    bool isCalledSummary(const OpenNumber& number) const {
        const std::string_view before = numbers().textBefore(number.first);
        const std::string around = cat(before, numbers().textAfter(number.first));
        return contains(around, "±") || contains(around, "+/-") || mentionsSummary(before);
    }

    Account accountOfJudged(const OpenNumber& number, OmissionReason reason) {
        const bool isTold = reason != OmissionReason::Incidental && reason != OmissionReason::UnlikeScores;
        if (const auto remark = remarks_.find(numbers().line(number.first)); remark != remarks_.end() && !isTold) {
            return remark->second;
        }
        return ledger_.accountFor(reason, "", numbers().place(number.first));
    }

    void book(const OpenNumber& number, OmissionReason reason) {
        const Account account = accountOfJudged(number, reason);
        for (std::size_t token = number.first; token < number.first + number.count; ++token) {
            ledger_.settle(token, account);
        }
    }

    void judgeOpenNumbers(std::span<NamedStudy> studies) {
        const std::vector<std::size_t> open = ledger_.openNumbers();
        std::vector<ScoreProfile> profiles;
        for (const NamedStudy& named : open.empty() ? std::span<NamedStudy>() : studies) {
            profiles.emplace_back(named.study);
        }

        std::vector<OpenNumber> suspects;
        for (const std::size_t index : open) {
            refuseIfCancelled();
            if (ledger_.accountOf(index) != Account::Open) {
                continue;
            }
            OpenNumber number = numberAt(index);
            if (const auto reason = reasonFor(number, profiles)) {
                book(number, *reason);
            } else {
                book(number, OmissionReason::UsersChoice);
                suspects.push_back(std::move(number));
            }
        }
        askAbout(suspects);
    }

    void askAbout(const std::vector<OpenNumber>& suspects) {
        result_.unexplained = suspects.size();
        if (suspects.empty() || options_.unexplained == Unexplained::Ignore) {
            return;
        }
        constexpr std::size_t mostListed = 4;
        std::vector<std::string> texts;
        std::ranges::transform(suspects, std::back_inserter(texts), &OpenNumber::text);
        const bool isOne = suspects.size() == 1;
        const std::string sentence =
            cat(listInWords(texts, mostListed), isOne ? " looks like a score, but has" : " look like scores, but have",
                " no place among those that were read. Should ", isOne ? "it" : "they", " be left out?");
        const Choice leaveOut{Setting::Unexplained, std::string(keyword(Unexplained::Ignore)),
                              isOne ? "Leave it out" : "Leave them out"};
        result_.questions.push_back(Diagnostic::question(
            codes::unexplainedNumbers, sentence, {"If not, write every fold's score in the same way.", {leaveOut}},
            numbers().place(suspects.front().first)));
    }

    const Proposal& proposal_;
    const ReadOptions& options_;
    Ledger ledger_;
    std::map<SourceNumbers::Line, Account> remarks_;
    Audit result_;
};

} // namespace

Audit audit(const Proposal& proposal, const std::vector<ReadTable>& tables, std::span<NamedStudy> studies,
            const ReadOptions& options) {
    return Auditor(proposal, options).run(tables, studies);
}

} // namespace ncv
