#pragma once

#include "core/base/json_stream.h"
#include "core/study/study.h"

// The members that the JSON report and the study file share.
namespace ncv {

inline void writeNotes(JsonStream& json, const std::vector<Note>& notes) {
    json.objects(
        "notes", notes,
        [&](const Note& note) {
            json.member("code", note.code);
            json.member("text", note.text);
        },
        JsonStream::Layout::OneLine);
}

/// Without the run's notes, which the report lists among its own.
inline void writeRunRecord(JsonStream& json, const RunRecord& run) {
    json.member("data_file", run.dataFile);
    json.member("sheet", run.sheet);
    json.member("decimal", run.decimalMark);
    json.member("target", run.target);
    json.member("group", run.group);
    json.member("ignored", run.ignored);
    json.member("positive_class", run.positiveClass);
    json.member("positive_rows", run.positiveRows);
    json.member("metric", run.metric);
    json.member("rows", run.rows);
    json.member("dropped_rows", run.droppedRows);
    json.member("predictors", run.predictors);
    json.member("outer_folds", run.outerFolds);
    json.member("inner_folds", run.innerFolds);
    json.member("repeats", run.repeats);
    json.member("seed", run.seed);
    json.member("inner_seed", run.innerSeed);
    json.member("grid", run.gridText);
    json.member("grid_values", run.grid);
}

} // namespace ncv
