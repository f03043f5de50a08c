#include "ui/results/paper_page.h"

#include "core/report/prose/methods.h"
#include "core/report/prose/problems.h"
#include "core/report/prose/unstated_items.h"
#include "ui/common/fields.h"
#include "ui/common/qt_text.h"

#include <QClipboard>
#include <QFormLayout>
#include <QGuiApplication>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace ncv::ui {

PaperPage::PaperPage(Document& document)
    : ResultPage(document), copy_(new QPushButton("Copy text")), text_(new BlockList), unstated_(new BlockList) {
    setAccessibleName("Paper");
    auto* form = new QFormLayout;
    form->setVerticalSpacing(4);
    const auto add = [&](const QString& caption, const QString& example, std::string Description::* member) {
        auto* field = fields_.emplace_back(new QLineEdit, member).first;
        field->setPlaceholderText(example);
        leaveUndoToTheStudy(field);
        form->addRow(captionFor(field, caption), field);
        connect(field, &QLineEdit::textEdited, this, [this, caption, member](const QString& text) {
            this->document().edit(
                caption, [&](Study& study) { study.description.*member = trimmed(text); },
                Document::Merge::WithSameText);
        });
    };
    add("Data set", "optional, such as: the 2019 registry cohort", &Description::dataSet);
    add("Folds made", "optional, such as: at random, stratified by outcome", &Description::splitting);
    add("Grouping unit", "optional, such as: the patient", &Description::groupingUnit);
    add("Seed", "optional", &Description::seed);
    add("Search space", "optional, such as: C from 0.01 to 100", &Description::searchSpace);
    add("Your notes", "optional: sentences to add to the methods", &Description::notes);
    copy_->setToolTip("Methods, results and references");
    column()->addLayout(form);
    column()->addWidget(copy_, 0, Qt::AlignRight);
    column()->addWidget(text_);
    column()->addSpacing(8);
    column()->addWidget(unstated_);
    column()->addStretch(1);
    connect(copy_, &QPushButton::clicked, this, [this] { QGuiApplication::clipboard()->setText(plain_); });
}

void PaperPage::refresh() {
    const Study& study = document().study();
    for (const auto& [field, member] : fields_) {
        if (trimmed(field->text()) != study.description.*member) {
            field->setText(qs(study.description.*member));
            field->setCursorPosition(0);
        }
    }
    const auto obstacle = obstacleToReport(study, document().analysis());
    copy_->setEnabled(!obstacle);
    if (obstacle) {
        text_->setBlocks({Paragraph{*obstacle}});
        unstated_->setBlocks({});
        return;
    }
    const std::vector<MetricView> views = viewsOf(study, document().analysis(), document().reportOptions().decimals);
    const MethodsText text = methodsText(views);
    plain_ = qs(text.plain());
    text_->setBlocks({Verdict{"Methods", text.methods}, Verdict{"Results", text.results},
                      Verdict{"References", join(text.references, "\n")}});
    unstated_->setBlocks(
        {Verdict{"Not stated yet", "Reporting guidelines such as TRIPOD+AI and REFORMS usually ask for:"},
         BulletList{unstatedItems(views)}});
}

} // namespace ncv::ui
