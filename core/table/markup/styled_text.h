#pragma once

#include "core/table/findings.h"

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace ncv::inline table {

/// How a piece of text is shown. Where styles are nested, the later in this list holds.
enum class TextStyle { Plain, Raised, Lowered, Footnote, Struck, Hidden };

/// The text of one cell, in differently styled runs. Joining them blindly would turn 0.81 with footnote 1 into 0.811.
class StyledText {
public:
    void add(std::string_view text, TextStyle style);
    bool isPlain() const;
    /// The last run's text.
    std::string_view ending() const;

    /// The text that is meant to be read. Footnote marks, and hidden or struck-out runs, are dismissed in `findings`.
    std::string resolve(Findings& findings, Origin origin, const std::string& sheet = {}) const;

private:
    struct Run {
        std::string text;
        TextStyle style = TextStyle::Plain;
    };

    std::vector<Run> runs_;
};

/// "0.81" for "0.81*" or "0.81†", whose mark is dismissed. Any other text stays as it is.
std::string withoutTypedMarks(std::string text, Findings& findings, Origin origin);

/// Every run of white space becomes one space, as a browser or LaTeX shows it.
std::string withSingleSpaces(std::string_view text);

/// Reads the cells of one table of scores, without their footnote marks. A name keeps a mark that sets it apart from an
/// earlier name, as SVM† from SVM.
class CellReader {
public:
    std::string read(const StyledText& cell, Findings& findings, Origin origin, const std::string& sheet = {});

private:
    std::map<std::string, std::string> firstMarks_; ///< For each name, the marks that it first had.
};

} // namespace ncv::inline table
