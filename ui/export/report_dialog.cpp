#include "ui/export/report_dialog.h"

#include "ui/common/fields.h"
#include "ui/common/look.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QGridLayout>
#include <QLabel>
#include <QPrintDialog>
#include <QPrintPreviewWidget>
#include <QPrinter>
#include <QPushButton>
#include <QSize>
#include <QSpinBox>
#include <QVBoxLayout>

namespace ncv::ui {
namespace {

/// In the order of Section.
constexpr std::array sectionNames{"Estimate and figures", "Fold graph and table",
                                  "Comparison",           "Notes",
                                  "Hyperparameters",      "The run",
                                  "Methods and results",  "Formulas"};

QLayout* choices(ReportOptions& options, Paper& paper, bool hasRun, const std::function<void()>& update) {
    auto* column = new QVBoxLayout;
    column->addWidget(plainLabel("Sections", Tone::Muted));
    for (std::size_t index = 0; index < sectionNames.size(); ++index) {
        const auto section = static_cast<Section>(index);
        if (section == Section::Run && !hasRun) {
            continue;
        }
        auto* box = new QCheckBox(sectionNames.at(index));
        box->setChecked(!options.leftOut.contains(section));
        QObject::connect(box, &QCheckBox::clicked, box, [=, &options](bool wanted) {
            wanted ? static_cast<void>(options.leftOut.erase(section))
                   : static_cast<void>(options.leftOut.insert(section));
            update();
        });
        column->addWidget(box);
    }
    auto* size = new QComboBox;
    size->addItems({"A4", "Letter"});
    size->setCurrentIndex(static_cast<int>(paper));
    QObject::connect(size, &QComboBox::activated, size, [=, &paper](int index) {
        paper = static_cast<Paper>(index);
        update();
    });
    auto* decimals = new QSpinBox;
    decimals->setRange(-1, 12);
    decimals->setSpecialValueText("From the data");
    decimals->setValue(options.decimals.value_or(-1));
    QObject::connect(decimals, &QSpinBox::valueChanged, decimals, [=, &options](int value) {
        options.decimals = value < 0 ? std::nullopt : std::optional(value);
        update();
    });
    for (const auto& [field, caption] : {std::pair<QWidget*, QString>{size, "P&aper"}, {decimals, "&Decimals"}}) {
        column->addSpacing(10);
        column->addWidget(captionFor(field, caption));
        column->addWidget(field);
    }
    column->addStretch(1);
    return column;
}

} // namespace

bool previewReport(Document& document, Paper& paper, QWidget* parent) {
    const auto report = [&] { return buildReport(document.study(), document.analysis(), document.reportOptions()); };
    QPrinter proof;
    proof.setOutputFormat(QPrinter::PdfFormat);
    proof.setPageSize(pageSizeOf(paper));
    QDialog dialog(parent);
    dialog.setWindowTitle("Preview and print");
    auto* preview = new QPrintPreviewWidget(&proof);
    preview->setAccessibleName("Pages");
    preview->fitToWidth();
    QObject::connect(preview, &QPrintPreviewWidget::paintRequested, preview,
                     [&](QPrinter* device) { printReport(report(), *device); });

    auto* failure = wrappingLabel({}, Tone::Error);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QPushButton* exportPdf = buttons->addButton("&Export PDF…", QDialogButtonBox::AcceptRole);
    QObject::connect(buttons->addButton("&Print…", QDialogButtonBox::ActionRole), &QPushButton::clicked, &dialog, [&] {
        QPrinter printer(QPrinter::HighResolution);
        printer.setPageSize(pageSizeOf(paper));
        if (QPrintDialog(&printer, &dialog).exec() == QDialog::Accepted) {
            failure->setText(printReport(report(), printer)
                                 ? ""
                                 : "Printing failed. Check the printer, or export a PDF and print that.");
        }
    });
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);

    auto* grid = new QGridLayout(&dialog);
    grid->addLayout(choices(document.reportOptions(), paper, document.study().run.has_value(),
                            [&] {
                                proof.setPageSize(pageSizeOf(paper));
                                preview->updatePreview();
                            }),
                    0, 0);
    grid->addWidget(preview, 0, 1, 1, 2);
    grid->addWidget(failure, 1, 0, 1, 2);
    grid->addWidget(buttons, 1, 2);
    grid->setColumnStretch(1, 1);
    exportPdf->setDefault(true);
    dialog.resize(QSize(980, 900).boundedTo(parent->size()));
    return dialog.exec() == QDialog::Accepted;
}

} // namespace ncv::ui
