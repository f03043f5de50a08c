#include "core/table/markup/styled_text.h"

#include "core/base/diagnostic.h"
#include "core/base/numbers.h"
#include "core/base/omission.h"
#include "core/base/place.h"
#include "core/base/text.h"
#include "core/base/unicode.h"

#include <algorithm>
#include <iterator>
#include <optional>

namespace ncv::inline table {
namespace {

constexpr const char* footnoteLabel = "footnote marks";
constexpr std::string_view footnoteSymbols = "*∗⋆★†‡§¶#";
constexpr std::string_view raisedCharacters = "⁰¹²³⁴⁵⁶⁷⁸⁹ᵃᵇᶜᵈᵉᶠ";

/// "1", "a", "**", "[12]" or "a,b", but no word and no fraction.
bool looksLikeMark(std::string_view text) {
    constexpr std::size_t mostLetters = 2;
    std::size_t letters = 0;
    for (const Character& character : charactersOf(text)) {
        const char first = character.bytes.front();
        if (isLetter(first)) {
            ++letters;
        } else if (isDigit(first) || contains(",()[] ", first) || contains(footnoteSymbols, character.bytes)) {
            letters = 0;
        } else {
            return false;
        }
        if (letters > mostLetters) {
            return false;
        }
    }
    return true;
}

/// The end of the text, which is all that decides what a raised run after it means.
std::string_view tailOf(std::string_view text) {
    constexpr std::size_t longestTail = 40;
    return text.substr(text.size() - std::min(text.size(), longestTail));
}

std::string_view lastNumberOf(std::string_view text) {
    return text.substr(text.find_last_not_of("0123456789.") + 1);
}

std::string_view lastWordOf(std::string_view text) {
    return text.substr(text.find_last_of(" (/-_") + 1);
}

/// Where the number before "× 10" ends, if the text ends so.
std::optional<std::size_t> mantissaEnd(std::string_view text) {
    const std::string_view tail = tailOf(text);
    if (lastNumberOf(tail) != "10") {
        return std::nullopt;
    }
    const std::string_view before = trim(tail.substr(0, tail.size() - 2));
    for (const std::string_view times : {"×", "x", "X", "*", "·", "⋅"}) {
        if (!before.ends_with(times)) {
            continue;
        }
        const std::string_view mantissa = trim(before.substr(0, before.size() - times.size()));
        if (!mantissa.empty() && isDigit(mantissa.back())) {
            return static_cast<std::size_t>(mantissa.data() - text.data()) + mantissa.size();
        }
    }
    return std::nullopt;
}

/// Appends a raised whole number as the exponent of the number before it. False if it is none.
bool appendExponent(std::string& text, std::string_view raised) {
    const std::string exponent = replaceAll(replaceAll(raised, "−", "-"), "–", "-");
    const bool isSigned = exponent.starts_with('-') || exponent.starts_with('+');
    if (!isDigits(std::string_view(exponent).substr(isSigned ? 1 : 0))) {
        return false;
    }
    if (const auto end = mantissaEnd(text)) {
        text.resize(*end);
        text += cat("e", exponent);
        return true;
    }
    // A bare power is a setting such as C, or else it is refused as a score.
    if (isOneOf(lastNumberOf(tailOf(text)), "2|10")) {
        text += cat("^", exponent);
        return true;
    }
    return false;
}

/// As in R², mm³ and 1st.
bool belongsToName(std::string_view text, std::string_view raised) {
    const std::string_view word = lastWordOf(tailOf(text));
    if (isDigits(word)) {
        return isOneOf(raised, "st|nd|rd|th");
    }
    const bool isSymbol = characterCount(word) == 1 && !isOneOf(word, ")|%");
    const bool endsInSymbol = word.ends_with('R') || word.ends_with('Q');
    return isOneOf(raised, "2|3") && (isSymbol || endsInSymbol || isOneOf(lowerCase(word), "chi|eta|mm|cm|km"));
}

/// Appends a raised or lowered run. False if it is a footnote mark instead.
bool appendShifted(std::string& text, std::string_view run, TextStyle style) {
    const std::string_view shifted = trim(run);
    const bool followsNumber = !text.empty() && isDigit(text.back());
    if (style == TextStyle::Raised && appendExponent(text, shifted)) {
        return true;
    }

    const bool isInName = style == TextStyle::Raised ? belongsToName(text, shifted) : !followsNumber;
    if (!isInName && !shifted.empty() && looksLikeMark(shifted)) {
        return false;
    }
    // Whatever it is, it must not pass for more digits of the number.
    if (followsNumber && hasDigit(shifted) && !shifted.starts_with("±") && !shifted.starts_with('(')) {
        text += style == TextStyle::Raised ? '^' : '_';
    }
    text += run;
    return true;
}

void noteOnce(Findings& findings, const char* code, std::string_view kind, std::string_view text, const Place& place) {
    const std::string sentence =
        cat(kind, " text was left out, starting with ", inQuotes(trim(text)), " at ", positionText(place), ".");
    appendOnce(findings.notes, Diagnostic::note(code, sentence, {"If it should count, make it plain text."}),
               &Diagnostic::code);
}

/// Far more than a study has models, metrics and data sets.
constexpr std::size_t mostRememberedNames = 10'000;

bool isFootnote(const Dismissal& dismissal) {
    return dismissal.reason == OmissionReason::Footnote;
}

} // namespace

void StyledText::add(std::string_view text, TextStyle style) {
    if (text.empty()) {
        return;
    }
    if (runs_.empty() || runs_.back().style != style) {
        runs_.push_back({.style = style});
    }
    runs_.back().text += text;
}

bool StyledText::isPlain() const {
    return std::ranges::all_of(runs_, [](const Run& run) { return run.style == TextStyle::Plain; });
}

std::string_view StyledText::ending() const {
    return runs_.empty() ? std::string_view() : runs_.back().text;
}

std::string StyledText::resolve(Findings& findings, Origin origin, const std::string& sheet) const {
    const auto isPlainText = [](const Run& run) { return run.style == TextStyle::Plain && !trim(run.text).empty(); };
    const bool hasPlainText = std::ranges::any_of(runs_, isPlainText);

    std::string text;
    for (const Run& run : runs_) {
        const bool isShifted = run.style == TextStyle::Raised || run.style == TextStyle::Lowered;
        if (run.style == TextStyle::Plain) {
            text += run.text;
            continue;
        }
        if ((isShifted && appendShifted(text, run.text, run.style)) || trim(run.text).empty()) {
            continue;
        }

        const Place place{.sheet = sheet, .line = origin.line, .column = origin.column};
        if (run.style == TextStyle::Struck) {
            findings.dismiss(OmissionReason::Hidden, "struck-out text", run.text, origin);
            noteOnce(findings, "struck_out", "Struck-out", run.text, place);
        } else if (run.style == TextStyle::Hidden) {
            findings.dismiss(OmissionReason::Hidden, "hidden text", run.text, origin);
            // Beside other text it is padding or a key for sorting.
            if (!hasPlainText && hasDigit(run.text)) {
                noteOnce(findings, "hidden_text", "Hidden", run.text, place);
            }
        } else {
            findings.dismiss(OmissionReason::Footnote, footnoteLabel, run.text, origin);
        }
    }
    return text;
}

std::string withoutTypedMarks(std::string text, Findings& findings, Origin origin) {
    const std::string_view whole = trim(text);
    const std::size_t end = whole.find_last_of("0123456789%") + 1;
    if (end == 0 || end == whole.size()) {
        return text;
    }
    const std::string_view number = whole.substr(0, end);
    const std::string_view marks = trim(whole.substr(end));
    const auto isMark = [](const Character& character) {
        return contains(footnoteSymbols, character.bytes) || contains(raisedCharacters, character.bytes);
    };
    // After a whole number, a raised digit may be an exponent.
    const bool mayBePower = isDigits(number) && contains(raisedCharacters, firstCharacter(marks).bytes);
    if (mayBePower || !looksNumeric(number) || !std::ranges::all_of(charactersOf(marks), isMark)) {
        return text;
    }
    findings.dismiss(OmissionReason::Footnote, footnoteLabel, marks, origin);
    return std::string(number);
}

std::string withSingleSpaces(std::string_view text) {
    std::string shown;
    for (const Character& character : charactersOf(text)) {
        if (!isBlank(character.code)) {
            shown += character.bytes;
        } else if (!shown.ends_with(' ')) {
            shown += ' ';
        }
    }
    return shown;
}

std::string CellReader::read(const StyledText& cell, Findings& findings, Origin origin, const std::string& sheet) {
    std::vector<Dismissal>& dismissals = findings.dismissals;
    const auto earlier = std::ssize(dismissals);
    std::string text(trim(withoutTypedMarks(cell.resolve(findings, origin, sheet), findings, origin)));
    if (text.empty() || !isLetter(text.front()) || firstMarks_.size() > mostRememberedNames) {
        return text;
    }

    std::string marks;
    for (auto dismissal = dismissals.begin() + earlier; dismissal != dismissals.end(); ++dismissal) {
        if (isFootnote(*dismissal)) {
            marks += trim(dismissal->excerpt.text);
        }
    }
    const std::string& firstMarks = firstMarks_.try_emplace(text, marks).first->second;
    // "Fold 2" is a fold, whatever its mark.
    if (marks == firstMarks || isDigit(text.back())) {
        return text;
    }
    if (marks.empty()) {
        const std::string sentence = cat(inQuotes(text), " appears with and without the mark ", inQuotes(firstMarks),
                                         ", and was read as one name.");
        appendOnce(findings.notes,
                   Diagnostic::note("marked_name", sentence, {"If they differ, give each a name of its own."}),
                   &Diagnostic::code);
        return text;
    }
    dismissals.erase(std::remove_if(dismissals.begin() + earlier, dismissals.end(), isFootnote), dismissals.end());
    return cat(text, "^", marks);
}

} // namespace ncv::inline table
