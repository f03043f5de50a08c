#include "ui/import/review/reading_panel.h"

#include "core/base/codes.h"
#include "core/base/moments.h"
#include "core/base/text.h"
#include "core/import/import_summary.h"
#include "core/report/number_format.h"
#include "core/study/data_sets.h"
#include "core/study/fold_labels.h"
#include "core/study/metrics/catalogue.h"
#include "ui/common/qt_text.h"
#include "ui/theme/tokens.h"

#include <QLabel>
#include <QStringList>

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

namespace ncv::ui {
namespace {

std::string previewText(double score) {
    constexpr double smallest = 0.01;
    constexpr int digits = 4;
    const double size = std::abs(score);
    return size < smallest || size >= 1000 ? roundedText(score, digits) : fixedText(score, size <= 1 ? digits : 2);
}

std::vector<SeriesId> scoredSeriesOf(const Study& study) {
    std::vector<SeriesId> all;
    for (std::size_t metric = 0; metric < study.metrics.size(); ++metric) {
        for (std::size_t model = 0; model < study.models.size(); ++model) {
            if (hasScores(study.models[model].series[metric])) {
                all.push_back({model, metric});
            }
        }
    }
    return all;
}

std::string nameOfSeries(const Study& study, SeriesId id) {
    std::string metric = plainMetricName(study.metrics[id.metric].name);
    if (study.models.size() == 1) {
        return metric;
    }
    return study.metrics.size() == 1 ? modelName(study, id.model) : cat(modelName(study, id.model), ", ", metric);
}

std::string meanText(const Series& series) {
    std::vector<double> scores;
    for (const Scores& row : series.rows) {
        appendIfAny(scores, row.outer.number());
    }
    return scores.empty() ? "" : previewText(meanOf(scores));
}

/// A column for each of a few series, and a row for each of the first folds.
Table tableOfFolds(const Study& study, const std::vector<SeriesId>& series) {
    constexpr std::size_t mostFolds = 5;
    const auto foldsOf = [&](SeriesId id) { return study.models[id.model].folds.size(); };
    const std::vector<Fold>& folds = study.models[std::ranges::max(series, {}, foldsOf).model].folds;
    Table table{.columns = {{"Fold", Align::Left}}, .endsInSummary = true};
    for (std::size_t row = 0; row < std::min(folds.size(), mostFolds); ++row) {
        table.rows.push_back({folds[row].repeat.empty() ? folds[row].label : foldName(folds[row])});
    }
    const std::size_t shown = table.rows.size();
    if (shown < folds.size()) {
        table.rows.push_back({cat(withThousands(folds.size() - shown), " more")});
    }
    table.rows.push_back({"Mean"});

    for (const SeriesId id : series) {
        const Series& scores = study.models[id.model].series[id.metric];
        table.columns.push_back({nameOfSeries(study, id)});
        for (std::size_t row = 0; row + 1 < table.rows.size(); ++row) {
            const bool isShown = row < std::min(shown, scores.rows.size());
            const Cell cell = isShown ? scores.rows[row].outer : Cell();
            table.rows[row].push_back(cell.number() ? previewText(*cell.number()) : cell.text());
        }
        table.rows.back().push_back(meanText(scores));
    }
    return table;
}

/// A row for each series, where there are too many for columns.
Table tableOfSeries(const Study& study, const std::vector<SeriesId>& series) {
    constexpr std::size_t mostSeries = 8;
    Table table{.columns = {{study.models.size() == 1 ? "Metric" : "Model", Align::Left}, {"Folds"}, {"Mean"}}};
    for (const SeriesId id : firstItems(series, mostSeries)) {
        const Model& model = study.models[id.model];
        table.rows.push_back(
            {nameOfSeries(study, id), withThousands(model.folds.size()), meanText(model.series[id.metric])});
    }
    if (series.size() > mostSeries) {
        table.rows.push_back({cat(withThousands(series.size() - mostSeries), " more"), "", ""});
    }
    return table;
}

QString factsOfReading(const ReviewOutcome& outcome) {
    if (outcome.imported) {
        const Study& study = outcome.imported->study;
        const bool namesMetric = study.metrics.size() == 1 && study.metrics.front().isNamed();
        return namesMetric ? ReadingPanel::tr("Outer scores of %1: %2.")
                                 .arg(qs(plainMetricName(study.metrics.front().name)), qs(sizeText(study)))
                           : qs(capitalised(sizeText(study)) + ".");
    }
    if (outcome.source.text.empty() || outcome.badCell) {
        return ReadingPanel::tr("Nothing yet.");
    }
    if (outcome.refusal->code == codes::repeatedFold && !outcome.import.options().patterns.empty()) {
        return ReadingPanel::tr(
            "Each fold appears several times. Click the name of a model, or whatever else tells them apart.");
    }
    return ReadingPanel::tr("Nothing yet. In the text, click the score of one fold.");
}

} // namespace

ReadingPanel::ReadingPanel() : ScrollingPage(QPalette::Window) {
    setAccessibleName(tr("What will be read"));
    setFocusPolicy(Qt::NoFocus);
    facts_->setObjectName("will be read");
    preview_->setAccessibleName(tr("Scores that will be read"));
    doubts_->findChild<QLabel*>()->setObjectName("doubts");
    command_->setObjectName("command");
    command_->setFont(codeFont());
    command_->setTextInteractionFlags(Qt::TextSelectableByMouse);

    add({columnOf({titleLabel(tr("What will be read"), Type::Figure), facts_}, space::tight), preview_, doubts_,
         question_, patterns_, columnOf({commandTitle_, command_}, space::tight), Stretch()});
}

/// All but those that an answer to the open question settles.
void ReadingPanel::showDoubts(const ReviewOutcome& outcome) {
    constexpr int mostDoubts = 5;
    QStringList doubts;
    const std::vector<std::string>& patterns = outcome.import.options().patterns;
    if (!patterns.empty() && patterns == outcome.import.offeredPatterns()) {
        doubts << tr("These patterns were remembered from an earlier file.");
    }
    for (const Diagnostic& doubt : outcome.imported ? outcome.imported->questions : std::vector<Diagnostic>()) {
        const Diagnostic* open = outcome.question ? &outcome.question->diagnostic : nullptr;
        if (open == nullptr || doubt.code != open->code || doubt.remedy.choices != open->remedy.choices) {
            doubts << qs(outcome.asShown(doubt).message());
        }
    }
    doubts.isEmpty() ? doubts_->hide()
                     : doubts_->present(Callout::Kind::Question, doubts.mid(0, mostDoubts).join("\n\n"));
}

void ReadingPanel::present(const ReviewOutcome& outcome) {
    constexpr std::size_t mostColumns = 3;
    facts_->setText(factsOfReading(outcome));
    const std::vector<SeriesId> series =
        outcome.imported ? scoredSeriesOf(outcome.imported->study) : std::vector<SeriesId>();
    preview_->setVisible(!series.empty());
    if (!series.empty()) {
        const Study& study = outcome.imported->study;
        preview_->setTable(series.size() > mostColumns || hasOnlyMeans(study) ? tableOfSeries(study, series)
                                                                              : tableOfFolds(study, series));
    }

    showDoubts(outcome);
    question_->setVisible(outcome.question.has_value());
    if (outcome.question) {
        question_->present(*outcome.question, outcome.asShown(outcome.question->diagnostic));
    }
    patterns_->present(outcome.import.options().patterns);

    const bool hasCommand = outcome.imported && outcome.import.corrections().empty();
    commandTitle_->setVisible(hasCommand);
    showText(command_, hasCommand ? outcome.import.command(!outcome.imported->questions.empty()) : QString());
}

} // namespace ncv::ui
