#pragma once

#include "core/base/diagnostic.h"

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

namespace ncv::inline import {

/// Gives one spelling to names that people mean as one: "SVM", "svm" and "svm.", or a name with a no-break space.
class Spellings {
public:
    enum class Mode { Join, KeepApart };

    explicit Spellings(Mode mode) : mode_(mode) {}

    /// The first spelling that was met of this name. Blanks become plain spaces in either mode.
    std::string of(const std::string& name);

    /// Says which spellings were joined. Absent if none were.
    std::optional<Diagnostic> note() const;

private:
    Mode mode_;
    std::unordered_map<std::string, std::string> bySpelling_;
    std::unordered_map<std::string, std::string> byKey_;
    std::vector<std::string> joined_;
};

} // namespace ncv::inline import
