#pragma once

#include "core/import/choose_table.h"
#include "core/import/source_tables.h"
#include "core/study/reading.h"
#include "core/study/study.h"

#include <cstddef>
#include <string>
#include <vector>

namespace ncv {

/// Gathers, over one or more sources, what was read, left out and converted.
class ImportSummary {
public:
    /// `tables` are those of the source that were read.
    void add(const SourceTables& source, const std::vector<Interpretation>& tables);

    const std::vector<SourceRecord>& sources() const { return sources_; }
    const std::vector<Omission>& leftOut() const { return leftOut_; }
    /// One line for the user, right after the import.
    std::string text(const Study& study) const;

private:
    void addTable(const Interpretation& table);
    void addScoreColumn(const Interpretation& table, std::size_t column);
    void addUnreadTables(const SourceTables& source, const std::vector<Interpretation>& read);
    void leaveOut(Omission omission);

    std::vector<SourceRecord> sources_;
    std::vector<Omission> leftOut_;
    std::vector<std::string> roles_; ///< Such as "val_auc" as outer, where the name alone does not say it.
    std::vector<std::string> converted_;
};

} // namespace ncv
