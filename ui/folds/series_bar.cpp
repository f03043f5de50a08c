#include "ui/folds/series_bar.h"

#include "core/base/limits.h"
#include "core/study/edits/model_editing.h"
#include "ui/common/qt_text.h"

#include <QAction>
#include <QComboBox>
#include <QHBoxLayout>
#include <QInputDialog>
#include <QTabBar>
#include <QToolButton>

namespace ncv::ui {

SeriesBar::SeriesBar(Document& document, QWidget* parent)
    : QWidget(parent), document_(document), models_(new QTabBar), metrics_(new QComboBox) {
    createActions();
    setContextMenuPolicy(Qt::ActionsContextMenu);
    models_->setAccessibleName("Models");
    models_->setExpanding(false);
    models_->setDrawBase(false);
    models_->setElideMode(Qt::ElideNone);
    metrics_->setAccessibleName("Shown metric");
    metrics_->setToolTip("The metric that the table and the results show");
    metrics_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    auto* plus = new QToolButton;
    plus->setText("+");
    plus->setAutoRaise(true);
    plus->setAccessibleName("Add model");
    plus->setToolTip("Add model");
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->addWidget(models_, 0, Qt::AlignBottom);
    row->addWidget(plus);
    row->addStretch(1);
    row->addWidget(metrics_);

    connect(plus, &QToolButton::clicked, addModel_, &QAction::trigger);
    connect(models_, &QTabBar::tabBarDoubleClicked, this,
            [this](int index) { index < 0 ? addModel_->trigger() : renameModel(); });
    connect(models_, &QTabBar::currentChanged, this, [this](int index) {
        emit aboutToSwitch();
        document_.select({static_cast<std::size_t>(index), document_.current().metric});
    });
    connect(metrics_, &QComboBox::activated, this,
            [this](int index) { document_.select({document_.current().model, static_cast<std::size_t>(index)}); });
    connect(&document, &Document::changed, this, &SeriesBar::follow);
    follow();
}

void SeriesBar::createActions() {
    const auto add = [this](const QString& text, const QKeySequence& keys, auto run) {
        return addAction(text, keys, this, [this, run] {
            emit aboutToSwitch();
            run(document_.current(), document_.study().models.size());
        });
    };
    addModel_ = add("&Add model", Qt::CTRL | Qt::Key_T, [this](SeriesId at, std::size_t count) {
        change("Add model", [&](Study& study) { addModel(study, at.model); }, {count, at.metric});
    });
    add("&Rename model…", {}, [this](SeriesId, std::size_t) { renameModel(); });
    duplicateModel_ = add("&Duplicate model", {}, [this](SeriesId at, std::size_t count) {
        change("Duplicate model", [&](Study& study) { duplicateModel(study, at.model); }, {count, at.metric});
    });
    removeModel_ = add("Re&move model", {}, [this](SeriesId at, std::size_t) {
        change("Remove model", [&](Study& study) { removeModel(study, at.model); }, at);
    });
    add("&Next model", Qt::CTRL | Qt::Key_PageDown,
        [this](SeriesId at, std::size_t count) { document_.select({(at.model + 1) % count, at.metric}); });
    add("&Previous model", Qt::CTRL | Qt::Key_PageUp,
        [this](SeriesId at, std::size_t count) { document_.select({(at.model + count - 1) % count, at.metric}); });
    addAction(QString())->setSeparator(true);
    addMetric_ = add("Add me&tric…", {}, [this](SeriesId, std::size_t) { addMetric(); });
    removeMetric_ = add("Remove metri&c", {}, [this](SeriesId at, std::size_t) {
        change("Remove metric", [&](Study& study) { removeMetric(study, at.metric); }, at);
    });
}

void SeriesBar::change(const QString& text, const std::function<void(Study&)>& edit, SeriesId show) {
    Study study = document_.study();
    edit(study);
    document_.replace(text, std::move(study), show);
}

std::optional<std::string> SeriesBar::askName(const QString& what, const std::string& current,
                                              const std::function<bool(const std::string&)>& isTaken) {
    QString prompt = "Name of the " + what + ":";
    for (std::string name = current;; prompt = "Each " + what + " needs a name of its own. Choose another:") {
        bool accepted = false;
        name = trimmed(QInputDialog::getText(this, "Name the " + what, prompt, QLineEdit::Normal, qs(name), &accepted));
        if (!accepted || (!name.empty() && (name == current || !isTaken(name)))) {
            return accepted ? std::optional(name) : std::nullopt;
        }
    }
}

void SeriesBar::renameModel() {
    const auto isTaken = [&](const std::string& name) { return freeModelName(document_.study(), name) != name; };
    if (const auto name = askName("model", modelName(document_.study(), document_.current().model), isTaken)) {
        document_.editModel("Rename model", [&](Model& model) { model.name = *name; });
    }
}

void SeriesBar::addMetric() {
    const auto isTaken = [&](const std::string& name) {
        return std::ranges::any_of(document_.study().metrics,
                                   [&](const Metric& metric) { return metricKey(metric.name) == metricKey(name); });
    };
    if (const auto name = askName("metric", "", isTaken)) {
        change("Add metric", [&](Study& study) { ncv::addMetric(study, *name); },
               {document_.current().model, document_.study().metrics.size()});
    }
}

void SeriesBar::follow() {
    const Study& study = document_.study();
    const auto count = static_cast<int>(study.models.size());
    const QSignalBlocker quiet(models_);
    while (models_->count() != count) {
        models_->count() > count ? models_->removeTab(count) : static_cast<void>(models_->addTab({}));
    }
    for (int index = 0; index < count; ++index) {
        const std::string name = modelName(study, index);
        if (const QString tip = plainTip(name); models_->tabToolTip(index) != tip) {
            models_->setTabText(index, withoutMnemonic(shortened(name, 32)));
            models_->setTabToolTip(index, tip);
        }
    }
    models_->setCurrentIndex(static_cast<int>(document_.current().model));
    metrics_->clear();
    for (const MetricAnalysis& metric : document_.analysis().metrics) {
        metrics_->addItem(qs(shortened(metric.traits.label, 28)));
    }
    metrics_->setCurrentIndex(static_cast<int>(document_.current().metric));
    metrics_->setVisible(study.metrics.size() > 1);
    setVisible(count > 1 || study.metrics.size() > 1);
    addModel_->setEnabled(study.models.size() < limits::models);
    duplicateModel_->setEnabled(addModel_->isEnabled());
    removeModel_->setEnabled(count > 1);
    addMetric_->setEnabled(study.metrics.size() < limits::metrics);
    removeMetric_->setEnabled(study.metrics.size() > 1);
}

} // namespace ncv::ui
