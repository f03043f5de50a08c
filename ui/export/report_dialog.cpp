#include "ui/export/report_dialog.h"

#include "core/base/limits.h"
#include "core/report/build_report.h"
#include "core/report/sections/section.h"
#include "core/report/sections/section_list.h"
#include "core/study/edits/edit.h"
#include "core/study/presentation.h"
#include "ui/common/buttons.h"
#include "ui/common/dialogs.h"
#include "ui/common/fields.h"
#include "ui/common/labels.h"
#include "ui/common/layouts.h"
#include "ui/common/qt_text.h"
#include "ui/common/waiting.h"
#include "ui/render/pdf.h"
#include "ui/theme/drawing.h"
#include "ui/theme/icons.h"
#include "ui/theme/tokens.h"

#include <QCheckBox>
#include <QComboBox>
#include <QGraphicsView>
#include <QGridLayout>
#include <QKeySequence>
#include <QLabel>
#include <QList>
#include <QObject>
#include <QPrintDialog>
#include <QPrintPreviewWidget>
#include <QPrinter>
#include <QPushButton>
#include <QSize>
#include <QSpinBox>
#include <QToolButton>
#include <Qt>

#include <algorithm>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace ncv::ui {
namespace {

void showSection(Presentation& presentation, std::string_view key, bool shown) {
    const std::vector<std::string> all = sectionKeys();
    std::set<std::string> keys = presentation.sections.value_or(std::set(all.begin(), all.end()));
    if (shown) {
        keys.emplace(key);
    } else {
        keys.erase(std::string(key));
    }
    // With all of them ticked, the study also shows the sections that a later version adds.
    const bool showsAll = std::ranges::all_of(all, [&](const std::string& known) { return keys.contains(known); });
    presentation.sections = showsAll ? std::nullopt : std::optional(keys);
}

QCheckBox* sectionBox(Document& document, const Section& section) {
    auto* box = new QCheckBox(qs(section.title));
    box->setChecked(document.study().presentation.shows(section.key));
    QObject::connect(box, &QCheckBox::clicked, box, [&document, key = section.key](bool shown) {
        document.edit(
            QObject::tr("Sections"), [&](StudyEditor& editor) { showSection(editor.presentation(), key, shown); },
            Document::Merge::WithSameText);
    });
    return box;
}

QCheckBox* appendixBox(Document& document) {
    auto* box = new QCheckBox(QObject::tr("Appendi&x"));
    box->setToolTip(QObject::tr("Every fold, pair and formula of the ticked sections"));
    box->setChecked(document.study().presentation.hasAppendix);
    QObject::connect(box, &QCheckBox::clicked, box, [&document](bool added) {
        document.edit(QObject::tr("Appendix"), [&](StudyEditor& editor) { editor.presentation().hasAppendix = added; });
    });
    return box;
}

QComboBox* paperBox(Document& document) {
    auto* box = new QComboBox;
    box->addItems({QObject::tr("A4"), QObject::tr("Letter")});
    box->setCurrentIndex(static_cast<int>(paperOf(document.study())));
    QObject::connect(box, &QComboBox::activated, box, [&document](int index) {
        document.edit(QObject::tr("Paper size"),
                      [&](StudyEditor& editor) { editor.presentation().paper = static_cast<Paper>(index); });
    });
    return box;
}

QSpinBox* decimalsBox(Document& document) {
    constexpr int fromData = -1;
    auto* box = new QSpinBox;
    box->setRange(fromData, limits::decimals);
    box->setSpecialValueText(QObject::tr("From the data"));
    box->setValue(document.study().presentation.decimals.value_or(fromData));
    QObject::connect(box, &QSpinBox::valueChanged, box, [&document](int value) {
        const std::optional<int> decimals = value == fromData ? std::nullopt : std::optional(value);
        document.edit(
            QObject::tr("Decimals"), [&](StudyEditor& editor) { editor.presentation().decimals = decimals; },
            Document::Merge::WithSameText);
    });
    return box;
}

QLayout* presentationChoices(Document& document) {
    QVBoxLayout* column = columnOf({titleLabel(QObject::tr("Sections"))}, space::tight);
    QCheckBox* appendix = appendixBox(document);
    for (const Section& section : allSections()) {
        if (section.suits(document.study())) {
            QCheckBox* box = sectionBox(document, section);
            column->addWidget(box);
            // A section without a body is only in the appendix.
            if (section.body == nullptr) {
                box->setEnabled(appendix->isChecked());
                QObject::connect(appendix, &QCheckBox::toggled, box, &QCheckBox::setEnabled);
            }
        }
    }
    const Gap gap{space::close};
    addTo(*column, {gap, appendix, gap, captioned(paperBox(document), QObject::tr("P&aper")), gap,
                    captioned(decimalsBox(document), QObject::tr("&Decimals")), Stretch()});
    return column;
}

/// Buttons and the usual keys that zoom the preview.
QLayout* zoomControls(QPrintPreviewWidget* preview) {
    QLabel* percent = plainLabel({}, Tone::Muted);
    percent->setObjectName("zoom");
    const auto showZoom = [=] { percent->setText(QObject::tr("%1%").arg(qRound(100 * preview->zoomFactor()))); };
    QObject::connect(preview, &QPrintPreviewWidget::previewChanged, percent, showZoom);

    auto* row = new QHBoxLayout;
    const auto add = [&](QToolButton* button, const QList<QKeySequence>& keys, const std::function<void()>& zoom) {
        const auto run = [=] {
            zoom();
            showZoom();
        };
        QObject::connect(button, &QToolButton::clicked, preview, run);
        preview->addAction({}, preview, run)->setShortcuts(keys);
        row->addWidget(button);
    };
    const auto zoomBy = [preview](double factor) {
        return [=] { preview->setZoomFactor(std::clamp(preview->zoomFactor() * factor, 0.25, 4.0)); };
    };
    constexpr double step = 1.25;
    add(iconButton(Icon::ZoomOut, QObject::tr("Zoom out")), {QKeySequence::ZoomOut}, zoomBy(1 / step));
    row->addWidget(percent);
    add(iconButton(Icon::ZoomIn, QObject::tr("Zoom in")), {QKeySequence::ZoomIn, Qt::CTRL | Qt::Key_Equal},
        zoomBy(step));
    add(textButton(QObject::tr("Fit width"), Emphasis::Quiet), {Qt::CTRL | Qt::Key_0},
        [preview] { preview->fitToWidth(); });
    add(textButton(QObject::tr("Whole page"), Emphasis::Quiet), {}, [preview] { preview->fitInView(); });
    row->addStretch(1);
    return row;
}

} // namespace

bool previewReport(Document& document, QWidget* parent) {
    Report report;
    int started = 0;
    const auto compose = [&](QWidget* window) {
        Report composed;
        const int own = ++started;
        const bool isCancelled = waitFor(window, QObject::tr("Composing the report…"),
                                         [&, study = document.study(), analysis = document.analysis()] {
                                             composed = buildReport(study, analysis);
                                         })
                                     .has_value();
        // A held spin button can start a later one meanwhile.
        if (own == started && !isCancelled) {
            report = std::move(composed);
        }
        return !isCancelled;
    };
    if (!compose(parent)) {
        return false;
    }
    const auto pageSize = [&] { return pageSizeOf(paperOf(document.study())); };
    QPrinter proof;
    proof.setOutputFormat(QPrinter::PdfFormat);
    proof.setPageSize(pageSize());
    Dialog dialog(parent, QObject::tr("Preview and print"), QDialogButtonBox::Close);
    auto* preview = new QPrintPreviewWidget(&proof);
    preview->setAccessibleName(QObject::tr("Pages"));
    preview->findChild<QGraphicsView*>()->scene()->setBackgroundBrush(colours().rule);
    preview->fitToWidth();
    QObject::connect(preview, &QPrintPreviewWidget::paintRequested, preview,
                     [&](QPrinter* device) { printReport(report, *device); });

    QObject::connect(
        &document, &Document::changed, preview,
        [&] {
            proof.setPageSize(pageSize());
            compose(&dialog) ? preview->updatePreview() : dialog.reject();
        },
        Qt::QueuedConnection);

    auto* failure = wrappingLabel({}, Tone::Error);
    QDialogButtonBox* buttons = dialog.buttons();
    QPushButton* exportPdf = buttons->addButton(QObject::tr("&Export PDF…"), QDialogButtonBox::AcceptRole);
    QObject::connect(
        buttons->addButton(QObject::tr("&Print…"), QDialogButtonBox::ActionRole), &QPushButton::clicked, &dialog, [&] {
            QPrinter printer(QPrinter::HighResolution);
            printer.setPageSize(pageSize());
            failure->hide();
            if (QPrintDialog(&printer, &dialog).exec() == QDialog::Accepted && !printReport(report, printer)) {
                showText(failure, QObject::tr("Printing failed. Check the printer, or export a PDF and print that."));
            }
        });

    auto* grid = new QGridLayout(&dialog);
    grid->addLayout(presentationChoices(document), 0, 0);
    grid->addWidget(preview, 0, 1, 1, 2);
    grid->addLayout(zoomControls(preview), 1, 1);
    grid->addWidget(buttons, 1, 2);
    grid->addWidget(failure, 2, 0, 1, 3);
    grid->setHorizontalSpacing(space::page);
    grid->setVerticalSpacing(space::related);
    failure->hide();
    grid->setColumnStretch(1, 1);
    exportPdf->setDefault(true);
    resizeWithinScreen(dialog, {1040, 860});
    return dialog.exec() == QDialog::Accepted;
}

} // namespace ncv::ui
