#pragma once

#include "core/base/omission.h"
#include "core/base/place.h"
#include "core/import/lex/source_numbers.h"
#include "core/study/study.h"

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

namespace ncv::inline import {

/// What became of each number of a source. A cell or an excerpt settles the numbers that it spells, on its own line,
/// so no reader has to keep their positions.
class Ledger {
public:
    /// Where settled numbers are booked: the study, or one omission.
    enum class Account : std::uint32_t { Open, Study };

    explicit Ledger(const SourceNumbers& numbers);

    /// The account of what is left out under this name and reason. The first place given for it stays.
    Account accountFor(OmissionReason reason, const std::string& text, const Place& place);

    /// Books the open numbers that `text` spells.
    void settle(std::string_view text, SourceNumbers::Line line, Account account);
    void settle(std::size_t number, Account account);
    /// Books all open numbers of the line, for one whose whole text has one fate.
    void settleLine(SourceNumbers::Line line, Account account);
    /// Books those numbers that settle() did not find on their lines to the nearest open ones that are spelled alike. A
    /// cell may run over several lines, or repeat a heading's text. To be called once, after all texts are settled.
    void settleDisplaced();

    const SourceNumbers& numbers() const { return numbers_; }
    Account accountOf(std::size_t number) const { return accounts_[number]; }
    std::vector<std::size_t> openNumbers() const;

    /// Why the number was left out. Absent if it was not.
    std::optional<OmissionReason> reasonFor(std::size_t number) const;
    /// In the order in which their accounts were opened.
    const std::vector<Omission>& omissions() const { return omissions_; }

private:
    struct Displaced {
        std::string text;
        SourceNumbers::Line line;
        Account account = Account::Study;
    };
    /// A number's spelling and index, so that those of one spelling lie together in the source's order.
    using Spelling = std::pair<std::string_view, std::size_t>;

    void moveTo(SourceNumbers::Line line);
    std::optional<std::size_t> findOnLine(std::string_view token, SourceNumbers::Line line);
    /// The open numbers of all lines. Made when first needed, since short lines are quicker to search.
    std::set<Spelling>& openBySpelling();

    const SourceNumbers& numbers_;
    std::vector<Account> accounts_;
    std::vector<Omission> omissions_;
    /// By reason, name and sheet.
    std::map<std::tuple<OmissionReason, std::string, std::string>, Account> accountsByName_;
    std::vector<Displaced> displaced_;
    std::optional<std::set<Spelling>> openBySpelling_;

    // The cells of a row come one after another, so the last line's numbers are remembered.
    std::optional<SourceNumbers::Line> lastLine_;
    std::size_t lineBegin_ = 0;
    std::size_t lineEnd_ = 0;
};

} // namespace ncv::inline import
