#pragma once

#include "core/import/choose/choose_table.h"
#include "core/study/study.h"

#include <cstddef>
#include <string>
#include <vector>

namespace ncv {

/// Gathers, over one or more sources, which roles were guessed and what was converted.
class ImportSummary {
public:
    void addEncoding(const std::string& encoding);
    void addTable(const Interpretation& table);

    /// One line for the user, right after the import. The study must have its reading.
    std::string text(const Study& study) const;

private:
    void addScoreColumn(const Interpretation& table, std::size_t column);

    std::vector<std::string> roles_;
    std::vector<std::string> converted_;
};

/// "2 repeats of 5 folds, 3 models".
std::string sizeText(const Study& study);

} // namespace ncv
