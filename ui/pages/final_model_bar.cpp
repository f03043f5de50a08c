#include "ui/pages/final_model_bar.h"

#include "core/base/cancellation.h"
#include "core/learn/predict.h"
#include "core/report/review/final_model.h"
#include "core/report/writers/review_csv.h"
#include "ui/common/atomic_write.h"
#include "ui/common/dialogs.h"
#include "ui/common/flow_layout.h"
#include "ui/common/labels.h"
#include "ui/common/qt_text.h"
#include "ui/render/render.h"
#include "ui/run/plan_tables.h"
#include "ui/run/plan_words.h"
#include "ui/theme/drawing.h"

#include <QClipboard>
#include <QFile>
#include <QFileInfo>
#include <QGuiApplication>
#include <QPainter>
#include <QPushButton>
#include <QVBoxLayout>

#include <array>

namespace ncv::ui {

FinalModelBar::FinalModelBar(Document& document, QWidget* parent)
    : QWidget(parent),
      document_(document),
      subject_(captionLabel()),
      message_(wrappingLabel()),
      error_(wrappingLabel({}, Tone::Error)),
      copy_(new QPushButton(iconOf(Icon::Copy), tr("Copy equation"))),
      save_(new QPushButton(iconOf(Icon::Table), tr("Save as spreadsheet…"))),
      predict_(new QPushButton(iconOf(Icon::Run), {})) {
    constexpr int buttonWidth = 176;
    message_->setObjectName("final model's message");
    error_->setObjectName("final model's error");
    auto* buttons = new FlowLayout(scaled(buttonWidth), space::close, FlowLayout::Columns::Fixed);
    for (QPushButton* button : {predict_, copy_, save_}) {
        buttons->addWidget(button);
    }
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(space::apart, space::related, space::apart, space::related);
    column->setSpacing(space::close);
    column->addWidget(titleLabel(tr("Final model")));
    column->addWidget(subject_);
    column->addLayout(buttons);
    column->addWidget(message_);
    column->addWidget(error_);

    connect(copy_, &QPushButton::clicked, this, [this] {
        QGuiApplication::clipboard()->setText(qs(equationOf(document_.study(), document_.current().model)));
        tell(tr("The equation is on the clipboard."));
    });
    connect(save_, &QPushButton::clicked, this, &FinalModelBar::saveSpreadsheet);
    connect(predict_, &QPushButton::clicked, this, &FinalModelBar::predict);
    connect(&job_, &Job::runningChanged, this, &FinalModelBar::follow);
    connect(&job_, &Job::failed, this, [this](const Diagnostic& refusal) { tell(qs(refusal.message()), true); });
    connect(&document, &Document::changed, this, &FinalModelBar::follow);
    follow();
}

void FinalModelBar::follow() {
    const Model& model = document_.model();
    const bool hasModel =
        document_.study().run && model.fitting && !model.fitting->isBaseline() && !model.fitting->isScore();
    setHidden(!hasModel);
    tell({});
    if (hasModel) {
        subject_->setText(tr("%1, fitted on all %2 rows")
                              .arg(qs(modelTitle(document_.study(), document_.current().model)),
                                   qs(withThousands(document_.study().run->rows))));
        predict_->setText(job_.isRunning() ? tr("Stop predicting") : tr("Predict new rows…"));
        copy_->setVisible(hasEquation(model));
        save_->setVisible(hasEquation(model));
    }
}

void FinalModelBar::tell(const QString& text, bool isError) {
    showText(message_, isError ? QString() : text);
    showText(error_, isError ? text : QString());
}

void FinalModelBar::saveSpreadsheet() {
    const QString path = chooseFileToSave(this, tr("Save the model as a spreadsheet"), tr("Spreadsheets (*.xlsx)"),
                                          tr("calculator") + ".xlsx");
    if (path.isEmpty()) {
        return;
    }
    const ExportRequest request{
        .format = Format::Excel, .table = TableKind::FinalModel, .chartModel = document_.model().name};
    const std::optional<Diagnostic> error = exportToFile(document_.study(), document_.analysis(), request, path);
    tell(error ? qs(error->message()) : tr("Saved as %1.").arg(QFileInfo(path).fileName()), error.has_value());
}

void FinalModelBar::predict() {
    if (job_.isRunning()) {
        job_.cancel();
        return;
    }
    const QString table = chooseDataTable(this, tr("Choose the new rows"));
    if (table.isEmpty()) {
        return;
    }

    struct Predicted {
        std::string csv;
        std::vector<Diagnostic> notes;
    };
    const auto work = [study = document_.study(), models = std::array{document_.current().model},
                       table](const std::stop_token& stop) {
        const CancellationScope scope(stop);
        return attempt([&] {
            Source rows = orRefuse(loadPlannedTable({QFile::encodeName(table).toStdString()}));
            const NewPredictions found =
                orRefuse(predictRows(study, models, std::move(rows), horizonOf(study), {loadPlannedTable}));
            return Predicted{newRowsCsv(study, found.models), found.notes};
        });
    };
    job_.start(work, [this, table](const Result<Predicted>& predicted) {
        const QString path = predicted ? chooseFileToSave(this, tr("Save the predictions"), fileFilter("csv"),
                                                          QFileInfo(table).completeBaseName() + "-predictions.csv")
                                       : QString();
        if (predicted && path.isEmpty()) {
            return;
        }
        if (const auto error =
                predicted ? writeAtomically(path, QByteArray::fromStdString(predicted->csv)) : predicted.error()) {
            tell(qs(error->message()), true);
            return;
        }
        QStringList sentences{tr("Saved as %1.").arg(QFileInfo(path).fileName())};
        for (const Diagnostic& note : predicted->notes) {
            sentences << qs(note.message());
        }
        tell(sentences.join(' '));
    });
}

void FinalModelBar::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    paintBox(painter, rect(), colours().panel);
}

} // namespace ncv::ui
