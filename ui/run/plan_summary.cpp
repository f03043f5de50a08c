#include "ui/run/plan_summary.h"

#include "core/base/ranges.h"
#include "core/study/predictions/fold_scores.h"
#include "ui/common/labels.h"
#include "ui/common/qt_text.h"
#include "ui/run/plan_parts.h"
#include "ui/theme/drawing.h"

#include <QAbstractButton>
#include <QGridLayout>
#include <QLabel>
#include <QPainter>
#include <QVBoxLayout>

#include <utility>

namespace ncv::ui {
namespace {

/// It has a frame only while it is the chosen one.
class ModelButton : public QAbstractButton {
protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        if (isChecked()) {
            paintBox(painter, rect(), colours().selected, colours().accent, extent::smallCorner);
        }
        if (showsFocus(*this)) {
            paintFocusRing(painter, rect());
        }
    }
};

QWidget* linesOf(const QString& first, const QStringList& more) {
    QVBoxLayout* column = columnOf({titleLabel(first, Type::Text)}, space::tight, {space::related, 0, 0, 0});
    for (const QString& line : more) {
        column->addWidget(wrappingLabel(line, Tone::Muted));
    }
    return widgetOf(column);
}

QWidget* outcomeLines(const RunRecord& run) {
    const QString target = qs(run.roles().target);
    const QString share = PlanSummary::tr("in %1 of %2 rows")
                              .arg(qs(withThousands(run.positiveRows.value_or(0))), qs(withThousands(run.rows)));
    if (run.outcome.isTimes()) {
        return linesOf(
            PlanSummary::tr("%1 until %2 is %3").arg(target, qs(run.roles().event), qs(run.outcome.positive())),
            {share});
    }
    if (run.positiveRows) {
        return linesOf(PlanSummary::tr("%1 is %2").arg(target, qs(run.outcome.positive())), {share});
    }
    return linesOf(target, {run.outcome.isClasses() ? PlanSummary::tr("%1 classes").arg(run.outcome.classes())
                                                    : PlanSummary::tr("A quantity")});
}

QWidget* dataLines(const RunRecord& run) {
    constexpr std::size_t mostSteps = 4;
    return linesOf(qs(run.plan.table.name()),
                   QStringList{tableSizeText(run.rows, run.tableColumns)} + qs(firstItems(run.preparation, mostSteps)));
}

QWidget* designLines(const Study& study) {
    std::vector<std::string> tuned;
    for (const Model& model : study.models) {
        if (!model.fitting->parameters.empty()) {
            tuned.push_back(model.fitting->tunedMetric);
        }
    }
    return linesOf(foldsText(study.run->plan, study.run->repeats, study.settings.innerFolds.has_value()),
                   designRemarks(study.run->plan, tuned));
}

} // namespace

PlanSummary::PlanSummary(Document& document) : ScrollingPage(QPalette::Window), document_(document) {
    setAccessibleName(tr("Plan of the run"));
    column()->setContentsMargins(space::apart, space::apart, space::apart, space::apart);
    column()->addStretch(1);
    connect(&document, &Document::changed, this, &PlanSummary::follow);
}

void PlanSummary::follow(const Change& change) {
    const Study& study = document_.study();
    if (!change.everything || !isOfRun(study)) {
        return;
    }
    if (shown_ != study.run) {
        shown_ = study.run;
        delete std::exchange(content_, content());
        column()->insertWidget(0, content_);
    }
    models_.at(document_.current().model)->setChecked(true);
}

QWidget* PlanSummary::modelButton(std::size_t model) {
    const Fitting& fitting = *document_.study().models[model].fitting;
    QStringList details{fitting.isScore() ? tr("Used as it is") : qs(learnerTitle(fitting.learner))};
    if (!fitting.isScore() && !fitting.isBaseline() && !fitting.columns.empty()) {
        details << countText(fitting.columns.size(), tr("%1 predictor"), tr("%1 predictors"));
    }

    auto* button = new ModelButton;
    const QString title = qs(modelTitle(document_.study(), model));
    button->setAccessibleName(title);
    button->setCheckable(true);
    button->setAutoExclusive(true);
    auto* grid = new QGridLayout(button);
    grid->setContentsMargins(space::close, space::close, space::close, space::close);
    grid->setSpacing(space::tight);
    grid->addWidget(markLabel(model), 0, 0);
    grid->addWidget(titleLabel(title, Type::Text), 0, 1);
    grid->addWidget(wrappingLabel(details.join(" · "), Tone::Muted), 1, 1);
    for (QWidget* part : button->findChildren<QWidget*>()) {
        part->setAttribute(Qt::WA_TransparentForMouseEvents);
    }
    connect(button, &QAbstractButton::toggled, this, [this, model](bool isChosen) {
        if (isChosen) {
            document_.select({model, document_.current().metric});
        }
    });
    return models_.emplace_back(button);
}

QWidget* PlanSummary::content() {
    constexpr int captionWidth = 72;
    const Study& study = document_.study();
    QWidget* models = widgetOf(columnOf({}, 0));
    models_.clear();
    for (std::size_t model = 0; model < study.models.size(); ++model) {
        models->layout()->addWidget(modelButton(model));
    }

    std::vector<std::pair<QString, QWidget*>> parts{{tr("Data"), dataLines(*study.run)},
                                                    {tr("Outcome"), outcomeLines(*study.run)},
                                                    {tr("Models"), models},
                                                    {tr("Design"), designLines(study)}};
    for (const Shared<Predictions>& validation : study.models.front().validations) {
        parts.emplace_back(tr("Validation"),
                           linesOf(qs(validation->rows->name), {tableSizeText(validation->rows->size(), 0)}));
    }

    auto* all = new QWidget;
    auto* grid = new QGridLayout(all);
    grid->setContentsMargins({});
    grid->setVerticalSpacing(space::apart);
    grid->setColumnMinimumWidth(0, scaled(captionWidth));
    grid->setColumnStretch(1, 1);
    int row = 0;
    for (const auto& [caption, lines] : parts) {
        if (row > 0) {
            grid->addWidget(ruleLine(), row++, 0, 1, 2);
        }
        QLabel* label = plainLabel(caption, Tone::Muted, Type::Caption);
        label->setContentsMargins(0, lines == models ? space::close + 1 : 1, 0, 0);
        grid->addWidget(label, row, 0, Qt::AlignTop);
        grid->addWidget(lines, row++, 1);
    }
    return all;
}

} // namespace ncv::ui
