#pragma once

#include "core/read/reading.h"

namespace ncv {

/// Gathers, over one or more sources, the line that tells the user what was read, ignored and converted.
class ReadingSummary {
public:
    void add(const SourceTables& source, const Interpretation& table);
    std::string text(const Study& study) const;

private:
    std::vector<std::string> roles_;
    std::vector<std::string> ignored_;
    std::vector<std::string> converted_;
};

} // namespace ncv
