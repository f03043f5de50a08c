#pragma once

#include "core/read/reading.h"

namespace ncv {

/// Gathers, over one or more sources, the line that tells the user what was read, ignored and converted.
class ReadingSummary {
public:
    /// `tables` are those of the source that were read.
    void add(const SourceTables& source, const std::vector<Interpretation>& tables);
    std::string text(const Study& study) const;

private:
    void addTable(const Interpretation& table);
    std::vector<std::string> roles_;
    std::vector<std::string> ignored_;
    std::vector<std::string> converted_;
};

} // namespace ncv
