#include "ui/run/model_list.h"

#include "core/base/ranges.h"
#include "core/base/unicode.h"
#include "core/learn/learners/learner.h"
#include "core/learn/plan_editing.h"
#include "ui/common/buttons.h"
#include "ui/common/dialogs.h"
#include "ui/common/fields.h"
#include "ui/common/labels.h"
#include "ui/common/qt_text.h"
#include "ui/run/plan_parts.h"
#include "ui/theme/drawing.h"

#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QPushButton>
#include <QToolButton>

#include <algorithm>
#include <iterator>
#include <memory>

namespace ncv::ui {
namespace {

/// Ticks in a list that can be searched. All and None act on what the search leaves.
bool askForTicks(QWidget* parent, const QString& title, QListWidget* list) {
    Dialog dialog(parent, title);
    auto* search = new QLineEdit;
    search->setAccessibleName(ModelList::tr("Find a column"));
    search->setPlaceholderText(ModelList::tr("Find a column"));
    QDialogButtonBox* buttons = dialog.buttons();
    const QList<QListWidgetItem*> items = list->findItems({}, Qt::MatchContains);
    const auto requireTick = [=] {
        buttons->button(QDialogButtonBox::Ok)->setEnabled(contains(items, Qt::Checked, &QListWidgetItem::checkState));
    };
    for (const auto& [text, state] :
         {std::pair{ModelList::tr("&All"), Qt::Checked}, {ModelList::tr("&None"), Qt::Unchecked}}) {
        const auto tickShown = [=, ticked = state] {
            const QSignalBlocker quiet(list);
            for (QListWidgetItem* item : items) {
                item->setCheckState(item->isHidden() ? item->checkState() : ticked);
            }
            requireTick();
        };
        QObject::connect(buttons->addButton(text, QDialogButtonBox::ResetRole), &QPushButton::clicked, list, tickShown);
    }
    QObject::connect(search, &QLineEdit::textChanged, list, [=](const QString& text) {
        for (QListWidgetItem* item : items) {
            item->setHidden(!item->text().contains(text, Qt::CaseInsensitive));
        }
    });
    QObject::connect(list, &QListWidget::itemChanged, buttons, requireTick);

    resizeWithinScreen(dialog, {420, 600});
    const bool isAccepted = dialog.run(columnOf({search, list}));
    list->setParent(nullptr);
    return isAccepted;
}

} // namespace

ModelList::ModelList(PlanDraft& draft, const ColumnList& columns) : draft_(draft), columns_(columns) {
    QMenu* learners = menuOf(this, [this](QMenu& menu) {
        fillLearners(menu, addPlannedModel);
        offerScores(menu);
    });
    setLayout(columnOf(
        {new Canvas(roundedGround(&Colours::page, &Colours::rule), cards_),
         aligned(withMenu(textButton(tr("Add model"), Emphasis::Link, Icon::Plus), learners), Qt::AlignLeft)}));
    connect(&draft, &PlanDraft::changed, this, &ModelList::follow);
    follow();
}

void ModelList::follow() {
    if (shown_ != draft_.plan().models) {
        shown_ = draft_.plan().models;
        counts_.clear();
        removeWidgets(*cards_);
        for (std::size_t model = 0; model < shown_.size(); ++model) {
            if (model > 0) {
                cards_->addWidget(ruleLine());
            }
            cards_->addWidget(cardOf(model));
        }
    }

    const ColumnUses* uses = draft_.isChecking() ? nullptr : draft_.uses();
    for (std::size_t model = 0; uses != nullptr && model < counts_.size(); ++model) {
        if (counts_[model] != nullptr) {
            counts_[model]->setText(countText(uses->ofModels[model].size(), tr("%1 predictor"), tr("%1 predictors")));
        }
    }
}

QWidget* ModelList::cardOf(std::size_t model) {
    constexpr std::size_t longestName = 36;
    const PlannedModel& own = shown_[model];
    const QString title = qs(ncv::titleOf(own));
    auto* card = new QWidget;
    QLabel* name = titleLabel(qs(shortenedInMiddle(ncv::titleOf(own), longestName)), Type::Text);
    name->setIndent(space::close);
    name->setWordWrap(false);
    QToolButton* pencil = iconButton(Icon::Pencil, tr("Rename the model"));
    pencil->setAccessibleName(tr("Rename %1").arg(title));
    QToolButton* remove = iconButton(Icon::Close, tr("Remove the model"));
    remove->setAccessibleName(tr("Remove %1").arg(title));
    remove->setEnabled(own.isScore() || std::ranges::count(shown_, false, &PlannedModel::isScore) > 1);

    auto* details = new QHBoxLayout;
    auto* grid = new QGridLayout(card);
    grid->setContentsMargins(space::related, space::tight, space::close, space::tight);
    grid->setSpacing(0);
    grid->addWidget(markLabel(model), 0, 0);
    grid->addLayout(rowOf({name, pencil, Stretch()}, 0), 0, 1);
    grid->addLayout(details, 1, 1);
    grid->addWidget(remove, 0, 2, 2, 1);
    grid->setColumnStretch(1, 1);

    const auto addMenu = [&](const QString& text, const QString& accessibleName, auto fill) {
        QToolButton* button = withMenu(textButton(text, Emphasis::Quiet), menuOf(card, fill));
        button->setAccessibleName(accessibleName);
        details->addWidget(button);
        return button;
    };
    counts_.push_back(nullptr);
    if (own.isScore()) {
        QLabel* remark = plainLabel(tr("Used as it is"), Tone::Muted);
        remark->setContentsMargins(space::close, 0, 0, space::close);
        details->addWidget(remark);
    } else {
        addMenu(qs(learnerTitle(own.learner)), tr("Learner of %1").arg(title), [this, model](QMenu& menu) {
            fillLearners(menu, [model](Plan& plan, const std::string& learner) { setLearner(plan, model, learner); });
        });
    }
    if (!own.isScore() && own.learner != "baseline") {
        counts_.back() = addMenu(tr("Predictors"), tr("Predictors of %1").arg(title),
                                 [this, model](QMenu& menu) { fillPredictors(menu, model); });
    }
    details->addStretch(1);

    connect(pencil, &QToolButton::clicked, this, [this, model] { rename(model); });
    connect(remove, &QToolButton::clicked, this, [this, model] {
        draft_.edit([&](Plan& plan) {
            // A score that is no longer a model must not become a predictor of the others unasked.
            if (plan.models[model].isScore()) {
                plan.roles.ignored.push_back(plan.models[model].predictors.front());
            }
            eraseAt(plan.models, model);
        });
    });
    return card;
}

void ModelList::fillLearners(QMenu& menu, const std::function<void(Plan&, const std::string&)>& choose) {
    for (const Learner& learner : allLearners()) {
        if (learner.suits(draft_.problem())) {
            menu.addAction(qs(learnerTitle(learner.name)), this,
                           [this, choose, &learner] { draft_.edit([&](Plan& plan) { choose(plan, learner.name); }); });
        }
    }
}

void ModelList::offerScores(QMenu& menu) {
    constexpr std::size_t mostColumns = 40; // Any other is made a score by its role in the table.
    QMenu* scores = menu.addMenu(tr("Existing score"));
    const DataFile* file = draft_.file();
    for (std::size_t column = 0; file != nullptr && column < std::min(file->columns().size(), mostColumns); ++column) {
        if (file->columns()[column].isNumeric && canPredict(column)) {
            scores->addAction(withoutMnemonic(file->columns()[column].name), this, [this, column] {
                draft_.edit([&](Plan& plan) { setRole(plan, *draft_.file(), column, ColumnRole::Score); });
            });
        }
    }
    scores->setEnabled(!scores->isEmpty());
}

bool ModelList::canPredict(std::size_t column) const {
    const ColumnRole role = roleOf(draft_.plan(), *draft_.file(), column);
    return role == ColumnRole::Predictor || role == ColumnRole::Score;
}

void ModelList::fillPredictors(QMenu& menu, std::size_t model) {
    menu.addAction(tr("All predictors"), this, [this, model] { setPredictors(model, {}); });
    if (draft_.uses() == nullptr || draft_.isChecking()) {
        return;
    }
    std::vector<std::size_t> selected = columns_.selectedColumns();
    std::erase_if(selected, [&](std::size_t column) { return !canPredict(column); });
    std::vector<std::size_t> others;
    std::ranges::set_difference(draft_.uses()->ofModels[model], selected, std::back_inserter(others));
    menu.addAction(tr("Only the selected columns"), this, [=, this] { setPredictors(model, selected); })
        ->setEnabled(!selected.empty());
    menu.addAction(tr("Without the selected columns"), this, [=, this] { setPredictors(model, others); })
        ->setEnabled(!selected.empty() && !others.empty());
    menu.addAction(tr("Choose…"), this, [this, model] { pickPredictors(model); });
}

void ModelList::setPredictors(std::size_t model, const std::vector<std::size_t>& columns) {
    draft_.edit([&](Plan& plan) {
        plan.models[model].predictors.clear();
        for (const std::size_t column : columns) {
            plan.models[model].predictors.push_back(draft_.file()->columns()[column].name);
        }
    });
}

void ModelList::pickPredictors(std::size_t model) {
    const auto list = std::make_unique<QListWidget>();
    list->setAccessibleName(tr("Predictors"));
    list->setUniformItemSizes(true);
    std::vector<std::size_t> offered;
    for (std::size_t column = 0; column < draft_.file()->columns().size(); ++column) {
        const bool isOwn = std::ranges::binary_search(draft_.uses()->ofModels[model], column);
        if (isOwn || canPredict(column)) {
            offered.push_back(column);
            list->addItem(qs(draft_.file()->columns()[column].name));
            list->item(list->count() - 1)->setCheckState(isOwn ? Qt::Checked : Qt::Unchecked);
        }
    }

    if (askForTicks(this, tr("Predictors of %1").arg(qs(ncv::titleOf(shown_[model]))), list.get())) {
        int row = 0;
        const std::vector<std::size_t> ticked =
            filtered(offered, [&](std::size_t) { return list->item(row++)->checkState() == Qt::Checked; });
        setPredictors(model, ticked);
    }
}

void ModelList::rename(std::size_t model) {
    const std::string title = ncv::titleOf(shown_[model]);
    const auto isTaken = [&](const std::string& name) {
        return name.empty() || std::ranges::any_of(shown_, [&](const PlannedModel& other) {
                   return other.name == name || ncv::titleOf(other) == name;
               });
    };
    if (const auto name = askName(this, tr("model"), title, isTaken); name && name != title) {
        draft_.edit([&](Plan& plan) { plan.models[model].name = *name; });
    }
}

} // namespace ncv::ui
