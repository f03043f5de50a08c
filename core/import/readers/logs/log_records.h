#pragma once

#include "core/import/readers/logs/log_line.h"

#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace ncv {

/// The values of one model on one fold, which become a row.
struct LogRecord {
    std::map<std::size_t, LabelledValue> entries; ///< By column.
    std::string fold;
    std::size_t series = 0; ///< Counts the times that the folds have started again.
    std::string subject;    ///< The words beside its score.
    std::string heading;    ///< The name above its series.
    std::string announced;  ///< The model that was last announced within its fold.
    std::size_t line = 0;
    bool headingIsMarked = false; ///< It is announced in a sentence, or set off by rules or brackets.
    bool hasScore = false;        ///< Also set for a fold that failed, so that it is kept.
    bool repeatsLabels = false;   ///< It gives a label again within one fold: a closing summary, or a second result.
};

struct LogRecords {
    std::vector<LogRecord> records;
    std::vector<std::string> labels;  ///< By column, as first spelled.
    std::vector<LabelledValue> spare; ///< Values that belong to no record.
    /// Scores under a heading such as "Overall", or with a label such as "Final AUC".
    std::vector<LabelledValue> closing;
    bool announcesModelsInFolds = false;
};

/// Gathers the values of the lines into a record for each fold and model.
LogRecords recordsOfLog(std::span<const LogLine> lines);

} // namespace ncv
