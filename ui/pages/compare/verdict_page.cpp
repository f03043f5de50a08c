#include "ui/pages/compare/verdict_page.h"

#include "core/study/edits/edit.h"
#include "ui/common/buttons.h"
#include "ui/common/qt_text.h"
#include "ui/pages/blocks/block_list.h"
#include "ui/theme/drawing.h"

#include <QComboBox>
#include <QMenu>
#include <QToolButton>

#include <optional>

namespace ncv::ui {

VerdictPage::VerdictPage(Document& document, const std::function<std::vector<Block>()>& allTests)
    : ResultPage(document) {
    verdict_->setObjectName("verdict");
    detail_->setObjectName("detail");
    add({columnOf({verdict_, detail_}), question_});

    constexpr int charactersOfName = 16;
    reference_->setAccessibleName(tr("Differences against"));
    reference_->setMinimumContentsLength(charactersOfName);
    connect(reference_, &QComboBox::activated, this, [this, &document](int index) {
        const std::string name = reference_->currentData().toString().toStdString();
        document.edit(tr("Reference model"), [&](StudyEditor& editor) {
            editor.presentation().reference = index > 0 ? std::optional(name) : std::nullopt;
        });
    });

    QToolButton* all = textButton(tr("All tests…"), Emphasis::Link);
    all->setFont(fontOf(Type::Caption));
    connect(all, &QToolButton::clicked, this,
            [this, &document, allTests] { showBlocks(document, tr("All tests"), allTests(), this); });
    pairs_->addBesideFootnote(all);

    copyMenu_->addAction(tr("Copy the &verdict"), [this] { copyText(verdict_->text() + " " + detail_->text()); });
}

void VerdictPage::showVerdict(const QString& text, const QString& detail) {
    verdict_->setText(text);
    detail_->setText(detail);
}

void VerdictPage::showRivals(const QString& otherwise, const std::vector<Rival>& rivals) {
    const std::optional<std::string>& chosen = document().study().presentation.reference;
    reference_->clear();
    reference_->addItem(otherwise);
    for (const auto& [title, name] : rivals) {
        reference_->addItem(qs(title), qs(name.empty() ? title : name));
        if (chosen == name || chosen == title) {
            reference_->setCurrentIndex(reference_->count() - 1);
        }
    }
}

} // namespace ncv::ui
