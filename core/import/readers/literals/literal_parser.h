#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ncv::inline import {

/// A value of JSON, of Python or of R's c(), pointing into the text that it was parsed from.
struct Literal {
    enum class Kind : std::uint8_t { Scalar, List, Object };

    Kind kind = Kind::Scalar;
    std::uint32_t line = 0;
    std::string_view source; ///< With its quotation marks or brackets.
    std::string_view key;    ///< Of a member of an object, with its quotation marks.
    std::vector<Literal> items;

    bool isScalar() const { return kind == Kind::Scalar; }
    bool isFraction() const;
};

/// A string's content, or other source text on one line.
std::string literalText(std::string_view source);

/// Lenient where printers are: NaN, single quotes, np.float64(1), array([1 2], dtype=...), <class 'list'>.
class LiteralParser {
public:
    explicit LiteralParser(std::string_view text, std::size_t line = 1)
        : rest_(text), line_(static_cast<std::uint32_t>(line)) {}

    /// Nothing on a syntax error, after which line() says where. Refuses nesting past the limit.
    std::optional<Literal> value(int depth = 0);
    /// Skips white space, commas and semicolons. True if anything is left.
    bool skipToNext();
    std::string_view rest() const { return rest_; }
    std::size_t line() const { return line_; }

private:
    void advance(std::size_t count);
    void skipSpace();
    /// False if the line ends before the string does.
    bool skipString();
    /// Skips a Python object's description, such as <class 'list'>. False if none starts here.
    bool skipAngleBrackets();
    void skipWord();

    /// Reads from an opening bracket to `close`. False on a syntax error.
    bool readItems(Literal& container, char close, int depth);
    /// A value, or a key with its value.
    std::optional<Literal> readItem(int depth);
    /// Reads the print of a pandas Series, a line for each label and value. Nothing, and no move, if none starts here.
    std::optional<Literal> readSeries(std::string_view key);
    /// Reads the arguments after a function's name, and returns the value that the call stands for.
    std::optional<Literal> readCall(Literal name, int depth);

    std::string_view rest_;
    std::uint32_t line_;
};

} // namespace ncv::inline import
