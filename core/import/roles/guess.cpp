#include "core/import/roles/guess.h"

#include "core/base/cancellation.h"
#include "core/base/keywords.h"
#include "core/base/text.h"

#include <algorithm>
#include <functional>
#include <iterator>
#include <utility>

namespace ncv {
namespace {

std::string meaningOf(Role role) {
    switch (role) {
    case Role::Fold:
        return "names the folds";
    case Role::Model:
        return "names models to compare";
    case Role::Params:
        return "names each fold's winner";
    case Role::Train:
        return "is the training score";
    default:
        return cat("is the ", keyword(role), " score");
    }
}

} // namespace

GuessedColumns Guess::with(Role role) {
    GuessedColumns found;
    for (GuessedColumn& column : columns) {
        if (column.mapping.role == role) {
            found.push_back(&column);
        }
    }
    return found;
}

GuessedColumns Guess::withAny(std::initializer_list<Role> roles) {
    GuessedColumns found;
    for (const Role role : roles) {
        std::ranges::copy(with(role), std::back_inserter(found));
    }
    return found;
}

GuessedColumn* Guess::firstAbout(Topic topic) {
    for (GuessedColumn& column : columns) {
        if (column.isAbout(topic)) {
            return &column;
        }
    }
    return nullptr;
}

bool Guess::mentions(Topic topic) const {
    return std::ranges::any_of(columns, [&](const GuessedColumn& column) { return column.name.topic == topic; });
}

std::string Guess::quoted(const GuessedColumn& column) const {
    if (frame.names[column.index].empty()) {
        return frame.label(column.index);
    }
    return inQuotes(frame.label(column.index));
}

Choice Guess::choice(Role role, const GuessedColumn& column) const {
    const std::string& name = frame.names[column.index];
    const bool nameIsAmbiguous = name.empty() || std::ranges::count(frame.names, name) > 1;

    Choice answer{.setting = Setting::ColumnRole, .value = std::string(keyword(role))};
    if (nameIsAmbiguous) {
        answer.label = cat("Column ", column.index + 1, " ", meaningOf(role));
        answer.column = cat("#", column.index + 1);
    } else {
        answer.label = cat(quoted(column), " ", meaningOf(role));
        answer.column = name;
    }
    return answer;
}

void Guess::ask(std::string code, std::string question, const GuessedColumn& subject, std::vector<Choice> choices) {
    result.questions.push_back(Diagnostic::question(
        std::move(code), std::move(question), {.choices = std::move(choices)}, frame.placeOfColumn(subject.index)));
}

std::size_t Guess::countDistinct(const GuessedColumns& key) const {
    refuseIfCancelled();

    // Hashes stand in for the texts. A collision would only sway a guess: duplicates are checked exactly later.
    constexpr std::size_t hashMultiplier = 1'000'003; // A prime.
    std::vector<std::size_t> hashes(frame.rows.size());
    for (const GuessedColumn* column : key) {
        std::size_t cellHash = 0;
        for (std::size_t row = 0; row < hashes.size(); ++row) {
            const std::string_view text = frame.text(row, column->index);
            if (!text.empty()) {
                cellHash = std::hash<std::string_view>()(text);
            }
            hashes[row] = hashes[row] * hashMultiplier + cellHash;
        }
    }

    std::ranges::sort(hashes);
    const std::size_t duplicates = std::ranges::unique(hashes).size();
    return hashes.size() - duplicates;
}

bool looksLikeParamSet(std::string_view cell) {
    return cell.starts_with('{') || contains(cell, '=');
}

} // namespace ncv
