#pragma once

#include "core/import/roles/mapping.h"
#include "core/study/study.h"

#include <cstddef>
#include <string>
#include <vector>

namespace ncv::inline import {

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
/// A line for each of the first series: its name, its number of scores and their mean.
std::string outlineOf(const Study& study);

} // namespace ncv::inline import
