#include "core/import/audit/ledger.h"

#include "core/base/text.h"
#include "core/import/lex/number_tokens.h"

#include <algorithm>

namespace ncv::inline import {
namespace {

constexpr std::uint32_t firstOmission = static_cast<std::uint32_t>(Ledger::Account::Study) + 1;

/// Up to this many numbers on a line, looking through them is quicker than an index.
constexpr std::size_t longestSearchedLine = 256;

} // namespace

Ledger::Ledger(const SourceNumbers& numbers) : numbers_(numbers), accounts_(numbers.size(), Account::Open) {}

Ledger::Account Ledger::accountFor(OmissionReason reason, const std::string& text, const Place& place) {
    const auto next = static_cast<Account>(firstOmission + omissions_.size());
    const auto [entry, isNew] = accountsByName_.try_emplace({reason, text, place.sheet}, next);
    if (isNew) {
        omissions_.push_back({place, text, reason});
    }
    return entry->second;
}

void Ledger::settle(std::size_t number, Account account) {
    accounts_[number] = account;
    if (openBySpelling_) {
        openBySpelling_->erase({numbers_.text(number), number});
    }
    if (account == Account::Study) {
        return;
    }

    Omission& omission = omissions_[static_cast<std::uint32_t>(account) - firstOmission];
    const std::size_t line = numbers_.line(number).number;
    const LineRange soFar = omission.lines.value_or(LineRange{line, line});
    omission.lines = {std::min(soFar.first, line), std::max(soFar.last, line)};
    ++omission.numbers;
}

void Ledger::settle(std::string_view text, SourceNumbers::Line line, Account account) {
    forEachToken(text, [&](std::string_view token, std::size_t linesDown) {
        const SourceNumbers::Line own{line.sheet, static_cast<std::uint32_t>(line.number + linesDown)};
        if (const auto number = findOnLine(token, own)) {
            settle(*number, account);
        } else if (contains(token, '.')) {
            // Whole numbers recur too often for another line's to be taken for this one.
            displaced_.push_back({std::string(token), line, account});
        }
    });
}

void Ledger::settleDisplaced() {
    for (const Displaced& displaced : displaced_) {
        // One that does stand on its line was only repeated in several cells, and must not settle a second number.
        const std::size_t first = numbers_.firstFrom(displaced.line);
        const std::size_t end = std::min(numbers_.firstFrom({displaced.line.sheet, displaced.line.number + 1}),
                                         first + longestSearchedLine);
        bool isRepeated = false;
        for (std::size_t number = first; number < end && !isRepeated; ++number) {
            isRepeated = numbers_.text(number) == displaced.text;
        }
        if (isRepeated) {
            continue;
        }
        const auto found = openBySpelling().lower_bound({displaced.text, first});
        if (found != openBySpelling().end() && found->first == displaced.text) {
            settle(found->second, displaced.account);
        }
    }
    displaced_.clear();
}

void Ledger::settleLine(SourceNumbers::Line line, Account account) {
    moveTo(line);
    for (std::size_t number = lineBegin_; number < lineEnd_; ++number) {
        if (accounts_[number] == Account::Open) {
            settle(number, account);
        }
    }
}

void Ledger::moveTo(SourceNumbers::Line line) {
    if (line == lastLine_) {
        return;
    }
    const bool isNextLine = lastLine_ && lastLine_->sheet == line.sheet && lastLine_->number + 1 == line.number;
    lineBegin_ = isNextLine ? lineEnd_ : numbers_.firstFrom(line);
    lineEnd_ = lineBegin_;
    while (lineEnd_ < numbers_.size() && numbers_.line(lineEnd_) == line &&
           lineEnd_ - lineBegin_ <= longestSearchedLine) {
        ++lineEnd_;
    }
    if (lineEnd_ - lineBegin_ > longestSearchedLine) {
        lineEnd_ = numbers_.firstFrom({line.sheet, line.number + 1});
    }
    lastLine_ = line;
}

std::optional<std::size_t> Ledger::findOnLine(std::string_view token, SourceNumbers::Line line) {
    moveTo(line);

    if (lineEnd_ - lineBegin_ > longestSearchedLine) {
        const auto found = openBySpelling().lower_bound({token, lineBegin_});
        const bool isOnLine = found != openBySpelling().end() && found->first == token && found->second < lineEnd_;
        return isOnLine ? std::optional(found->second) : std::nullopt;
    }
    for (std::size_t number = lineBegin_; number < lineEnd_; ++number) {
        if (accounts_[number] == Account::Open && numbers_.text(number) == token) {
            return number;
        }
    }
    return std::nullopt;
}

std::set<Ledger::Spelling>& Ledger::openBySpelling() {
    if (!openBySpelling_) {
        openBySpelling_.emplace();
        for (const std::size_t number : openNumbers()) {
            openBySpelling_->emplace(numbers_.text(number), number);
        }
    }
    return *openBySpelling_;
}

std::optional<OmissionReason> Ledger::reasonFor(std::size_t number) const {
    const auto account = static_cast<std::uint32_t>(accounts_[number]);
    if (account < firstOmission) {
        return std::nullopt;
    }
    return omissions_[account - firstOmission].reason;
}

std::vector<std::size_t> Ledger::openNumbers() const {
    return filtered(indices(accounts_.size()), [&](std::size_t number) { return accounts_[number] == Account::Open; });
}

} // namespace ncv::inline import
