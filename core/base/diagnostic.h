#pragma once

#include "core/base/keywords.h"
#include "core/base/place.h"

#include <array>
#include <string>
#include <vector>

namespace ncv {

enum class Severity {
    Note,     ///< The figures stand, and their reader should know this.
    Question, ///< There are figures, but they rest on a guess that could well be wrong.
    Refusal   ///< There are no figures.
};

/// Something that the user can settle. The command line has a flag for it, and the window a control.
enum class Setting {
    Accept,   ///< Takes the program's proposal for every doubt.
    Pointing, ///< The user shows where the scores stand.
    Task,
    ColumnRole,
    RowRole,
    Format,
    Unexplained,
    TunedMetric,
    PositiveClass,
    Direction,
    Sheet,
    DecimalMark,
    UnknownColumns,
    Orientation,
    FilesAre,
    Snippet, ///< Shows a script that exports what is needed.
    KeepInvalidCells,
    RunOnData,
    Metric,
    Repeats,
    PlanOption ///< A part of a run's plan.
};

/// The command line's option for each, if it has one of its own.
constexpr auto keywordsOf(Setting /*any*/) {
    return std::to_array<std::string_view>(
        {"accept",       "pattern",  "task",      "column", "row",     "read-as",         "unexplained",
         "tuned-metric", "positive", "direction", "sheet",  "decimal", "unknown-columns", "folds-run",
         "files-are",    "",         "",          "",       "metric",  "repeats",         ""});
}

/// One way to answer a question, or to get past a refusal.
struct Choice {
    Setting setting = Setting::ColumnRole;
    std::string value;       ///< A keyword, a name or a number. Empty if the setting takes none.
    std::string label;       ///< What choosing it means, short enough for a button.
    std::string column;      ///< The column or the row that gets a role: its name, or "#3".
    bool needsInput = false; ///< The user has yet to name the column or the value, so one click cannot apply it.
    std::string option;      ///< Which option of a plan the value is for.
    bool operator==(const Choice&) const = default;
};

struct Remedy {
    std::string advice; ///< What to do, in words that suit the window and the command line alike.
    std::vector<Choice> choices;
    bool operator==(const Remedy&) const = default;
};

/// What a note is about.
struct NoteKind {
    std::string code;
    std::string title; ///< One line for a list of checks. Empty if the sentence is short enough.

    NoteKind(const char* ownCode) : code(ownCode) {}
    NoteKind(std::string_view ownCode, std::string_view ownTitle) : code(ownCode), title(ownTitle) {}
};

/// Anything that the user is told beside the figures. No text in it names a flag or a button.
struct Diagnostic {
    std::string code; ///< Names the kind, such as "invalid_cell". Scripts and callers rely on it, never on the text.
    Severity severity = Severity::Refusal;
    std::string sentence; ///< What is the matter.
    Remedy remedy;
    Place place;
    std::string title; ///< The title of a note's NoteKind.

    /// "The table has", 100 and "cells" give "The table has more than 100 cells, which is the limit."
    static Diagnostic pastLimit(std::string_view start, std::size_t limit, std::string_view things, std::string advice);
    static Diagnostic note(NoteKind kind, std::string sentence, Remedy remedy = {}, Place place = {});
    static Diagnostic question(std::string code, std::string sentence, Remedy remedy, Place place = {});
    static Diagnostic refusal(std::string code, std::string sentence, Remedy remedy = {}, Place place = {});

    /// This diagnostic, said of the file `source`. A source that is already named stays.
    Diagnostic inSource(const std::string& source) const;
    /// The place, the sentence and the advice.
    std::string message() const;

    bool operator==(const Diagnostic&) const = default;
};

/// What std::bad_alloc means to the user.
Diagnostic outOfMemory();

} // namespace ncv
