#pragma once

#include "core/base/diagnostic.h"
#include "core/import/layout/frame.h"
#include "core/import/names/vocabulary.h"
#include "core/import/read_options.h"

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ncv::inline import {

/// What can be said of a column without giving any other a role.
struct Column {
    std::size_t index = 0;
    ColumnName name; ///< Corrected where the cells contradict it.
    ColumnContent content;
    std::optional<Role> chosen; ///< By the user.

    bool isAbout(Topic topic) const { return !chosen && name.topic == topic && !content.isEmpty(); }
};

using Columns = std::vector<const Column*>;

/// The columns of a frame, for the passes that give them roles. No pass can change what another sees here.
class ColumnFacts {
public:
    /// Refuses a choice of a column that the frame lacks.
    ColumnFacts(const Frame& frame, const ReadOptions& options);

    const Frame& frame() const { return frame_; }
    const ReadOptions& options() const { return options_; }
    const std::vector<Column>& all() const { return columns_; }
    std::size_t rows() const { return frame_.rows.size(); }
    std::string_view text(std::size_t row, const Column& column) const { return frame_.text(row, column.index); }
    const std::string& header(const Column& column) const { return frame_.names[column.index]; }

    Columns where(const std::function<bool(const Column&)>& holds) const;
    Columns chosenAs(Role role) const;
    bool mentions(Topic topic) const;
    /// By a header such as "model", which its cells do not overrule. "name" may be anything's.
    bool isCalledModel(const Column& column) const;
    /// How many different combinations the columns hold. A blank cell repeats the one above, as in a print.
    std::size_t distinct(const Columns& key) const;
    /// The numbers of the column's first rows.
    std::vector<double> firstNumbers(const Column& column) const;
    /// Whether the column holds varying fractions of about the size of those in `scores`.
    bool resembles(const Column& column, const Columns& scores) const;

    std::string quoted(const Column& column) const;
    /// The answer that gives the column this role.
    Choice choice(Role role, const Column& column) const;
    Diagnostic question(std::string code, std::string sentence, const Column& subject,
                        std::vector<Choice> choices) const;

private:
    const Frame& frame_;
    const ReadOptions& options_;
    std::vector<Column> columns_;
};

/// The headers of the columns that hold numbers, and name no metric, spread or the like.
std::vector<std::string> openHeaders(const ColumnFacts& facts);
/// The ways to say that a table which was not taken for one of data sets is one after all. Empty if it cannot be.
std::vector<Choice> choicesOfDataSets(const ColumnFacts& facts);

} // namespace ncv::inline import
