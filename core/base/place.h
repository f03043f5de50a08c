#pragma once

#include <cstddef>
#include <optional>
#include <string>

namespace ncv {

/// The columns of a model's fold table.
enum class Field { Repeat, Fold, Size, Train, Inner, Outer, Params };

/// A cell of a study's fold tables, by its indices.
struct StudyCell {
    std::size_t model = 0;
    std::size_t metric = 0;
    std::size_t row = 0;
    Field field = Field::Outer;
    bool operator==(const StudyCell&) const = default;
};

/// Where something stands, in a source or in a study. Whatever is not known, or does not apply, is left empty.
struct Place {
    std::string source;                ///< A file's name, "standard input" or "Pasted text".
    std::string sheet;                 ///< With a sheet, the line is a row and the column has letters.
    std::optional<std::size_t> line;   ///< Counted from 1.
    std::optional<std::size_t> column; ///< Counted from 1.
    std::string name; ///< What the user calls it: the column's header, a key, or "fold 2, outer score".
    std::optional<StudyCell> cell;
    bool operator==(const Place&) const = default;
};

/// "line 4, column 3 (auc)", "cell C4" or "row 4", without the source and the sheet. Empty if no more is known.
std::string positionText(const Place& place);

} // namespace ncv
