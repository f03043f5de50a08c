#include "app/commands.h"
#include "app/output.h"
#include "app/overrides.h"
#include "core/base/limits.h"
#include "core/base/result.h"
#include "core/learn/data/data_file.h"
#include "core/learn/nested_cv.h"
#include "core/study/study.h"
#include "core/table/source.h"

#include <unistd.h>

#include <cstdio>
#include <iostream>
#include <utility>

namespace ncv::app {
namespace {

Result<Study> studyFrom(const RunCommand& command) {
    Source source = orRefuse(command.file == "-" ? loadStream(std::cin, "standard input", limits::dataBytes)
                                                 : loadFile(command.file, limits::dataBytes));
    const DataFile file = orRefuse(DataFile::open(std::move(source), command.read));
    if (isatty(STDERR_FILENO) == 0) {
        return runNestedCv(file, command.run);
    }
    auto study = runNestedCv(file, command.run, {.onProgress = [](double share) {
                                 std::fprintf(stderr, "\rFitting: %3d%%", static_cast<int>(100 * share));
                             }});
    std::fputs("\r             \r", stderr);
    return study;
}

} // namespace

Exit execute(const RunCommand& command) {
    Study study = orRefuse(studyFrom(command));
    applySettings(study, command.overrides);
    applyPresentation(study, command.overrides);
    deliver(std::move(study), command.output, {command.file});
    return Exit::Done;
}

} // namespace ncv::app
