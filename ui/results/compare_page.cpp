#include "ui/results/compare_page.h"

#include "core/report/prose/comparison_text.h"
#include "ui/common/fields.h"
#include "ui/common/qt_text.h"

#include <QComboBox>
#include <QHBoxLayout>
#include <QLabel>

#include <algorithm>

namespace ncv::ui {

ComparePage::ComparePage(Document& document)
    : ResultPage(document),
      choices_(new QWidget),
      errorBar_(new QComboBox),
      reference_(new QComboBox),
      verdict_(new BlockList),
      blocks_(new BlockList) {
    setAccessibleName("Compare");
    errorBar_->addItems({"Interval", "SD", "SE"});
    reference_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    auto* row = new QHBoxLayout(choices_);
    row->setContentsMargins(0, 4, 0, 4);
    row->addWidget(captionFor(errorBar_, "Error bars"));
    row->addWidget(errorBar_);
    row->addSpacing(12);
    row->addWidget(captionFor(reference_, "Differences against"));
    row->addWidget(reference_, 1);
    column()->addWidget(verdict_);
    column()->addWidget(choices_);
    column()->addWidget(blocks_);
    column()->addStretch(1);

    connect(errorBar_, &QComboBox::activated, this, [this](int index) {
        this->document().reportOptions().errorBar = static_cast<ErrorBar>(index);
        invalidate();
    });
    connect(reference_, &QComboBox::activated, this, [this](int index) {
        this->document().reportOptions().reference =
            index > 0 ? std::optional(reference_->currentText().toStdString()) : std::nullopt;
        invalidate();
    });
}

void ComparePage::refresh() {
    const MetricView view = document().view();
    const ReportOptions& options = document().reportOptions();
    choices_->setVisible(view.metric.ranking.size() > 1);
    if (view.metric.ranking.size() < 2) {
        verdict_->setBlocks({Paragraph{"A comparison needs valid outer scores of two models on the same folds. Add a "
                                       "model, and type or paste its scores."}});
        blocks_->setBlocks({});
        return;
    }
    reference_->clear();
    reference_->addItem("The best model");
    for (const std::size_t index : view.metric.ranking) {
        reference_->addItem(qs(view.metric.models[index].name));
    }
    reference_->setCurrentIndex(options.reference ? std::max(reference_->findText(qs(*options.reference)), 0) : 0);

    std::vector<Block> blocks = comparisonBlocks(view, options);
    verdict_->setBlocks({blocks.front()});
    blocks.erase(blocks.begin());
    BulletList notes;
    std::ranges::transform(comparisonNotes(view), std::back_inserter(notes.items), &Note::text);
    blocks.emplace_back(std::move(notes));
    blocks_->setBlocks(std::move(blocks));
}

} // namespace ncv::ui
