#include "ui/run/plan_sidebar.h"

#include "core/learn/data/column_kinds.h"
#include "core/learn/plan_editing.h"
#include "core/study/plan/plan_options.h"
#include "core/study/predictions/event_class.h"
#include "ui/common/qt_text.h"
#include "ui/run/design_dialog.h"
#include "ui/run/model_list.h"
#include "ui/run/plan_parts.h"

#include <QComboBox>
#include <QPushButton>
#include <QToolButton>

#include <array>
#include <set>

namespace ncv::ui {
namespace {

/// The values of a column of classes or events, each with its rows. Empty if there are many.
std::vector<std::pair<std::string, std::size_t>> labelsIn(const DataFile& file, std::size_t column) {
    constexpr std::size_t mostLabels = 6;
    const std::set<double> values = valuesIn(file.table(), column, mostLabels + 1);
    std::vector<std::pair<std::string, std::size_t>> labels;
    for (const double value : values.size() > mostLabels ? std::set<double>() : values) {
        std::size_t rows = 0;
        for (std::size_t row = 0; row < file.table().rows(); ++row) {
            rows += file.table().at(row, column) == value ? 1U : 0U;
        }
        labels.emplace_back(file.columns()[column].textOf(value), rows);
    }
    return labels;
}

QString meaningOf(ProblemType problem, const Plan& plan, const DataColumn& target, const QString& positive) {
    if (problem == ProblemType::Survival) {
        return PlanSidebar::tr("The time until %1 is %2. All other rows are censored.")
            .arg(qs(plan.roles.event), positive);
    }
    if (problem == ProblemType::Regression) {
        return PlanSidebar::tr("A quantity. Each model predicts its value.");
    }
    return target.distinct == 2
               ? PlanSidebar::tr("Two classes. Each model predicts the risk that it is %1.").arg(positive)
               : PlanSidebar::tr("%1 classes. Each model predicts one of them.").arg(target.distinct);
}

} // namespace

PlanSidebar::PlanSidebar(PlanDraft& draft, const ColumnList& columns) : ScrollingPage(QPalette::Window), draft_(draft) {
    const auto group = [](const QString& title, const LayoutPart& fields) {
        return columnOf({titleLabel(title), fields});
    };
    add({group(tr("Outcome"), outcomeFields()), ruleLine(), group(tr("Models"), new ModelList(draft, columns)),
         ruleLine(), group(tr("Design"), designFields()), ruleLine(), group(tr("Validation"), validationFields()),
         Stretch()});
    connect(&draft, &PlanDraft::changed, this, &PlanSidebar::follow);
    follow();
}

QLayout* PlanSidebar::outcomeFields() {
    target_->setAccessibleName(tr("Outcome"));
    positive_->setAccessibleName(tr("Positive class"));
    otherProblem_->setFont(fontOf(Type::Caption));

    connect(target_, &QComboBox::activated, this, [this](int column) {
        draft_.edit(
            [&](Plan& plan) { setRole(plan, *draft_.file(), static_cast<std::size_t>(column), ColumnRole::Outcome); });
    });
    connect(positive_, &QComboBox::textActivated, this, [this](const QString& label) {
        draft_.edit([&](Plan& plan) { plan.roles.positiveClass = label.toStdString(); });
    });
    connect(otherProblem_, &QToolButton::clicked, this, [this] {
        const ProblemType other =
            draft_.problem() == ProblemType::Regression ? ProblemType::Classification : ProblemType::Regression;
        draft_.edit([&](Plan& plan) { setProblem(plan, *draft_.file(), other); });
    });
    return columnOf({rowOf({stretched(target_, 2), link_, stretched(positive_), share_}),
                     rowOf({stretched(meaning_), otherProblem_}, space::tight)},
                    space::tight);
}

QLayout* PlanSidebar::designFields() {
    auto* change = new QPushButton(tr("C&hange"));
    design_->setObjectName("design");
    connect(change, &QPushButton::clicked, this, [this] { editDesign(draft_, this); });
    return rowOf({stretched(design_), aligned(change, Qt::AlignTop)});
}

QLayout* PlanSidebar::validationFields() {
    auto* choose = new QPushButton(iconOf(Icon::Table), tr("&Validate on another table…"));
    connect(choose, &QPushButton::clicked, this, [this] {
        if (const QString path = chooseDataTable(this, tr("Choose a table to validate on")); !path.isEmpty()) {
            draft_.answer(planChoice("validate", path.toStdString(), ""));
        }
    });
    return columnOf({validations_, aligned(choose, Qt::AlignLeft)});
}

void PlanSidebar::followOutcome() {
    const DataFile& file = *draft_.file();
    const Plan& plan = draft_.plan();
    const QStringList names = qs(file.columns(), &DataColumn::name);
    if (target_->property("names").toStringList() != names) {
        target_->clear();
        target_->addItems(names);
        target_->setProperty("names", names);
    }
    const std::optional<std::size_t> target = file.findColumn(plan.roles.target);
    if (!target || draft_.isChecking()) {
        return;
    }
    target_->setCurrentIndex(static_cast<int>(*target));

    const ProblemType problem = draft_.problem();
    const std::optional<std::size_t> labelled =
        problem == ProblemType::Survival ? file.findColumn(plan.roles.event) : target;
    const auto labels =
        problem == ProblemType::Regression || !labelled ? decltype(labelsIn(file, 0))() : labelsIn(file, *labelled);
    const bool hasPositive = labels.size() == 2 || (problem == ProblemType::Survival && labels.size() > 2);
    positive_->clear();
    if (hasPositive) {
        positive_->addItems(qs(labels | std::views::keys));
        positive_->setCurrentText(qs(plan.roles.positiveClass.value_or(
            usualPositiveClass(std::array{labels.front().first, labels.back().first}))));
        const std::size_t rows = file.table().rows() - file.columns()[*labelled].missing;
        share_->setText(tr("in %1 of %2 rows")
                            .arg(qs(withThousands(labels[static_cast<std::size_t>(positive_->currentIndex())].second)),
                                 qs(withThousands(rows))));
    }
    link_->setText(problem == ProblemType::Survival ? tr("to event") : tr("is"));
    for (QWidget* part : std::initializer_list<QWidget*>{link_, positive_, share_}) {
        part->setVisible(hasPositive);
    }

    const DataColumn& own = file.columns()[*target];
    constexpr std::size_t mostClasses = 20;
    meaning_->setText(meaningOf(problem, plan, own, positive_->currentText()));
    otherProblem_->setText(problem == ProblemType::Regression ? tr("Treat as classes") : tr("Treat as a quantity"));
    otherProblem_->setVisible(own.isNumeric && problem != ProblemType::Survival && own.distinct <= mostClasses &&
                              (own.distinct > 2 || problem == ProblemType::Regression));
}

void PlanSidebar::followValidations() {
    if (shownValidations_ == draft_.plan().validations) {
        return;
    }
    shownValidations_ = draft_.plan().validations;
    removeWidgets(*validations_);
    for (const PlannedTable& table : shownValidations_) {
        QToolButton* remove = iconButton(Icon::Close, tr("Do not validate on it"));
        validations_->addWidget(widgetOf(rowOf({stretched(wrappingLabel(qs(table.name()))), remove})));
        connect(remove, &QToolButton::clicked, this, [this, table] {
            draft_.edit([&](Plan& plan) {
                std::erase(plan.validations, table);
                if (plan.validations.empty()) {
                    plan.meanings.otherNames.clear();
                }
            });
        });
    }
}

void PlanSidebar::follow() {
    followValidations();
    widget()->setEnabled(draft_.file() != nullptr);
    if (draft_.file() == nullptr) {
        return;
    }
    followOutcome();

    const PreparedRun* run = draft_.lastPrepared();
    std::vector<std::string> tuned;
    for (const ModelRecipe& model : run != nullptr ? run->recipe.models : std::vector<ModelRecipe>()) {
        if (model.isTuned()) {
            tuned.emplace_back(keyword(model.tunedMetric));
        }
    }
    const QString folds =
        foldsText(draft_.plan(), run != nullptr ? run->recipe.repeats : draft_.plan().repeats.value_or(1),
                  run == nullptr || run->recipe.tunes());
    design_->setText((QStringList{folds} + designRemarks(draft_.plan(), tuned)).join('\n'));
}

} // namespace ncv::ui
