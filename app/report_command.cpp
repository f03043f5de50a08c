#include "app/output.h"
#include "app/overrides.h"
#include "core/base/limits.h"
#include "core/read/reading.h"
#include "core/study/file/study_file.h"

#include <iostream>

namespace ncv::app {
namespace {

Reading read(const ReportCommand& command) {
    std::vector<Source> sources;
    sources.reserve(command.files.size());
    for (const std::string& file : command.files) {
        sources.push_back(
            orRefuse(file == "-" ? loadStream(std::cin, "standard input", limits::tableBytes)
                                 : loadFile(file, isStudyFile(file, "") ? limits::dataBytes : limits::tableBytes)));
        if (const Source& source = sources.back(); isStudyFile(source.name, source.bytes)) {
            auto study =
                command.files.size() == 1
                    ? fromStudyFile(source.bytes)
                    : Error{"A study cannot be merged with other files. Export its folds as CSV, and merge that."};
            if (!study) {
                throw Refusal(cat(source.name, ": ", study.error().message));
            }
            return {.study = std::move(*study)};
        }
    }
    const std::string prefix = sources.size() == 1 ? cat(sources.front().name, ": ") : "";
    ReadOptions options = command.read;
    options.foldsRecur = command.overrides.repeats > 1;
    options.metric = command.overrides.metric.value_or("");
    Reading reading = orRefuse(readStudy(std::move(sources), options));
    if (!reading.doubts.empty()) {
        throw Refusal(
            cat(prefix, reading.doubts.front().question, " Settle it with ", reading.doubts.front().option, "."));
    }
    tell(reading.summary);
    return reading;
}

} // namespace

Exit execute(const ReportCommand& command) {
    Reading reading = read(command);
    if (command.overrides.metric) {
        pickMetric(reading.study, *command.overrides.metric);
    }
    applyDesign(reading.study, command);
    applyPresentation(reading.study, command.overrides);
    Output output = command.output;
    output.request.report.readingNotes = std::move(reading.notes);
    deliver(reading.study, output, command.files);
    return Exit::Done;
}

} // namespace ncv::app
