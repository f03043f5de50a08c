#include "ui/folds/series_bar.h"

#include "core/base/limits.h"
#include "core/base/unicode.h"
#include "core/study/edits/change.h"
#include "core/study/edits/model_editing.h"
#include "core/study/metrics/catalogue.h"
#include "core/study/metrics/metric.h"
#include "core/study/study.h"
#include "ui/common/buttons.h"
#include "ui/common/qt_text.h"
#include "ui/theme/drawing.h"
#include "ui/theme/icons.h"
#include "ui/theme/tokens.h"

#include <QComboBox>
#include <QHBoxLayout>
#include <QInputDialog>
#include <QKeySequence>
#include <QLineEdit>
#include <QObject>
#include <QSignalBlocker>
#include <QTabBar>
#include <QToolButton>
#include <Qt>

#include <algorithm>

namespace ncv::ui {

namespace {

constexpr std::size_t longestModelName = 52; // In characters.

} // namespace

SeriesBar::SeriesBar(Document& document, QWidget* parent)
    : QWidget(parent),
      document_(document),
      models_(new QTabBar),
      plus_(textButton(tr("Add model"), Emphasis::Quiet, Icon::Plus)) {
    createActions();
    setContextMenuPolicy(Qt::ActionsContextMenu);
    models_->setAccessibleName(tr("Models"));
    models_->setExpanding(false);
    models_->setDrawBase(false);
    models_->setElideMode(Qt::ElideNone);
    plus_->setAccessibleName(tr("Add model"));
    plus_->setToolTip(tr("Add model"));
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(space::tight, 0, space::tight, 0);
    row->setSpacing(0);
    row->addWidget(models_, 0, Qt::AlignBottom);
    row->addWidget(plus_);
    row->addStretch(1);

    connect(plus_, &QToolButton::clicked, addModel_, &QAction::trigger);
    connect(models_, &QTabBar::tabBarDoubleClicked, this, [this](int index) {
        if (index < 0) {
            addModel_->trigger();
        } else {
            renameModel();
        }
    });
    connect(models_, &QTabBar::currentChanged, this, [this](int index) {
        emit aboutToSwitch();
        document_.select({static_cast<std::size_t>(index), document_.current().metric});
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
            run(document_.current(), document_.study().models.size());
        });
    };
    addModel_ = add(tr("&Add model"), Qt::CTRL | Qt::Key_T, [this](SeriesId at, std::size_t count) {
        document_.restructure(tr("Add model"), [&](Study& study) { addModel(study, at.model); }, {count, at.metric});
    });
    add(tr("&Rename model…"), {}, [this](SeriesId, std::size_t) { renameModel(); });
    duplicateModel_ = add(tr("&Duplicate model"), {}, [this](SeriesId at, std::size_t count) {
        document_.restructure(tr("Duplicate model"), [&](Study& study) { duplicateModel(study, at.model); },
                              {count, at.metric});
    });
    removeModel_ = add(tr("Re&move model"), {}, [this](SeriesId at, std::size_t) {
        const auto remove = [&](Study& study) {
            fixMarks(study);
            removeModel(study, at.model);
        };
        document_.restructure(tr("Remove model"), remove, at);
    });
    add(tr("&Next model"), Qt::CTRL | Qt::Key_PageDown,
        [this](SeriesId at, std::size_t count) { document_.select({(at.model + 1) % count, at.metric}); });
    add(tr("&Previous model"), Qt::CTRL | Qt::Key_PageUp,
        [this](SeriesId at, std::size_t count) { document_.select({(at.model + count - 1) % count, at.metric}); });
    addAction(QString())->setSeparator(true);
    addMetric_ = add(tr("Add me&tric…"), {}, [this](SeriesId, std::size_t) { addMetric(); });
    removeMetric_ = add(tr("Remove metri&c"), {}, [this](SeriesId at, std::size_t) {
        document_.restructure(tr("Remove metric"), [&](Study& study) { removeMetric(study, at.metric); }, at);
    });
}

std::optional<std::string> SeriesBar::askName(const NamePrompts& prompts, const std::string& current,
                                              const std::function<bool(const std::string&)>& isTaken) {
    QString prompt = prompts.first;
    std::string name = current;
    while (true) {
        bool accepted = false;
        name = trimmed(QInputDialog::getText(this, prompts.title, prompt, QLineEdit::Normal, qs(name), &accepted));
        if (!accepted) {
            return std::nullopt;
        }
        if (!name.empty() && (name == current || !isTaken(name))) {
            return name;
        }
        prompt = prompts.ifTaken;
    }
}

void SeriesBar::renameModel() {
    const SeriesId at = document_.current();
    const NamePrompts prompts{tr("Name the model"), tr("Name of the model:"),
                              tr("Each model needs a name of its own. Choose another:")};
    const auto isTaken = [&](const std::string& name) { return isModelNameTaken(document_.study(), at.model, name); };
    const std::string& ownName = document_.model().name;
    if (const auto name =
            askName(prompts, ownName.empty() ? modelName(document_.study(), at.model) : ownName, isTaken)) {
        document_.restructure(tr("Rename model"), [&](Study& study) { ncv::renameModel(study, at.model, *name); }, at);
    }
}

void SeriesBar::addMetric() {
    const auto isTaken = [&](const std::string& name) {
        return std::ranges::any_of(document_.study().metrics,
                                   [&](const Metric& metric) { return metricKey(metric.name) == metricKey(name); });
    };
    const NamePrompts prompts{tr("Name the metric"), tr("Name of the metric:"),
                              tr("Each metric needs a name of its own. Choose another:")};
    if (const auto name = askName(prompts, "", isTaken)) {
        document_.restructure(QObject::tr("Add metric"), [&](Study& study) { ncv::addMetric(study, *name); },
                              {document_.current().model, document_.study().metrics.size()});
    }
}

void SeriesBar::followModels() {
    const Study& study = document_.study();
    const auto count = static_cast<int>(study.models.size());
    const QSignalBlocker quiet(models_);
    while (models_->count() > count) {
        models_->removeTab(count);
    }
    while (models_->count() < count) {
        models_->addTab({});
    }
    for (int index = 0; index < count; ++index) {
        const std::string name = modelName(study, index);
        if (const QString tip = plainTip(name); models_->tabToolTip(index) != tip) {
            models_->setTabText(index, withoutMnemonic(shortenedInMiddle(name, longestModelName)));
            models_->setTabToolTip(index, tip);
        }
    }
    models_->setCurrentIndex(static_cast<int>(document_.current().model));
}

void SeriesBar::follow() {
    followModels();

    const Study& study = document_.study();
    models_->setUsesScrollButtons(study.models.size() > 1); // They give the bar a least width.
    plus_->setToolButtonStyle(study.models.size() > 1 ? Qt::ToolButtonIconOnly : Qt::ToolButtonTextBesideIcon);
    addModel_->setEnabled(study.models.size() < limits::models);
    duplicateModel_->setEnabled(addModel_->isEnabled());
    removeModel_->setEnabled(study.models.size() > 1);
    addMetric_->setEnabled(study.metrics.size() < limits::metrics);
    removeMetric_->setEnabled(study.metrics.size() > 1);
}

} // namespace ncv::ui
