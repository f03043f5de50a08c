#include "ui/folds/series_bar.h"

#include "core/base/limits.h"
#include "core/base/ranges.h"
#include "core/base/unicode.h"
#include "core/study/data_sets.h"
#include "core/study/edits/data_set_editing.h"
#include "core/study/edits/edit.h"
#include "core/study/edits/model_editing.h"
#include "core/study/metrics/catalogue.h"
#include "core/study/metrics/metric.h"
#include "core/study/study.h"
#include "ui/common/dialogs.h"
#include "ui/common/layouts.h"
#include "ui/common/qt_text.h"
#include "ui/theme/tokens.h"

#include <QComboBox>
#include <QKeySequence>
#include <QLineEdit>
#include <QObject>
#include <QSignalBlocker>
#include <QToolButton>
#include <Qt>

#include <algorithm>

namespace ncv::ui {

namespace {

constexpr std::size_t longestModelName = 52; // In characters.

} // namespace

SeriesBar::SeriesBar(Document& document, QWidget* parent) : QWidget(parent), document_(document) {
    createActions();
    setContextMenuPolicy(Qt::ActionsContextMenu);
    models_->setAccessibleName(tr("Models"));
    models_->setExpanding(false);
    models_->setDrawBase(false);
    models_->setElideMode(Qt::ElideNone);
    plus_->setAccessibleName(tr("Add model"));
    plus_->setToolTip(tr("Add model"));
    setLayout(rowOf({aligned(models_, Qt::AlignBottom), plus_, Stretch()}, 0, inset(space::tight, 0)));

    connect(plus_, &QToolButton::clicked, addModel_, &QAction::trigger);
    connect(models_, &QTabBar::tabBarDoubleClicked, this,
            [this](int index) { (index < 0 ? addModel_ : renameModel_)->trigger(); });
    connect(models_, &QTabBar::currentChanged, this, [this](int index) {
        emit aboutToSwitch();
        document_.select({modelOfTab_.at(index), document_.current().metric});
    });

    connect(&document, &Document::changed, this, [this](const Change& change) {
        if (change.everything || !change.metrics.empty()) {
            follow();
        }
    });
    follow();
}

void SeriesBar::createActions() {
    const auto add = [this](const QString& text, const QKeySequence& keys, auto run) {
        return addAction(text, keys, this, [this, run] {
            emit aboutToSwitch();
            run();
        });
    };
    addModel_ = add(tr("&Add model"), Qt::CTRL | Qt::Key_T, [this] { addModel(); });
    renameModel_ = add(tr("&Rename model…"), {}, [this] { renameModel(); });
    duplicateModel_ = add(tr("&Duplicate model"), {}, [this] {
        const SeriesId at = document_.current();
        document_.restructure(tr("Duplicate model"), [&](Study& study) { duplicateModel(study, at.model); },
                              {document_.study().models.size(), at.metric});
    });
    removeModel_ = add(tr("Re&move model"), {}, [this] { removeModel(); });
    add(tr("&Next model"), Qt::CTRL | Qt::Key_PageDown, [this] { stepThroughModels(1); });
    add(tr("&Previous model"), Qt::CTRL | Qt::Key_PageUp, [this] { stepThroughModels(-1); });
    addAction(QString())->setSeparator(true);
    addMetric_ = add(tr("Add me&tric…"), {}, [this] { addMetric(); });
    removeMetric_ = add(tr("Remove metri&c"), {}, [this] {
        const SeriesId at = document_.current();
        document_.restructure(tr("Remove metric"), [&](Study& study) { removeMetric(study, at.metric); }, at);
    });
}

void SeriesBar::stepThroughModels(int step) {
    const std::vector<std::size_t> models = modelsOn(document_.study(), document_.model().dataSet);
    const auto place = std::ranges::find(models, document_.current().model) - models.begin();
    document_.select({models[(place + std::ssize(models) + step) % std::ssize(models)], document_.current().metric});
}

void SeriesBar::addModel() {
    const SeriesId at = document_.current();
    const auto add = [&](Study& study) {
        if (document_.showsAllDataSets()) {
            addModelToAll(study);
        } else {
            ncv::addModel(study, at.model);
        }
    };
    document_.restructure(tr("Add model"), add, {document_.study().models.size(), at.metric});
}

void SeriesBar::removeModel() {
    const SeriesId at = document_.current();
    // With all data sets in view, no tab shows which model is meant.
    if (document_.showsAllDataSets() &&
        !ask(this, tr("Remove %1 from all data sets?").arg(qs(ownModelName(document_.study(), at.model))),
             tr("To remove another, click a cell of its column first."), {tr("&Remove")})) {
        return;
    }
    const auto remove = [&](Study& study) {
        fixMarks(study);
        if (document_.showsAllDataSets()) {
            removeModelFromAll(study, document_.model().name);
        } else {
            ncv::removeModel(study, at.model);
        }
    };

    // A neighbour on the same data set takes its place.
    std::vector<std::size_t> others = modelsOn(document_.study(), document_.model().dataSet);
    std::erase(others, at.model);
    const auto next = std::ranges::upper_bound(others, at.model);
    SeriesId show = at;
    if (!others.empty()) {
        show.model = next == others.end() ? others.back() : *next - 1;
    }
    document_.restructure(tr("Remove model"), remove, show);
}

void SeriesBar::renameModel() {
    const SeriesId at = document_.current();
    const auto isTaken = [&](const std::string& name) { return isModelNameTaken(document_.study(), at.model, name); };

    if (const auto name = askName(this, tr("model"), ownModelName(document_.study(), at.model), isTaken)) {
        document_.restructure(tr("Rename model"), [&](Study& study) { ncv::renameModel(study, at.model, *name); }, at);
    }
}

void SeriesBar::addMetric() {
    const auto isTaken = [&](const std::string& name) {
        return std::ranges::any_of(document_.study().metrics,
                                   [&](const Metric& metric) { return metricKey(metric.name) == metricKey(name); });
    };
    if (const auto name = askName(this, tr("metric"), "", isTaken)) {
        document_.restructure(QObject::tr("Add metric"), [&](Study& study) { ncv::addMetric(study, *name); },
                              {document_.current().model, document_.study().metrics.size()});
    }
}

void SeriesBar::followModels() {
    const Study& study = document_.study();
    modelOfTab_ = modelsOn(study, document_.model().dataSet);
    const auto count = static_cast<int>(modelOfTab_.size());
    const QSignalBlocker quiet(models_);
    while (models_->count() > count) {
        models_->removeTab(count);
    }
    while (models_->count() < count) {
        models_->addTab({});
    }
    for (int index = 0; index < count; ++index) {
        const std::string name =
            study.run ? modelTitle(study, modelOfTab_[index]) : ownModelName(study, modelOfTab_[index]);
        if (const QString tip = plainTip(name); models_->tabToolTip(index) != tip) {
            models_->setTabText(index, withoutMnemonic(shortenedInMiddle(name, longestModelName)));
            models_->setTabToolTip(index, tip);
        }
    }
    models_->setCurrentIndex(static_cast<int>(*indexOf(modelOfTab_, document_.current().model)));
}

void SeriesBar::follow() {
    followModels();

    const Study& study = document_.study();
    const std::size_t models = modelOfTab_.size();
    const bool showsAll = document_.showsAllDataSets();
    models_->setMaximumWidth(models_->sizeHint().width()); // Else it keeps room for its scroll buttons.
    plus_->setToolButtonStyle(models > 1 ? Qt::ToolButtonIconOnly : Qt::ToolButtonTextBesideIcon);
    addModel_->setEnabled(models < limits::models);
    duplicateModel_->setEnabled(addModel_->isEnabled() && !showsAll);
    removeModel_->setEnabled(showsAll ? distinctModelNames(study).size() > 1 : study.models.size() > 1);
    addMetric_->setEnabled(study.metrics.size() < limits::metrics);
    removeMetric_->setEnabled(study.metrics.size() > 1);
    renameModel_->setEnabled(true);

    // A run's models and metrics are those of its plan.
    plus_->setVisible(!study.run);
    for (QAction* action : {addModel_, renameModel_, duplicateModel_, removeModel_, addMetric_, removeMetric_}) {
        action->setEnabled(action->isEnabled() && !study.run);
    }
}

} // namespace ncv::ui
