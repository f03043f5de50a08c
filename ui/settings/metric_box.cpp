#include "ui/settings/metric_box.h"

#include "core/study/edits/edit.h"
#include "core/study/metrics/catalogue.h"
#include "core/study/metrics/metric.h"
#include "core/study/presentation.h"
#include "core/study/study.h"
#include "ui/common/dialogs.h"
#include "ui/common/fields.h"
#include "ui/common/labels.h"
#include "ui/common/layouts.h"
#include "ui/common/qt_text.h"
#include "ui/theme/tokens.h"

#include <QLabel>
#include <QLineEdit>
#include <QObject>
#include <QPushButton>
#include <QString>

#include <algorithm>
#include <iterator>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace ncv::ui {
namespace {

void renameShownMetric(Document& document, const std::string& name, std::optional<Direction> direction = {}) {
    document.edit(QObject::tr("Metric"), [&](StudyEditor& editor) {
        Metric& metric = editor.metric(document.current().metric);
        if (name != metric.name) {
            editor.presentation().renameInCharts(&ChartSubject::metric, metric.name, name);
            if (metric.readAs.empty() && !document.study().reading.sources.empty()) {
                metric.readAs = metric.name;
            }
            metric.rename(name);
            if (metric.kind.direction) {
                metric.chosenDirection.reset();
            }
            if (metric.kind.problem) {
                editor.settings().problem = *metric.kind.problem;
            }
        }
        if (direction) {
            metric.chosenDirection = direction;
        }
    });
}

bool isNameOfAnother(const Document& document, const std::string& name) {
    const std::vector<Metric>& metrics = document.study().metrics;
    return std::ranges::any_of(metrics, [&](const Metric& metric) {
        return &metric != &document.metric() && metricKey(metric.name) == metricKey(name);
    });
}

/// The usual names for the study's kind of problem that it does not use yet.
QStringList freeNames(const Document& document) {
    QStringList names;
    for (const std::string& name : commonMetrics(document.study().settings.problem)) {
        if (!isNameOfAnother(document, name) && metricKey(name) != metricKey(document.metric().name)) {
            names << qs(name);
        }
    }
    return names;
}

/// Naming it then changes no label of any score.
bool mayBeNamedFreely(const Document& document) {
    const auto hasItsScores = [&](const Model& model) { return hasScores(model.series[document.current().metric]); };
    return !document.metric().isNamed() || std::ranges::none_of(document.study().models, hasItsScores);
}

} // namespace

MetricBox::MetricBox(Document& document) : document_(document) {
    constexpr int mostShownItems = 24;
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    setMaxVisibleItems(mostShownItems);
    connect(this, &QComboBox::activated, this, &MetricBox::choose);
    connect(&document, &Document::changed, this, &MetricBox::follow);
    follow();
}

void MetricBox::follow() {
    const std::vector<Metric>& metrics = document_.study().metrics;
    QStringList names = qs(metrics, [](const Metric& metric) { return metricLabel(metric.name); });
    if (mayBeNamedFreely(document_)) {
        names += freeNames(document_);
    }

    if (std::exchange(listed_, names) != names) {
        clear();
        addItems(names);
        if (names.size() > std::ssize(metrics)) {
            insertSeparator(static_cast<int>(metrics.size()));
        }
    }
    setCurrentIndex(static_cast<int>(document_.current().metric));
}

void MetricBox::choose(int index) {
    const std::string name = itemText(index).toStdString();
    emit aboutToSwitch();
    if (index < std::ssize(document_.study().metrics)) {
        document_.select({document_.current().model, static_cast<std::size_t>(index)});
    } else {
        renameShownMetric(document_, name);
    }
}

bool isMetricOfRun(const Document& document) {
    const Study& study = document.study();
    const auto isShown = [&](std::string_view name) { return metricKey(name) == metricKey(document.metric().name); };
    return study.run &&
           (isShown(study.run->metric) ||
            std::ranges::any_of(study.run->plan.furtherMetrics, isShown, keyword<RunMetric>)) &&
           std::ranges::any_of(study.models, [](const Model& model) { return model.fitting.has_value(); });
}

void editMetric(Document& document, QWidget* parent) {
    Dialog dialog(parent, QObject::tr("Edit the metric"));

    QComboBox* name = narrowableBox(freeNames(document));
    name->setEditable(true);
    name->setInsertPolicy(QComboBox::NoInsert);
    name->setCompleter(nullptr); // It would turn a typed "R" into "Recall".
    name->setEditText(qs(document.metric().name));
    name->lineEdit()->setPlaceholderText(QObject::tr("Score"));
    name->lineEdit()->selectAll();

    QComboBox* better = narrowableBox({QObject::tr("Higher"), QObject::tr("Lower")});
    better->setCurrentIndex(static_cast<int>(document.metricAnalysis().direction));
    std::optional<Direction> chosen;
    QObject::connect(better, &QComboBox::activated, [&](int index) { chosen = static_cast<Direction>(index); });

    QLabel* trouble = wrappingLabel({}, Tone::Error);
    QObject::connect(name, &QComboBox::editTextChanged, &dialog, [&](const QString& text) {
        const bool isTaken = isNameOfAnother(document, trimmed(text));
        showText(trouble, isTaken ? QObject::tr("Another metric has this name.") : QString());
        dialog.buttons()->button(QDialogButtonBox::Ok)->setEnabled(!isTaken);
        if (const auto known = metricKindOf(trimmed(text)).direction; known && !chosen) {
            better->setCurrentIndex(static_cast<int>(*known));
        }
    });

    constexpr int dialogWidth = 420;
    QVBoxLayout* column =
        columnOf({wrappingLabel(QObject::tr("This renames the metric. The scores do not change."), Tone::Muted),
                  captioned(name, QObject::tr("&Name")), captioned(better, QObject::tr("&Better")), trouble},
                 space::related);
    column->addStrut(scaled(dialogWidth));
    column->setSizeConstraint(QLayout::SetFixedSize); // It grows with the message.
    trouble->hide();
    if (dialog.run(column)) {
        renameShownMetric(document, trimmed(name->currentText()), chosen);
    }
}

} // namespace ncv::ui
