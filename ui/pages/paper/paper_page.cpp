#include "ui/pages/paper/paper_page.h"

#include "core/base/text.h"
#include "core/report/prose/faults.h"
#include "core/report/prose/methods.h"
#include "core/report/prose/unstated_items.h"
#include "core/report/report.h"
#include "core/report/view.h"
#include "core/study/edits/edit.h"
#include "ui/common/fields.h"
#include "ui/common/qt_text.h"

#include <QClipboard>
#include <QFormLayout>
#include <QGuiApplication>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <Qt>

namespace ncv::ui {

namespace {

Verdict titled(const QString& title, const std::string& text) {
    return {title.toStdString(), text};
}

} // namespace

PaperPage::PaperPage(Document& document)
    : ResultPage(document), copy_(new QPushButton(tr("Copy text"))), text_(new BlockList), unstated_(new BlockList) {

    auto* form = new QFormLayout;
    form->setVerticalSpacing(4);
    const auto add = [&](const QString& caption, const QString& example, std::string Description::* member) {
        auto* field = fields_.emplace_back(new QLineEdit, member).first;
        field->setPlaceholderText(example);
        leaveUndoToTheStudy(field);
        form->addRow(captionFor(field, caption), field);
        connect(field, &QLineEdit::textEdited, this, [this, caption, member](const QString& text) {
            this->document().edit(
                caption, [&](StudyEditor& editor) { editor.description().*member = trimmed(text); },
                Document::Merge::WithSameText);
        });
    };
    add(tr("Data set"), tr("optional, such as: the 2019 registry cohort"), &Description::dataSet);
    add(tr("Folds made"), tr("optional, such as: at random, stratified by outcome"), &Description::splitting);
    add(tr("Grouping unit"), tr("optional, such as: the patient"), &Description::groupingUnit);
    add(tr("Seed"), tr("optional"), &Description::seed);
    add(tr("Search space"), tr("optional, such as: C from 0.01 to 100"), &Description::searchSpace);
    add(tr("Your notes"), tr("optional: sentences to add to the methods"), &Description::notes);
    copy_->setToolTip(tr("Methods, results and references"));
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
        text_->setBlocks({Paragraph{obstacle->message()}});
        unstated_->setBlocks({});
        return;
    }
    const std::vector<MetricView> views = viewsOf(study, document().analysis());
    const MethodsText text = methodsText(views);
    plain_ = qs(text.plain());
    text_->setBlocks({titled(tr("Methods"), text.methods), titled(tr("Results"), text.results),
                      titled(tr("References"), join(text.references, "\n"))});
    const QString guidelines = tr("Reporting guidelines such as TRIPOD+AI and REFORMS usually ask for:");
    unstated_->setBlocks({titled(tr("Not stated yet"), guidelines.toStdString()), BulletList{unstatedItems(views)}});
}

} // namespace ncv::ui
