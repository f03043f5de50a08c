#pragma once

#include "core/base/diagnostic.h"
#include "core/base/omission.h"

#include <cstddef>
#include <string>
#include <vector>

namespace ncv::inline study {

struct SourceRecord {
    std::string name;     ///< Without its folder, since a study is passed on to others.
    std::string encoding; ///< Empty for a workbook.
    bool operator==(const SourceRecord&) const = default;
};

/// Files that were read together, with all that it takes to read them again.
struct ImportOrigin {
    std::vector<std::string> paths; ///< Absolute. A study file has them relative to itself.
    std::string checksum;           ///< Of the files' bytes.
    std::vector<std::string> arguments;
    std::vector<std::string> models; ///< As the files name them. A lone one without a name has that in the study.

    bool operator==(const ImportOrigin&) const = default;
};

/// How the scores came in. It tells of the import, so later edits leave it as it is. Empty for typed scores.
struct Reading {
    std::vector<SourceRecord> sources;
    std::vector<Omission> leftOut;
    std::vector<Diagnostic> notes;
    std::size_t scores = 0; ///< Training, inner and outer.
    std::size_t predictions = 0;
    std::vector<std::string> arguments; ///< The user's patterns and answers, as the command line takes them.

    std::vector<ImportOrigin> origins; ///< No report has them.

    /// Adds what `other` has and this lacks. What was said of a source that `other` has read again goes.
    void merge(const Reading& other);
    bool operator==(const Reading&) const = default;
};

} // namespace ncv::inline study
