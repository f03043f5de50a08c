#include "ui/pages/compare/compare_page.h"

#include "core/base/diagnostic.h"
#include "core/report/prose/notes.h"
#include "core/stats/folds/model_analysis.h"
#include "core/study/edits/edit.h"
#include "core/study/presentation.h"
#include "core/study/study.h"
#include "ui/common/fields.h"
#include "ui/common/qt_text.h"

#include <QComboBox>
#include <QHBoxLayout>
#include <QLabel>
#include <QVariant>

#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace ncv::ui {

ComparePage::ComparePage(Document& document, BlocksOfModel makeBlocks)
    : ResultPage(document),
      makeBlocks_(makeBlocks),
      question_(new DirectionQuestion(document)),
      choices_(new QWidget),
      ranking_(new QComboBox),
      errorBar_(new QComboBox),
      reference_(new QComboBox),
      verdict_(new BlockList),
      blocks_(new BlockList) {

    errorBar_->addItems({tr("Interval"), tr("SD"), tr("SE")});
    reference_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    auto* row = new QHBoxLayout(choices_);
    row->setContentsMargins(0, 4, 0, 4);
    ranking_->addItems({tr("Dots"), tr("Bars")});
    row->addWidget(captionFor(ranking_, tr("Ranking")));
    row->addWidget(ranking_);
    row->addSpacing(12);
    row->addWidget(captionFor(errorBar_, tr("Error bars")));
    row->addWidget(errorBar_);
    row->addSpacing(12);
    row->addWidget(captionFor(reference_, tr("Differences against")));
    row->addWidget(reference_, 1);
    column()->addWidget(question_);
    column()->addWidget(verdict_);
    column()->addWidget(choices_);
    column()->addWidget(blocks_);
    column()->addStretch(1);

    connect(ranking_, &QComboBox::activated, this, [&document](int index) {
        document.edit(tr("Ranking"),
                      [&](StudyEditor& editor) { editor.presentation().ranking = static_cast<RankingStyle>(index); });
    });
    connect(errorBar_, &QComboBox::activated, this, &ComparePage::chooseErrorBar);
    connect(reference_, &QComboBox::activated, this, &ComparePage::chooseReference);
}

void ComparePage::chooseErrorBar(int index) {
    document().edit(tr("Error bars"),
                    [&](StudyEditor& editor) { editor.presentation().errorBar = static_cast<ErrorBar>(index); });
}

void ComparePage::chooseReference() {
    std::optional<std::string> reference;
    if (const QVariant name = reference_->currentData(); name.isValid()) {
        reference = name.toString().toStdString();
    }
    document().edit(tr("Reference model"), [&](StudyEditor& editor) { editor.presentation().reference = reference; });
}

void ComparePage::showChoices(const MetricView& view) {
    const Presentation& presentation = view.study.presentation;
    choices_->setVisible(view.metric.ranking.size() > 1);
    ranking_->setCurrentIndex(static_cast<int>(presentation.ranking));
    errorBar_->setCurrentIndex(static_cast<int>(presentation.errorBar));

    const std::vector<std::size_t> chosen = modelsNamed(view.study, presentation.reference.value_or(""));
    reference_->clear();
    reference_->addItem(tr("The best model"));
    for (const std::size_t index : view.metric.ranking) {
        const ModelAnalysis& model = view.metric.models[index];
        // Without the data set, so that the choice holds for all of them.
        const std::string& ownName = view.modelOf(model).name;
        reference_->addItem(qs(model.name), qs(ownName.empty() ? model.name : ownName));
        if (std::ranges::count(chosen, model.model) > 0) {
            reference_->setCurrentIndex(reference_->count() - 1);
        }
    }
}

void ComparePage::refresh() {
    const ModelAnalysis* model = document().result();
    if (!model) {
        return;
    }
    const MetricView view = document().view();
    showChoices(view);
    // The ranking rests on the direction.
    std::vector<Diagnostic> notes = modelNotes(view, *model);
    question_->takeFrom(notes);

    // The choices stand between the verdict and the rest.
    Blocks blocks = makeBlocks_(view, *model);
    verdict_->setBlocks({blocks.front()});
    blocks.erase(blocks.begin());
    blocks_->setBlocks(std::move(blocks));
}

} // namespace ncv::ui
