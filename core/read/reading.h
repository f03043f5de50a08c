#pragma once

#include "core/read/roles/mapping.h"
#include "core/read/source.h"

// The way in: bytes, then the tables in them, then one table with its roles, then a study.
namespace ncv {

struct SourceTables {
    std::string name;
    std::vector<Frame> tables; ///< At least one.
};

Result<SourceTables> findTables(Source source);
/// "Results" for a sheet, "Table 2" for a table without a title: what `ReadOptions::sheet` takes.
std::vector<std::string> tableNames(const SourceTables& source);

/// The chosen table, with a row for each fold, and its roles.
struct Interpretation {
    std::size_t table = 0;
    Orientation orientation = Orientation::FoldsDown;
    Frame frame;
    Mapping mapping;
};

Result<Interpretation> interpret(const SourceTables& source, const ReadOptions& options);

struct Reading {
    Study study;
    std::vector<Note> notes;   ///< What a reader of the report should know.
    std::string summary;       ///< What was read, ignored and converted.
    std::vector<Doubt> doubts; ///< If there are any, the study is only the best guess.
};

/// Several sources merge: see merging.h.
Result<Reading> readStudy(const std::vector<SourceTables>& sources, const ReadOptions& options = {});
Result<Reading> readStudy(std::vector<Source> sources, const ReadOptions& options = {});

} // namespace ncv
