#include "ui/import/review/reading_choices.h"

#include "core/base/keywords.h"
#include "core/base/numbers.h"
#include "core/base/omission.h"
#include "core/base/text.h"
#include "core/import/proposals.h"
#include "core/study/metrics/catalogue.h"
#include "ui/common/fields.h"
#include "ui/common/flow_layout.h"
#include "ui/common/qt_text.h"
#include "ui/theme/tokens.h"

#include <QComboBox>
#include <QFileInfo>

#include <optional>

namespace ncv::ui {
namespace {

/// With its caption.
void showBox(QComboBox* box, bool isShown) {
    box->parentWidget()->setVisible(isShown);
}

std::string chosenData(const QComboBox* box) {
    return box->currentData().toString().toStdString();
}

} // namespace

ReadingChoices::ReadingChoices() {
    constexpr int boxWidth = 168;
    setLayout(new FlowLayout({}, scaled(boxWidth), space::close, FlowLayout::Columns::Fixed));
    file_ = add(narrowableBox(), tr("Fi&le"));
    sheet_ = add(narrowableBox(), tr("&Sheet"));
    format_ = add(narrowableBox(), tr("&Read as"));
    mark_ = add(narrowableBox({tr("Point: 0.85"), tr("Comma: 0,85")}), tr("&Decimal mark"));
    orientation_ = add(narrowableBox({tr("Down the rows"), tr("Across the columns")}), tr("&Folds run"));
    unknownColumns_ = add(narrowableBox({tr("Models"), tr("Metrics"), tr("Data sets")}), tr("&Unknown columns are"));
    tunedMetric_ = add(narrowableBox(), tr("The &tuned metric"));
    tunedMetric_->setToolTip(tr("The metric of an inner or training score, if its name does not say"));
    add(encoding_, tr("&Encoding"));
    encoding_->setMinimumWidth(1);
    lines_->setPlaceholderText(tr("All, or e.g. 8-14"));
    layout()->addWidget(captioned(lines_, tr("Li&nes")));
    connectBoxes();
}

QComboBox* ReadingChoices::add(QComboBox* box, const QString& caption) {
    layout()->addWidget(captioned(box, caption));
    return box;
}

void ReadingChoices::connectBoxes() {
    const auto on = [this](QComboBox* box, const Change& change) {
        connect(box, &QComboBox::activated, this, [this, change] { emit changed(change); });
    };
    connect(file_, &QComboBox::activated, this, [this] { emit sourceChosen(chosenData(file_)); });

    // What was settled for one table says nothing about another.
    on(sheet_, [this](ReadOptions& options) {
        options = {.sheet = chosenData(sheet_),
                   .encoding = options.encoding,
                   .metric = options.metric,
                   .format = options.format};
    });
    on(format_, [this](ReadOptions& options) {
        options = {.encoding = options.encoding,
                   .metric = options.metric,
                   .format = fromKeyword<TextFormat>(chosenData(format_))};
    });
    on(orientation_, [this](ReadOptions& options) {
        options.orientation = static_cast<Orientation>(orientation_->currentIndex());
        options.columns.clear();
    });
    on(mark_, [this](ReadOptions& options) { options.mark = static_cast<DecimalMark>(mark_->currentIndex()); });
    on(unknownColumns_, [this](ReadOptions& options) {
        options.unknownColumns = static_cast<UnknownColumns>(unknownColumns_->currentIndex());
    });
    on(tunedMetric_, [this](ReadOptions& options) { options.tunedMetric = chosenData(tunedMetric_); });
    connect(lines_, &QLineEdit::editingFinished, this, [this] {
        if (lines_->isModified()) {
            lines_->setModified(false);
            emit changed([this](ReadOptions& options) { options.lines = lineRangeIn(lines_->text().toStdString()); });
        }
    });
    connect(encoding_, &EncodingBox::chosen, this, [this](const std::optional<std::string>& encoding) {
        emit changed([encoding](ReadOptions& options) { options.encoding = encoding; });
    });
}

void ReadingChoices::showSheets(const ReviewOutcome& outcome) {
    sheet_->clear();
    for (const std::string& name : outcome.source.tableNames) {
        sheet_->addItem(qs(name), qs(name));
    }
    showBox(sheet_, sheet_->count() > 1);
    sheet_->addItem(tr("All together"), qs(everySheet));
    sheet_->setCurrentIndex(outcome.import.options().sheet == everySheet ? sheet_->count() - 1
                                                                         : static_cast<int>(outcome.source.table));
}

void ReadingChoices::showFormats(const SourceReview& source) {
    format_->clear();
    for (const TextFormat format : source.formats) {
        format_->addItem(qs(capitalised(formatName(format))), qs(keyword(format)));
    }
    format_->setCurrentIndex(source.format ? format_->findData(qs(keyword(*source.format))) : -1);
}

void ReadingChoices::showTunedMetric(const ReviewOutcome& outcome) {
    tunedMetric_->clear();
    tunedMetric_->addItem(tr("Not stated"), QString());
    bool mayNeedIt = outcome.import.options().tunedMetric.has_value();
    for (const ReviewColumn& column : outcome.source.columns) {
        if (column.role == Role::Outer && tunedMetric_->findData(qs(column.metric)) < 0) {
            tunedMetric_->addItem(qs(metricLabel(column.metric)), qs(column.metric));
        }
        mayNeedIt = mayNeedIt || column.whyLeftOut == OmissionReason::Unpaired;
    }
    tunedMetric_->setCurrentIndex(tunedMetric_->findData(qs(outcome.import.options().tunedMetric.value_or(""))));
    showBox(tunedMetric_, mayNeedIt && tunedMetric_->count() > 2);
}

void ReadingChoices::present(const ReviewOutcome& outcome) {
    const SourceReview& source = outcome.source;
    const ReadOptions& options = outcome.import.options();
    std::string encoding;
    file_->clear();
    for (const ProposedSource& any : outcome.import.sources()) {
        file_->addItem(QFileInfo(qs(any.name)).fileName(), qs(any.name));
        if (any.name == source.source) {
            encoding = any.encoding;
        }
    }
    file_->setCurrentIndex(file_->findData(qs(source.source)));
    showBox(file_, file_->count() > 1);

    showSheets(outcome);
    showFormats(source);
    showTunedMetric(outcome);
    mark_->setCurrentIndex(static_cast<int>(source.mark));
    orientation_->setCurrentIndex(static_cast<int>(source.orientation));
    unknownColumns_->setCurrentIndex(static_cast<int>(options.unknownColumns.value_or(UnknownColumns::Models)));
    showBox(unknownColumns_, !source.scoresAreNamed);

    // Patterns say all that these would.
    const bool hasTable = options.patterns.empty() && !source.columns.empty();
    showBox(mark_, hasTable);
    showBox(orientation_, hasTable && source.format != TextFormat::Log);
    showBox(format_, hasTable && format_->count() > 1);
    lines_->setText(options.lines
                        ? QString("%1-%2").arg(options.lines->first).arg(std::min(options.lines->last, source.lines))
                        : QString());
    lines_->parentWidget()->setVisible(!source.text.empty() && (!source.isOfLeaves || !options.patterns.empty()));

    // The clipboard holds text, not bytes.
    encoding_->showEncoding(options.encoding, encoding);
    showBox(encoding_, !outcome.import.name().isEmpty() && encoding_->isEnabled());
}

} // namespace ncv::ui
