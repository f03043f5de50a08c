#include "ui/pages/final_model_bar.h"

#include "core/learn/predict.h"
#include "core/report/review/final_model.h"
#include "core/report/writers/csv_writer.h"
#include "ui/common/dialogs.h"
#include "ui/common/files.h"
#include "ui/common/flow_layout.h"
#include "ui/common/qt_text.h"
#include "ui/render/render.h"
#include "ui/run/plan_parts.h"
#include "ui/run/plan_tables.h"

#include <QFileInfo>

#include <array>

namespace ncv::ui {

FinalModelBar::FinalModelBar(Document& document) : Canvas(roundedGround(&Colours::panel)), document_(document) {
    constexpr int buttonWidth = 176;
    message_->setObjectName("final model's message");
    error_->setObjectName("final model's error");
    auto* buttons =
        new FlowLayout({predict_, copy_, save_}, scaled(buttonWidth), space::close, FlowLayout::Columns::Fixed);
    setLayout(columnOf({titleLabel(tr("Final model")), subject_, buttons, message_, error_}, space::close,
                       inset(space::apart, space::related)));

    connect(copy_, &QPushButton::clicked, this, [this] {
        copyText(qs(equationOf(document_.study(), document_.current().model)));
        tell(tr("The equation is on the clipboard."));
    });
    connect(save_, &QPushButton::clicked, this, &FinalModelBar::saveSpreadsheet);
    connect(predict_, &QPushButton::clicked, this, &FinalModelBar::predict);
    connect(&job_, &Job::runningChanged, this, &FinalModelBar::follow);
    connect(&job_, &Job::failed, this, [this](const Diagnostic& refusal) { tell(qs(refusal.message()), true); });
    connect(&document, &Document::changed, this, &FinalModelBar::follow);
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
    const auto work = [study = document_.study(), models = std::array{document_.current().model}, table] {
        return attempt([&] {
            Source rows = orRefuse(loadPlannedTable({table.toStdString()}));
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
        const QStringList saved{tr("Saved as %1.").arg(QFileInfo(path).fileName())};
        tell((saved + qs(predicted->notes, &Diagnostic::message)).join(' '));
    });
}

} // namespace ncv::ui
