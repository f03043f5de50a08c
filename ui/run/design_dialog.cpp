#include "ui/run/design_dialog.h"

#include "core/base/ranges.h"
#include "core/learn/learners/learner.h"
#include "core/report/prose/run_text.h"
#include "core/study/metrics/catalogue.h"
#include "core/study/plan/plan_options.h"
#include "ui/common/buttons.h"
#include "ui/common/callout.h"
#include "ui/common/dialogs.h"
#include "ui/common/fields.h"
#include "ui/common/labels.h"
#include "ui/common/qt_text.h"
#include "ui/common/scrolling_page.h"

#include <QCheckBox>
#include <QComboBox>
#include <QGridLayout>
#include <QLineEdit>
#include <QMenu>
#include <QSpinBox>
#include <QToolButton>

#include <algorithm>
#include <limits>

namespace ncv::ui {
namespace {

constexpr int mostFolds = 100'000;
constexpr int fieldsInRow = 3;

/// Each field is filled from the plan, and leaves a step that writes it back.
class DesignDialog : public Dialog {
    Q_DECLARE_TR_FUNCTIONS(DesignDialog)

public:
    DesignDialog(const PlanDraft& draft, QWidget* parent)
        : Dialog(parent, tr("Design")),
          draft_(draft),
          plan_(draft.plan()),
          page_(new ScrollingPage(QPalette::Window)),
          error_(new Callout) {
        addMetrics();
        addFolds();
        addSteps();
        addGrids();
        page_->column()->addStretch(1);

        resizeWithinScreen(*this, {720, 760});
    }

    /// Absent if the user cancels.
    std::optional<Plan> ask() {
        return run(columnOf({stretched(page_), error_})) ? std::optional(plan_) : std::nullopt;
    }

private:
    void accept() override {
        const Result<Plan> changed = attempt([&] {
            Plan plan = plan_;
            std::ranges::for_each(steps_, [&](const auto& step) { step(plan); });
            if (const std::optional<Diagnostic> conflict = conflictIn(plan)) {
                throw Refusal(*conflict);
            }
            return plan;
        });
        if (changed) {
            plan_ = *changed;
            Dialog::accept();
        } else {
            error_->present(Callout::Kind::Error, qs(changed.error().message()));
        }
    }

    void startGroup(const QString& title) {
        page_->add({titleLabel(title), grid_ = new QGridLayout});
        grid_->setSpacing(space::related);
        for (int column = 0; column < fieldsInRow; ++column) {
            grid_->setColumnStretch(column, 1);
        }
        fields_ = 0;
    }

    void place(QWidget* field, const QString& caption, const QString& tip = {}) {
        field->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        grid_->addWidget(captioned(field, caption, tip), fields_ / fieldsInRow, fields_ % fieldsInRow);
        ++fields_;
    }

    void addTick(const QString& text, bool isTicked, bool isOffered, const std::function<void(Plan&, bool)>& write) {
        if (isOffered) {
            auto* tick = new QCheckBox(text);
            tick->setChecked(isTicked);
            grid_->addWidget(tick, grid_->rowCount(), 0, 1, fieldsInRow);
            steps_.emplace_back([=](Plan& plan) { write(plan, tick->isChecked()); });
        }
    }

    /// `ofLeast` is what its least value is called, if that is no number.
    template <typename Write>
    void addCount(const QString& caption, int least, std::size_t value, const QString& ofLeast, Write write,
                  const QString& tip = {}) {
        QSpinBox* box = countBox(least, least == 2 ? mostFolds : std::numeric_limits<int>::max(), value);
        box->setSpecialValueText(ofLeast);
        place(box, caption, tip);
        steps_.emplace_back([=](Plan& plan) { write(plan, static_cast<std::uint32_t>(box->value())); });
    }

    template <typename Write>
    void addText(const QString& caption, const std::string& text, const QString& ifEmpty, const QString& tip,
                 const Write& write) {
        auto* field = new QLineEdit(qs(text));
        field->setPlaceholderText(ifEmpty);
        place(field, caption, tip);
        steps_.emplace_back([=](Plan& plan) { write(plan, trimmed(field->text())); });
    }

    bool hasTwoClasses() const {
        return draft_.problem() == ProblemType::Classification &&
               draft_.file()->columns()[draft_.file()->columnNamed(plan_.roles.target)].distinct == 2;
    }

    std::vector<RunMetric> suitableMetrics() const {
        std::vector<RunMetric> metrics;
        for (const std::string_view name : keywords<RunMetric>) {
            if (const RunMetric metric = *fromKeyword<RunMetric>(name);
                problemOf(metric) == draft_.problem() && (hasTwoClasses() || !needsTwoClasses(metric))) {
                metrics.push_back(metric);
            }
        }
        return metrics;
    }

    void addMetricBox(const QString& caption, const QString& tip, std::optional<RunMetric> Plan::* part) {
        QComboBox* box = narrowableBox({tr("Automatic")});
        const std::vector<RunMetric> metrics = suitableMetrics();
        for (const RunMetric metric : metrics) {
            box->addItem(qs(metricLabel(keyword(metric))));
            box->setCurrentIndex(plan_.*part == metric ? box->count() - 1 : box->currentIndex());
        }
        place(box, caption, tip);
        steps_.emplace_back([=](Plan& plan) {
            plan.*part = box->currentIndex() > 0
                             ? std::optional(metrics[static_cast<std::size_t>(box->currentIndex() - 1)])
                             : std::nullopt;
        });
    }

    void addMetrics() {
        startGroup(tr("Metrics"));
        addMetricBox(tr("&Metric"), tr("Scores the folds"), &Plan::metric);
        addMetricBox(
            tr("Tune b&y"),
            tr("Chooses among the grid’s values. Usually the metric, but log loss for ROC AUC and average precision"),
            &Plan::tunedMetric);

        auto* menu = new QMenu(this);
        QToolButton* further = withMenu(textButton({}, Emphasis::Outlined), menu);
        const auto showCount = [=](bool /*isTicked*/ = false) {
            const auto count = static_cast<std::size_t>(std::ranges::count_if(menu->actions(), &QAction::isChecked));
            further->setText(count == 0 ? tr("Nothing") : countText(count, tr("%1 metric"), tr("%1 metrics")));
        };
        steps_.emplace_back([](Plan& plan) { plan.furtherMetrics.clear(); });
        for (const RunMetric metric : suitableMetrics()) {
            QAction* action =
                ui::addTick(*menu, qs(metricLabel(keyword(metric))), contains(plan_.furtherMetrics, metric), showCount);
            steps_.emplace_back([=](Plan& plan) {
                plan.furtherMetrics.resize(plan.furtherMetrics.size() + (action->isChecked() ? 1 : 0), metric);
            });
        }
        showCount();
        place(further, tr("A&lso score"), tr("Further metrics, which choose nothing"));
        if (hasTwoClasses()) {
            addThreshold();
        }
    }

    void addThreshold() {
        constexpr std::size_t usualPercent = 90;
        QComboBox* aim = narrowableBox({tr("Typed after the run"), tr("Best sum of both (Youden)"),
                                        tr("Reach a sensitivity"), tr("Reach a specificity")});
        aim->setCurrentIndex(plan_.threshold ? static_cast<int>(plan_.threshold->aim) + 1 : 0);
        place(aim, tr("&Threshold"),
              tr("A fixed one is typed on the Predictions page. Any other is chosen inside each fold"));
        QSpinBox* percent = countBox(1, 99,
                                     plan_.threshold && plan_.threshold->least > 0
                                         ? static_cast<std::size_t>(qRound(100 * plan_.threshold->least))
                                         : usualPercent);
        percent->setSuffix("%");
        percent->setEnabled(aim->currentIndex() > 1);
        place(percent, tr("At least"));
        connect(aim, &QComboBox::currentIndexChanged, percent, [=](int index) { percent->setEnabled(index > 1); });
        steps_.emplace_back([=](Plan& plan) {
            const ThresholdRule rule{static_cast<ThresholdRule::Aim>(aim->currentIndex() - 1),
                                     percent->isEnabled() ? percent->value() / 100.0 : 0};
            plan.threshold = aim->currentIndex() > 0 ? std::optional(rule) : std::nullopt;
        });
    }

    void addFolds() {
        using Count = std::uint32_t;
        startGroup(tr("Folds"));
        addCount(tr("&Outer folds"), 2, plan_.outerFolds, {}, [](Plan& plan, Count count) { plan.outerFolds = count; });
        addCount(tr("&Inner folds"), 2, plan_.innerFolds, {}, [](Plan& plan, Count count) { plan.innerFolds = count; });
        addCount(
            tr("&Repeats"), 0, plan_.repeats.value_or(0), tr("Automatic"),
            [](Plan& plan, Count count) {
                plan.repeats = count > 0 ? std::optional<std::size_t>(count) : std::nullopt;
            },
            tr("Automatic is 5 for up to 5,000 rows"));
        addText(tr("&Seed"), cat(plan_.seed), "0", {}, [](Plan& plan, const std::string& text) {
            plan = withChoice(plan, planChoice("seed", text.empty() ? "0" : text, ""));
        });
        addText(tr("I&nner seed"), plan_.innerSeed ? cat(*plan_.innerSeed) : "", tr("The same"), {},
                [](Plan& plan, const std::string& text) {
                    plan.innerSeed.reset();
                    plan = text.empty() ? plan : withChoice(plan, planChoice("inner-seed", text, ""));
                });
        addCount(
            tr("Perm&utations"), 0, plan_.permutations, tr("None"),
            [](Plan& plan, Count count) { plan.permutations = count; },
            tr("Runs everything again on that many shuffled outcomes, to test against chance"));

        const bool hasGroups = !plan_.roles.group.empty();
        addTick(tr("&Balance the classes over the groups"), plan_.stratifiesGroups,
                hasGroups && draft_.problem() != ProblemType::Regression,
                [](Plan& plan, bool holds) { plan.stratifiesGroups = holds; });
        addTick(tr("Name the &folds after their groups"), plan_.showsGroups, hasGroups,
                [](Plan& plan, bool holds) { plan.showsGroups = holds; });
    }

    void addSteps() {
        startGroup(tr("Within each fit"));
        addText(tr("Select the best &predictors"), plan_.selection.value_or(""), tr("Keep all"),
                tr("How many to try, such as 5, 10, 20. They are ranked inside each fit"),
                [](Plan& plan, const std::string& text) {
                    plan.selection = text.empty() ? std::nullopt : std::optional(text);
                });
        addTick(tr("M&easure what each model relies on"), plan_.measuresImportance, true,
                [](Plan& plan, bool holds) { plan.measuresImportance = holds; });
        addTick(tr("&Drop incomplete rows, instead of filling them in"), plan_.roles.dropIncompleteRows, true,
                [](Plan& plan, bool holds) { plan.roles.dropIncompleteRows = holds; });
        addTick(tr("&Weigh the classes alike. The probabilities are then not risks"), plan_.balancesClasses,
                draft_.problem() == ProblemType::Classification,
                [](Plan& plan, bool holds) { plan.balancesClasses = holds; });
    }

    void addGrid(std::size_t model, const Hyperparameter& parameter) {
        const PlannedModel& own = plan_.models[model];
        const std::string usual = parameter.isPenalty && plan_.grid ? *plan_.grid : parameter.usual.text();
        const Result<std::vector<double>> values = parseGrid(usual, parameter, own.learner);
        addText(withoutMnemonic(parameter.name), own.grids.contains(parameter.name) ? own.grids.at(parameter.name) : "",
                values ? qs(valuesText(*values)) : QString(),
                tr("Values such as 0.01, 0.1, 1. Or geom:0.01:100:9 for nine from 0.01 to 100, each a multiple of the "
                   "last, and lin:2:6:3 for 2, 4 and 6"),
                [=](Plan& plan, const std::string& text) {
                    plan.models[model].grids.erase(parameter.name);
                    if (!text.empty()) {
                        orRefuse(parseGrid(text, parameter, titleOf(plan.models[model])));
                        plan.models[model].grids[parameter.name] = text;
                    }
                });
    }

    void addGrids() {
        const ColumnUses* uses = draft_.uses();
        for (std::size_t model = 0; model < plan_.models.size(); ++model) {
            const Learner* learner = learnerNamed(plan_.models[model].learner);
            const bool hasScale = uses != nullptr && model < uses->ofModels.size();
            const DataScale scale = hasScale ? scaleOf(*draft_.file(), *uses, uses->ofModels[model], draft_.problem())
                                             : DataScale{draft_.problem()};
            std::vector<Hyperparameter> parameters =
                learner != nullptr ? learner->parameters(scale) : std::vector<Hyperparameter>();
            std::ranges::stable_partition(parameters, std::logical_not(), &Hyperparameter::isOptional);
            if (!parameters.empty()) {
                startGroup(tr("Grid of %1").arg(qs(titleOf(plan_.models[model]))));
            }
            std::ranges::for_each(parameters, [&](const Hyperparameter& parameter) { addGrid(model, parameter); });
        }
    }

    const PlanDraft& draft_;
    Plan plan_;
    ScrollingPage* page_;
    Callout* error_;
    QGridLayout* grid_ = nullptr; ///< Of the group that is being filled.
    int fields_ = 0;
    std::vector<std::function<void(Plan&)>> steps_;
};

} // namespace

void editDesign(PlanDraft& draft, QWidget* parent) {
    if (const std::optional<Plan> changed = DesignDialog(draft, parent).ask()) {
        draft.edit([&](Plan& plan) { plan = *changed; });
    }
}

} // namespace ncv::ui
