#include "ui/import/review/review_outcome.h"

#include "core/base/codes.h"
#include "core/base/place.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/import/proposals.h"
#include "core/report/data_sets/across_view.h"
#include "core/report/data_sets/rank_diagram.h"
#include "core/report/number_format.h"
#include "core/report/view.h"
#include "core/stats/analysis.h"
#include "core/stats/folds/model_analysis.h"
#include "core/stats/folds/summary.h"
#include "core/study/cell.h"
#include "core/study/study.h"
#include "ui/common/qt_text.h"

#include <QObject>
#include <QString>

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

namespace ncv::ui {
namespace {

constexpr std::size_t mostAnswers = 12;
constexpr std::size_t mostPreviewedSeries = 4;

Result<ImportedStudy> readLeniently(TableImport import, ReadOptions options) {
    options.keepInvalidCells = true;
    import.setOptions(std::move(options));
    return import.read();
}

/// Inner scores that are worse than the outer ones suggest that the two were swapped.
std::optional<Check> remarkOnGap(const MetricView& view) {
    const Figure& gap = view.metric.models.front().summary.optimismGap;
    if (!gap) {
        return std::nullopt;
    }
    const QString size = qs(view.format(std::abs(*gap)));
    if (*gap >= 0) {
        return Check{.state = CheckState::Passed,
                     .title =
                         QObject::tr("Inner scores are %1 better than outer, as is usual.").arg(size).toStdString()};
    }
    return Check{.state = CheckState::Caution,
                 .title =
                     QObject::tr("Inner scores are %1 worse than outer, which is less usual.").arg(size).toStdString()};
}

/// A bad cell among the inner or training scores says nothing against the outer ones.
void emptyInvalidCellsBesideOuter(Study& study) {
    for (Model& model : study.models) {
        for (Series& series : model.series) {
            for (Scores& row : series.rows) {
                row.train = row.train.isInvalid() ? Cell() : row.train;
                row.inner = row.inner.isInvalid() ? Cell() : row.inner;
            }
        }
    }
}

void addMeanRanks(Answer& answer, const AcrossView& view) {
    answer.estimates = rankDiagram(view).rows;
    answer.furtherSeries = answer.estimates.size() - std::min(answer.estimates.size(), mostPreviewedSeries);
    answer.estimates.resize(answer.estimates.size() - answer.furtherSeries);
    for (ChartRow& row : answer.estimates) {
        row.value.reset(); // A rank does not belong on the axis of the other answers' scores.
        row.valueText = QObject::tr("mean rank %1").arg(qs(row.valueText)).toStdString();
    }
}

void addEstimates(Answer& answer, Study study) {
    emptyInvalidCellsBesideOuter(study);
    const Analysis analysis = analyse(study);
    if (!analysis.across.empty() && !analysis.across.front().ranking.empty()) {
        addMeanRanks(answer, acrossViewsOf(study, analysis).front());
        return;
    }
    const std::vector<MetricView> views = viewsOf(study, analysis);
    for (const MetricView& view : views) {
        for (const ModelAnalysis& model : view.metric.models) {
            if (answer.estimates.size() == mostPreviewedSeries) {
                ++answer.furtherSeries;
                continue;
            }
            const std::string subject = subjectOf(view, model, views.size() > 1);
            const ModelMark mark = markOfModel(study, model.model);
            ChartRow row{.name = subject.empty() ? view.label() : subject,
                         .value = model.summary.estimate.value,
                         .valueText = view.format(model.summary.estimate),
                         .ink = mark.ink,
                         .marker = mark.marker};
            if (const Maybe<Interval> interval = view.paperInterval(model)) {
                row.whisker = {interval->low, interval->high};
                const NumberFormat format = view.format;
                row.valueText = cat(format(model.summary.estimate), " (", format(interval), ")");
            }
            answer.estimates.push_back(std::move(row));
        }
    }
    if (!views.empty()) {
        answer.remark = remarkOnGap(views.front());
    }
}

std::vector<Answer> answersTo(const OpenQuestion& question, const TableImport& import) {
    std::vector<Answer> answers;
    for (const Choice& choice : question.diagnostic.remedy.choices) {
        const std::optional<ReadOptions> options = withChoice(question.unanswered, choice);
        if (!options || answers.size() == mostAnswers) {
            continue;
        }
        Answer& answer = answers.emplace_back(Answer{choice, *options});
        if (Result<ImportedStudy> imported = readLeniently(import, *options)) {
            addEstimates(answer, std::move(imported->study));
        } else {
            answer.remark = Check{.state = CheckState::Caution, .title = imported.error().sentence};
        }
    }
    return answers;
}

bool hasAnswers(const Diagnostic& refusal) {
    // To leave out what is left out is only to take the guess.
    return std::ranges::any_of(refusal.remedy.choices, [](const Choice& choice) {
        return choice.setting != Setting::Unexplained && withChoice({}, choice).has_value();
    });
}

std::optional<Diagnostic> firstQuestion(const ReviewOutcome& outcome) {
    if (outcome.imported) {
        const auto first = std::ranges::find_if(outcome.imported->questions, hasAnswers);
        return first == outcome.imported->questions.end() ? std::nullopt : std::optional(*first);
    }
    return outcome.refusal && hasAnswers(*outcome.refusal) ? outcome.refusal : std::nullopt;
}

Place placeOfTrouble(const ReviewOutcome& outcome) {
    if (outcome.badCell) {
        return outcome.badCell->place;
    }
    if (outcome.question) {
        return outcome.question->diagnostic.place;
    }
    if (outcome.imported && !outcome.imported->questions.empty()) {
        return outcome.imported->questions.front().place;
    }
    return outcome.refusal ? outcome.refusal->place : Place();
}

} // namespace

std::size_t ReviewOutcome::openQuestions() const {
    if (imported) {
        return static_cast<std::size_t>(std::ranges::count_if(imported->questions, hasAnswers));
    }
    return refusal && hasAnswers(*refusal) ? 1 : 0;
}

Diagnostic ReviewOutcome::asShown(Diagnostic diagnostic) const {
    if (import.sources().size() < 2) {
        diagnostic.place.source.clear();
    }
    // A doubt about a whole column names it.
    if (!diagnostic.place.line || (source.isOfLeaves && import.options().patterns.empty())) {
        diagnostic.place = {.source = diagnostic.place.source};
    }
    return diagnostic;
}

bool isBadCell(const Diagnostic& refusal) {
    return canBeKept(refusal) || (refusal.code == codes::invalidCell && refusal.place.line && refusal.place.column);
}

bool canBeKept(const Diagnostic& badCell) {
    return contains(badCell.remedy.choices, Setting::KeepInvalidCells, &Choice::setting);
}

ReviewOutcome workOutReview(TableImport import, std::optional<OpenQuestion> kept,
                            const std::optional<std::string>& shownSource) {
    Result<ImportedStudy> imported = import.read();
    ReviewOutcome outcome{.import = std::move(import), .question = std::move(kept)};
    const ReadOptions& options = outcome.import.options();
    if (!imported && isBadCell(imported.error())) {
        outcome.badCell = imported.error();
        imported = readLeniently(outcome.import, options);
    }
    if (imported) {
        outcome.imported = std::move(*imported);
    } else {
        outcome.refusal = imported.error();
    }

    if (const std::optional<Diagnostic> first = firstQuestion(outcome); first && !outcome.question) {
        outcome.question = OpenQuestion{*first, options};
    }
    if (outcome.question) {
        outcome.question->answers = answersTo(*outcome.question, outcome.import);
    }

    const std::span<const ProposedSource> sources = outcome.import.sources();
    const Place trouble = placeOfTrouble(outcome);
    if (!sources.empty()) {
        const auto named = std::ranges::find(sources, shownSource.value_or(trouble.source), &ProposedSource::name);
        const ProposedSource& source = named == sources.end() ? sources.front() : *named;
        outcome.source = reviewOf(source, options, source.name == trouble.source ? trouble : Place(),
                                  outcome.badCell && !canBeKept(*outcome.badCell) && source.name == trouble.source);
    }
    return outcome;
}

} // namespace ncv::ui
