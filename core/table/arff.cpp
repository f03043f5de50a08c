#include "core/table/arff.h"

#include "core/base/codes.h"
#include "core/base/numbers.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/table/date_pattern.h"

#include <algorithm>
#include <cstddef>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

// Follows https://waikato.github.io/weka-wiki/formats_and_processing/arff_stable/

namespace ncv::inline table {
namespace {

/// A value, a name or a brace.
struct ArffToken {
    std::string text;
    bool isQuoted = false;

    bool is(std::string_view word) const { return !isQuoted && lowerCase(text) == word; }
};

struct ArffLine {
    std::vector<ArffToken> tokens;
    std::string_view comment;
};

/// Weka parts values at blanks too. Other programs write values that hold blanks without quotation marks.
enum class ArffBlanks { Separate, Belong };

std::string takeQuotedValue(std::string_view& rest) {
    std::string value;
    std::size_t at = 1;
    for (; at < rest.size() && rest[at] != rest.front(); ++at) {
        at += rest[at] == '\\' && at + 1 < rest.size() ? 1U : 0U;
        value += rest[at];
    }
    rest.remove_prefix(std::min(at + 1, rest.size()));
    return value;
}

ArffLine splitArffLine(std::string_view rest, ArffBlanks blanks) {
    const std::string_view ends = blanks == ArffBlanks::Separate ? ",\t{}% " : ",\t{}%";
    ArffLine line;
    bool followsComma = false;
    while (!(rest = trim(rest)).empty() && !rest.starts_with('%')) {
        const bool isComma = rest.starts_with(',');
        if (isComma) {
            rest.remove_prefix(1);
            if (followsComma) {
                line.tokens.push_back({"?"});
            }
        } else if (contains("'\"", rest.front())) {
            line.tokens.push_back({takeQuotedValue(rest), true});
        } else {
            const std::string_view word = rest.substr(0, std::max<std::size_t>(rest.find_first_of(ends), 1));
            line.tokens.push_back({std::string(trim(word))});
            rest.remove_prefix(word.size());
        }
        followsComma = isComma;
    }
    line.comment = rest;
    return line;
}

struct ArffAttribute {
    std::string name;
    std::string omittedValue = "0";      ///< What a sparse row means by leaving it out.
    std::set<std::string> nominalValues; ///< By their spelling keys. Empty unless it is nominal.
    std::optional<std::string> datePattern;
};

class ArffReader {
public:
    ArffReader() {
        grid_.info.hasHeaderRow = true;
        grid_.info.mark = DecimalMark::Point;
        grid_.startRow();
    }

    /// False if the text turns out to be no ARFF.
    bool add(std::string_view text, std::size_t number) {
        number_ = number;
        if (part_ == Part::Data) {
            addRow(text);
            return true;
        }

        const std::vector<ArffToken> tokens = splitArffLine(text, ArffBlanks::Separate).tokens;
        grid_.info.findings.dismiss(OmissionReason::Setting, "the ARFF header", text, originAt(number, 1));
        if (tokens.empty()) {
            return text.starts_with('%') || part_ == Part::Header;
        }
        if (part_ == Part::Start) {
            part_ = Part::Header;
            return tokens.front().is("@relation");
        }
        if (tokens.front().is("@attribute")) {
            addAttribute(tokens, text);
        } else if (tokens.front().is("@data")) {
            part_ = Part::Data;
        }
        return true;
    }

    std::optional<Grid> finish() {
        if (part_ != Part::Data) {
            return std::nullopt;
        }
        if (weights_.size() > 1) {
            grid_.info.findings.questions.push_back(Diagnostic::question(
                "row_weights", "The ARFF file gives its rows different weights, which this program cannot use.",
                {.choices = {{.setting = Setting::Accept, .label = "Count every row alike"}}}));
        }
        return std::move(grid_);
    }

private:
    enum class Part { Start, Header, Data };

    [[noreturn]] void refuse(std::string sentence, std::string advice) const {
        throw Refusal(codes::damagedInput, std::move(sentence), {std::move(advice)}, {.line = number_});
    }

    void addAttribute(std::span<const ArffToken> tokens, std::string_view text) {
        if (tokens.size() < 3 || tokens[2].is("relational")) {
            refuse("The attribute is neither numeric, nominal, a string nor a date.", "Give it one of these types.");
        }
        ArffAttribute attribute{.name = tokens[1].text};
        const ArffToken& type = tokens[2];
        if (type.is("date")) {
            attribute.datePattern = tokens.size() > 3 ? tokens[3].text : "yyyy-MM-dd'T'HH:mm:ss";
        } else if (type.is("{")) {
            declareValues(attribute, text);
        }
        if (type.is("date") || type.is("{") || type.is("string")) {
            grid_.info.categoryColumns.insert(attributes_.size());
        }
        grid_.add(attribute.name, originAt(number_, attributes_.size() + 1));
        attributes_.push_back(std::move(attribute));
    }

    static void declareValues(ArffAttribute& attribute, std::string_view text) {
        for (const ArffBlanks blanks : {ArffBlanks::Belong, ArffBlanks::Separate}) {
            const std::vector<ArffToken> tokens = splitArffLine(text, blanks).tokens;
            const auto brace = std::ranges::find_if(tokens, [](const ArffToken& token) { return token.is("{"); });
            const auto first = std::ranges::next(brace, 1, tokens.end());
            for (auto value = first; value != tokens.end() && !value->is("}"); ++value) {
                if (attribute.nominalValues.empty()) {
                    attribute.omittedValue = value->text;
                }
                attribute.nominalValues.insert(spellingKey(value->text));
            }
        }
    }

    /// Takes a closing "{2}" off the row.
    static double takeWeight(std::vector<ArffToken>& tokens) {
        constexpr std::size_t length = 3;
        if (tokens.size() <= length || !tokens.back().is("}") || !tokens[tokens.size() - length].is("{")) {
            return 1;
        }
        const double weight = parseNumber(tokens[tokens.size() - 2].text, DecimalMark::Point).value_or(1);
        tokens.resize(tokens.size() - length);
        return weight;
    }

    /// "{1 X, 3 Y}" with every value in its place.
    std::vector<ArffToken> valuesOfSparseRow(std::span<const ArffToken> tokens) const {
        std::vector<ArffToken> values = transformed(
            attributes_, [&](const ArffAttribute& attribute) { return ArffToken{attribute.omittedValue, true}; });
        for (tokens = tokens.subspan(1); tokens.size() != 1; tokens = tokens.subspan(2)) {
            const bool hasIndex = tokens.size() > 2 && isDigits(tokens[0].text);
            const double index = hasIndex ? *parseNumber(tokens[0].text, DecimalMark::Point) : -1;
            if (index < 0 || index >= static_cast<double>(values.size())) {
                refuse("The sparse row is not a list of attributes’ numbers and values.", "Write it as {1 X, 3 Y}.");
            }
            values[static_cast<std::size_t>(index)] = tokens[1];
        }
        return values;
    }

    std::string cellOf(const ArffToken& value, const ArffAttribute& attribute) const {
        if (value.is("?") || value.text.empty()) {
            return "";
        }
        if (attribute.datePattern) {
            const std::optional<std::string> date = isoDateOf(value.text, *attribute.datePattern);
            if (!date) {
                refuse(cat(inQuotes(value.text), " is not a date of the form ", inQuotes(*attribute.datePattern), "."),
                       cat("Correct it, or the format of ", inQuotes(attribute.name), "."));
            }
            return *date;
        }
        if (!attribute.nominalValues.empty() && !attribute.nominalValues.contains(spellingKey(value.text))) {
            refuse(cat(inQuotes(value.text), " is not among the values of ", inQuotes(attribute.name), "."),
                   "Correct it, or add it to the attribute’s list.");
        }
        return value.text;
    }

    void addRow(std::string_view text) {
        ArffLine line = splitArffLine(text, ArffBlanks::Separate);
        if (!line.comment.empty()) {
            grid_.info.findings.dismiss(OmissionReason::Remark, "comments", line.comment, originAt(number_, 1));
        }
        if (line.tokens.empty()) {
            return;
        }

        weights_.insert(takeWeight(line.tokens));
        if (line.tokens.front().is("{")) {
            line.tokens = valuesOfSparseRow(line.tokens);
        } else if (line.tokens.size() > attributes_.size()) {
            line = splitArffLine(text, ArffBlanks::Belong);
            takeWeight(line.tokens);
        }
        if (line.tokens.size() != attributes_.size()) {
            refuse(cat("The row has ", counted(line.tokens.size(), "value"), " for ",
                       counted(attributes_.size(), "attribute"), "."),
                   "Write ? for a missing value, and put quotation marks around one that holds a comma or a % sign.");
        }

        grid_.startRow();
        for (std::size_t column = 0; column < attributes_.size(); ++column) {
            grid_.add(cellOf(line.tokens[column], attributes_[column]), originAt(number_, column + 1));
        }
    }

    Part part_ = Part::Start;
    std::size_t number_ = 0; ///< Of the line that is being read.
    std::vector<ArffAttribute> attributes_;
    std::set<double> weights_;
    Grid grid_;
};

} // namespace

std::optional<Grid> readArff(std::string_view text) {
    if (!contains("%@", trim(text).substr(0, 1))) {
        return std::nullopt;
    }
    ArffReader reader;
    for (std::size_t number = 1; !text.empty(); ++number) {
        const std::size_t end = std::min(text.find('\n'), text.size());
        const std::string_view line = trim(text.substr(0, end));
        text.remove_prefix(std::min(end + 1, text.size()));
        if (!line.empty() && !reader.add(line, number)) {
            return std::nullopt;
        }
    }
    return reader.finish();
}

} // namespace ncv::inline table
