#include "app/commands.h"
#include "app/inputs.h"
#include "app/messages.h"
#include "app/option_conflicts.h"
#include "app/output.h"
#include "app/overrides.h"
#include "app/progress_line.h"
#include "core/base/diagnostic.h"
#include "core/base/limits.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/learn/data/data_file.h"
#include "core/learn/nested_cv.h"
#include "core/learn/predict.h"
#include "core/learn/time_left.h"
#include "core/report/prose/run_text.h"
#include "core/study/file/study_file.h"
#include "core/study/plan/plan_options.h"
#include "core/study/study.h"
#include "core/table/source.h"

#include <malloc.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <iterator>
#include <optional>
#include <ranges>
#include <string>
#include <sys/mman.h>
#include <utility>
#include <vector>

namespace ncv::app {
namespace {

/// A run frees large blocks and soon needs others. Keeping them spares the system from clearing new pages, and huge
/// pages spare it a fault for every 4 KiB.
void prepareHeap() {
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 32 * limits::mebibyte);
    mallopt(M_TRIM_THRESHOLD, 256 * limits::mebibyte);
    mallopt(M_TOP_PAD, 128 * limits::mebibyte);

    char* const oldEnd = static_cast<char*>(sbrk(0));
    void* volatile growth = std::malloc(limits::mebibyte);
    std::free(growth);
    madvise(oldEnd, static_cast<std::size_t>(static_cast<char*>(sbrk(0)) - oldEnd), MADV_HUGEPAGE);
#endif
}

/// Settles a plan's doubts: by the proposals if the user accepts them, or else by ending the command.
class DoubtSettler {
public:
    DoubtSettler(const RunCommand& command, Plan plan) : command_(command), plan_(std::move(plan)) {}

    PreparedRun prepare() {
        while (true) {
            Result<PlanInDoubt> examined = examine();
            if (examined && !examined->doubts.empty()) {
                settle(examined->doubts);
                continue;
            }
            Result<PreparedRun> run =
                examined ? prepareRun(std::move(*examined), {load_, command_.threads}) : examined.error();
            if (run || run.error().severity != Severity::Question) {
                return orRefuse(std::move(run));
            }
            settle({run.error()});
        }
    }

    const std::vector<Diagnostic>& notes() const { return notes_; }

private:
    Result<PlanInDoubt> examine() {
        return attempt([&] {
            if (!file_ || reading_ != plan_.reading) {
                file_ =
                    orRefuse(DataFile::open(orRefuse(load_(plan_.table)), reading_ = plan_.reading, command_.threads));
            }
            if (const std::optional<Diagnostic> change = changeIn(plan_.table, *file_)) {
                throw Refusal(*change);
            }
            return orRefuse(examinePlan(*file_, plan_));
        });
    }

    void settle(const std::vector<Diagnostic>& doubts) {
        // Nothing speaks for either decimal mark, so there is no proposal to accept.
        const bool hasProposals = doubts.front().code != "decimal_mark";
        if (!command_.acceptsProposals || !hasProposals) {
            refuse(doubts, hasProposals);
        }
        const Plan before = plan_;
        for (const Diagnostic& doubt : doubts) {
            const Choice& proposal = doubt.remedy.choices.front();
            plan_ = withChoice(std::move(plan_), proposal);
            plan_.table.fingerprint.clear();
            notes_.push_back(Diagnostic::note(
                {"guess_accepted", "A proposal was accepted"},
                cat(doubt.sentence, " The user accepted the proposal: ", lowerCase(proposal.label.substr(0, 1)),
                    proposal.label.substr(1), ".")));
            // Another outcome may change every other doubt.
            if (plan_.roles.event != before.roles.event) {
                break;
            }
        }
        if (plan_ == before) {
            refuse(doubts, false);
        }
    }

    [[noreturn]] static void refuse(const std::vector<Diagnostic>& doubts, bool offersAccept) {
        constexpr std::size_t mostDoubts = 8;
        for (Diagnostic doubt : doubts | std::views::take(mostDoubts)) {
            doubt.place.name = doubt.place.line ? doubt.place.name : ""; // The sentence names the column.
            std::erase_if(doubt.remedy.choices, [](const Choice& choice) { return choice.setting == Setting::Accept; });
            tell(doubt);
        }
        throw Refusal("doubts",
                      cat("Nothing was run, since ",
                          doubts.size() > 1 ? cat(doubts.size(), " questions are") : "a question is", " open."),
                      {.choices = offersAccept ? std::vector<Choice>{{.setting = Setting::Accept,
                                                                      .label = doubts.front().code == "table_changed"
                                                                                   ? "Use the table as it is now"
                                                                                   : "Take the first answer to each"}}
                                               : std::vector<Choice>()});
    }

    const RunCommand& command_;
    Plan plan_;
    TableLoader load_ = tableLoader();
    TableReading reading_;
    std::optional<DataFile> file_;
    std::vector<Diagnostic> notes_;
};

/// Absent if the command names a data table.
std::optional<Study> earlierStudy(const RunCommand& command) {
    if (!isStudyFile(command.file, "")) {
        if (command.data) {
            throw Refusal("conflicting_options", "--data goes with a study only.", {"Leave it out."});
        }
        return std::nullopt;
    }
    Study study = studyIn(orRefuse(loadFile(command.file, limits::dataBytes)), command.file);
    if (!study.run) {
        throw Refusal("no_plan", "The study was not made by a run, so it has no plan.",
                      {"For its report, use \"ncv report\"."}, {command.file});
    }
    return study;
}

Study studyFrom(const RunCommand& command, Plan plan, const Study* earlier) {
    prepareHeap();
    DoubtSettler settler(command, std::move(plan));
    const PreparedRun run = settler.prepare();
    checkAgainstRun(command, run);
    std::atomic<double> done = 0;
    const ProgressLine progress([&done, timeLeft = TimeLeft()] {
        const std::string left = timeLeft.textAt(done);
        return cat("Fitting: ", static_cast<int>(100 * done), "%", left.empty() ? "" : ", ", left);
    });
    Study study = orRefuse(runNestedCv(
        run, {.onProgress = [&](double share) { done = std::max(share, done.load()); }, .earlier = earlier}));
    study.run->notes.insert(study.run->notes.begin(), settler.notes().begin(), settler.notes().end());
    return study;
}

} // namespace

Exit execute(const RunCommand& command) {
    const std::optional<Study> earlier = earlierStudy(command);
    Result<Plan> plan = attempt([&] { return withOptions(earlier ? earlier->run->plan : Plan(), command); });
    if (!plan) {
        tell(plan.error());
        return Exit::Usage;
    }
    if (!earlier || command.data) {
        plan->table = tableNamed(command.data.value_or(command.file));
    }

    // A study may be saved over itself, since it is then its own next version.
    std::vector<std::string> inputs{plan->table.path == pipedTable ? "-" : plan->table.path};
    std::ranges::transform(plan->validations, std::back_inserter(inputs), &PlannedTable::path);
    if (command.output.request.format != ui::Format::Study) {
        inputs.push_back(command.file);
    }
    checkDestination(command.output, inputs);
    Study study = studyFrom(command, std::move(*plan), earlier ? &*earlier : nullptr);

    // A table of numbers or a picture has no room for notes.
    const ui::Format format = command.output.request.format;
    if (format == ui::Format::Csv || format == ui::Format::Svg || format == ui::Format::Png) {
        for (const Diagnostic& note : runNotes(study)) {
            tell(note);
        }
    } else {
        tellNotesWithChoices(study.run->notes);
    }
    const Result<Exit> delivered = attempt([&] {
        applySettings(study, command.overrides);
        applyPresentation(study, command.overrides);
        deliver(study, command.output);
        return Exit::Done;
    });
    if (!delivered) {
        tell(delivered.error());
        if (const std::optional<std::string> path = rescue(std::move(study), command.output)) {
            tell(cat("The run’s results are safe. For the report, use: ncv report ", shellWord(*path)));
        }
    }
    return delivered ? Exit::Done : Exit::Refused;
}

} // namespace ncv::app
