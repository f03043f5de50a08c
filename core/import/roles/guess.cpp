#include "core/import/roles/guess.h"

#include "core/base/cancellation.h"
#include "core/base/keywords.h"
#include "core/base/text.h"

#include <algorithm>
#include <functional>
#include <string_view>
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

std::vector<GuessedColumn*> Guess::with(Role role) {
    std::vector<GuessedColumn*> found;
    for (GuessedColumn& column : columns) {
        if (column.mapping.role == role) {
            found.push_back(&column);
        }
    }
    return found;
}

GuessedColumn* Guess::firstAbout(Topic topic) {
    const auto found =
        std::ranges::find_if(columns, [&](const GuessedColumn& column) { return column.isAbout(topic); });
    return found == columns.end() ? nullptr : &*found;
}

bool Guess::mentions(Topic topic) const {
    return std::ranges::any_of(columns, [&](const GuessedColumn& column) { return column.name.topic == topic; });
}

std::string Guess::quoted(const GuessedColumn& column) const {
    return frame.names[column.index].empty() ? frame.label(column.index) : inQuotes(frame.label(column.index));
}

Choice Guess::choice(Role role, const GuessedColumn& column) const {
    const std::string& name = frame.names[column.index];
    const bool byNumber = name.empty() || std::ranges::count(frame.names, name) > 1;
    const std::string subject = byNumber ? cat("Column ", column.index + 1) : quoted(column);
    return {.setting = Setting::ColumnRole,
            .value = std::string(keyword(role)),
            .label = cat(subject, " ", meaningOf(role)),
            .column = byNumber ? cat("#", column.index + 1) : name};
}

void Guess::ask(std::string code, std::string question, const GuessedColumn& subject, std::vector<Choice> choices) {
    result.questions.push_back(Diagnostic::question(
        std::move(code), std::move(question), {.choices = std::move(choices)}, frame.placeOfColumn(subject.index)));
}

std::size_t Guess::distinct(const std::vector<GuessedColumn*>& key) const {
    refuseIfCancelled();
    // Hashes stand in for the texts. A collision would only sway a guess: duplicates are checked exactly later.
    std::vector<std::size_t> hashes(frame.rows.size());
    for (const GuessedColumn* column : key) {
        std::size_t above = 0;
        for (std::size_t row = 0; row < hashes.size(); ++row) {
            const std::string_view text = frame.text(row, column->index);
            above = text.empty() ? above : std::hash<std::string_view>()(text);
            hashes[row] = hashes[row] * 1'000'003U + above;
        }
    }
    std::ranges::sort(hashes);
    return hashes.size() - std::ranges::unique(hashes).size();
}

} // namespace ncv
