#include "ui/pages/blocks/note_list.h"

#include "ui/common/look.h"
#include "ui/common/qt_text.h"

#include <QGridLayout>
#include <QLabel>
#include <QString>
#include <Qt>

#include <algorithm>
#include <iterator>

namespace ncv::ui {

NoteList::NoteList(QWidget* parent) : QWidget(parent), grid_(new QGridLayout(this)) {
    grid_->setContentsMargins({});
    grid_->setColumnStretch(1, 1);
}

void NoteList::setTexts(const std::vector<std::string>& texts) {
    while (rows_.size() < texts.size()) {
        const auto row = static_cast<int>(rows_.size());
        const auto& [bullet, label] = rows_.emplace_back(plainLabel("•", Tone::Muted), wrappingLabel());
        grid_->addWidget(bullet, row, 0, Qt::AlignTop);
        grid_->addWidget(label, row, 1);
    }
    for (std::size_t row = 0; row < rows_.size(); ++row) {
        const bool used = row < texts.size();
        rows_[row].second->setText(used ? qs(texts[row]) : QString());
        rows_[row].first->setVisible(used);
        rows_[row].second->setVisible(used);
    }
}

void NoteList::setNotes(const std::vector<Diagnostic>& notes) {
    std::vector<std::string> texts;
    std::ranges::transform(notes, std::back_inserter(texts), &Diagnostic::message);
    setTexts(texts);
}

} // namespace ncv::ui
