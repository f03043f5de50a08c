#include "ui/export/exporter.h"

#include "core/base/codes.h"
#include "core/base/keywords.h"
#include "core/import/origins.h"
#include "core/report/data_sets/across_tables.h"
#include "core/report/excerpts.h"
#include "core/report/prose/faults.h"
#include "ui/common/dialogs.h"
#include "ui/common/labels.h"
#include "ui/common/layouts.h"
#include "ui/common/qt_text.h"
#include "ui/common/waiting.h"
#include "ui/export/report_dialog.h"
#include "ui/theme/tokens.h"

#include <QButtonGroup>
#include <QDesktopServices>
#include <QFileInfo>
#include <QPushButton>
#include <QRadioButton>
#include <QUrl>

#include <vector>

namespace ncv::ui {

Exporter::Exporter(Document& document, Banner& banner, QWidget* window)
    : QObject(window), document_(document), banner_(banner), window_(window) {}

bool Exporter::canReport(const QString& consequence) {
    const auto obstacle = obstacleToReport(document_.study(), document_.analysis());
    if (obstacle) {
        const auto remains = [this, obstacle] {
            return obstacleToReport(document_.study(), document_.analysis()) == obstacle;
        };
        banner_.warn(consequence + " " + qs(obstacle->message()));
        banner_.keepWhile(remains);
    }
    return !obstacle;
}

void Exporter::preview() {
    if (canReport(tr("There is nothing to preview.")) && previewReport(document_, window_)) {
        exportAs(Format::Pdf);
    }
}

std::optional<Table> Exporter::table(TableKind kind) {
    if (!canReport(tr("Nothing was copied."))) {
        return std::nullopt;
    }
    const AcrossDataSets* across = document_.analysis().acrossOf(document_.current().metric);
    if (document_.showsAllDataSets() && across != nullptr && !across->ranking.empty() &&
        (kind == TableKind::Overview || kind == TableKind::Comparison)) {
        const AcrossView shown{document_.study(), document_.analysis(), *across};
        return kind == TableKind::Overview ? meansTable(shown) : pairsAcrossTable(shown, PairChoice::Brief);
    }
    Table table = tableOf(document_.study(), document_.analysis(), kind);
    if (table.rows.empty()) {
        banner_.warn(tr("Nothing was copied. A comparison needs two models."));
        return std::nullopt;
    }
    return table;
}

std::optional<ExportRequest> Exporter::askWhichTable() {
    QStringList names;
    std::vector<std::optional<TableKind>> tables;
    for (const auto& [kind, name] :
         {std::pair{TableKind::Summary, tr("Summary: a row for each model and metric")},
          {TableKind::Folds, tr("Folds: a row for each fold")},
          {TableKind::Overview, tr("Overview: a row for each model")},
          {TableKind::Comparison, tr("Comparison: a row for each pair of models")},
          {TableKind::Pooled, tr("Pooled figures: a row for each model and measure")},
          {TableKind::Predictions, tr("Predictions: a row for each case and model")},
          {TableKind::Importance, tr("Importance: a row for each model and column")},
          {TableKind::Subgroups, tr("Subgroups: a row for each subgroup, model and measure")},
          {TableKind::Validation, tr("Validation: a row for each table, model and measure")},
          {TableKind::FinalModel, tr("Final models: a row for each coefficient")},
          {TableKind::Cases, tr("Cases: a row for each column and outcome")},
          {TableKind::DataSets, tr("Data sets: a row for each model and data set")},
          {TableKind::Ranks, tr("Ranks across data sets")},
          {TableKind::DataSetPairs, tr("Pairs across data sets")}}) {
        if (!obstacleToTable(kind, document_.study(), document_.analysis())) {
            names << name;
            tables.emplace_back(kind);
        }
    }
    names << tr("Several tables in one file that this program can reopen");
    tables.emplace_back();

    Dialog dialog(window_, tr("Export CSV"), QDialogButtonBox::Cancel);
    QVBoxLayout* column = columnOf({titleLabel(tr("Which table?"))}, space::related);
    QButtonGroup choices;
    for (const QString& name : names) {
        auto* choice = new QRadioButton(name);
        choice->setChecked(choices.buttons().empty());
        choices.addButton(choice, static_cast<int>(choices.buttons().size()));
        column->addWidget(choice);
    }
    dialog.buttons()->addButton(tr("Export…"), QDialogButtonBox::AcceptRole);
    if (!dialog.run(column)) {
        return std::nullopt;
    }
    return ExportRequest{Format::Csv, tables.at(static_cast<std::size_t>(choices.checkedId()))};
}

void Exporter::exportAs(Format format) {
    if (!canReport(tr("Nothing was exported."))) {
        return;
    }
    if (const std::vector<std::string> changed = changedFilesOf(document_.study());
        !changed.empty() &&
        !ask(window_, tr("%1 has changed since the study read it.").arg(QFileInfo(qs(changed.front())).fileName()),
             tr("To get its new scores, cancel and choose File > Reload."), {tr("&Export the old scores")})) {
        return;
    }
    const std::optional<ExportRequest> request = format == Format::Csv ? askWhichTable() : ExportRequest{format};
    if (!request) {
        return;
    }
    const QString extension = qs(keyword(format));
    // With an ending, so that a CSV is never offered the name of the table that it came from.
    const QString stem = document_.fileStem();
    const QString path =
        chooseFileToSave(window_, tr("Export %1").arg(extension.toUpper()), fileFilter(extension),
                         stem + "-" + qs(request->table ? keyword(*request->table) : "report") + "." + extension);
    if (path.isEmpty()) {
        return;
    }
    const auto write = [&, study = document_.study(), analysis = document_.analysis()] {
        if (const auto refusal = exportToFile(study, analysis, *request, path)) {
            throw Refusal(*refusal);
        }
    };
    if (const auto error = waitFor(window_, tr("Exporting…"), write)) {
        error->code == codes::cancelled ? banner_.inform(tr("The export was cancelled.")) : banner_.warn(*error);
    } else {
        banner_.inform(tr("Exported %1.").arg(path),
                       {{tr("Open"), [path] { QDesktopServices::openUrl(QUrl::fromLocalFile(path)); }}});
    }
}

} // namespace ncv::ui
