#pragma once

#include "core/table/findings.h"
#include "core/table/markup/styled_text.h"

#include <map>
#include <string>

namespace ncv::inline table {

/// Reads the cells of one table of scores, without their footnote marks. A name keeps a mark that sets it apart from an
/// earlier name, as SVM† from SVM.
class CellReader {
public:
    std::string read(const StyledText& cell, Findings& findings, Origin origin, const std::string& sheet = {});

private:
    std::map<std::string, std::string> firstMarks_; ///< For each name, the marks that it first had.
};

} // namespace ncv::inline table
