#include "ui/pages/blocks/check_list.h"

#include "ui/common/buttons.h"
#include "ui/common/qt_text.h"
#include "ui/theme/icons.h"

#include <QAbstractButton>
#include <QLabel>
#include <Qt>

#include <algorithm>
#include <array>
#include <utility>

namespace ncv::ui {

class CheckList::Line : public QWidget {
public:
    explicit Line(CheckList& list)
        : list_(list),
          button_(new CardButton(CardButton::Shape::Row, {})),
          state_(new IconLabel(Icon::Passed)),
          title_(wrappingLabel()),
          chevron_(new IconLabel(Icon::Right, &Colours::quiet, space::related)),
          details_(new QWidget),
          detail_(wrappingLabel({}, Tone::Muted)),
          actions_(new ActionRow) {
        button_->setCheckable(true);
        button_->setLayout(
            rowOf({state_, stretched(title_), chevron_}, space::close, {0, space::close, space::tight, space::close}));
        details_->setLayout(columnOf({detail_, aligned(actions_, Qt::AlignLeft)}, space::close,
                                     {scaled(extent::icon) + space::close, 0, space::apart, space::related}));
        actions_->stack();
        detail_->setObjectName("check");

        setLayout(columnOf({button_, details_, ruleLine()}, 0));

        connect(button_, &QAbstractButton::clicked, this, [this](bool isOpen) {
            if (isOpen) {
                list_.openCodes_.insert(check_.code);
            } else {
                list_.openCodes_.erase(check_.code);
            }
            list_.showLines();
        });
    }

    void present(const Check& check) {
        const bool isOpen = list_.openCodes_.contains(check.code);
        const bool hasOtherRemedies =
            check.code != check_.code || check.choices != check_.choices || isOpen != details_->isVisibleTo(this);
        check_ = check;

        constexpr std::array icons{Icon::Caution, Icon::Information, Icon::Passed};
        constexpr std::array inks{&Colours::caution, &Colours::accent, &Colours::passed};
        const std::array states{tr("Caution: %1"), tr("Note: %1"), tr("Passed: %1")};
        const auto state = static_cast<std::size_t>(check.state);
        state_->setIcon(icons.at(state), inks.at(state));
        title_->setText(qs(check.title));
        button_->setAccessibleName(states.at(state).arg(qs(check.title)));
        button_->setAccessibleDescription(qs(check.detail));

        button_->setChecked(isOpen);
        chevron_->setIcon(isOpen ? Icon::Down : Icon::Right, &Colours::quiet);
        details_->setVisible(isOpen && !check.detail.empty());
        if (isOpen) {
            detail_->setText(qs(check.detail));
        }
        if (isOpen && hasOtherRemedies && list_.remedies_) {
            actions_->setActions(list_.remedies_(check));
        }
    }

private:
    CheckList& list_;
    Check check_;
    CardButton* button_;
    IconLabel* state_;
    QLabel* title_;
    IconLabel* chevron_;
    QWidget* details_;
    QLabel* detail_;
    ActionRow* actions_;
};

CheckList::CheckList(Remedies remedies) : remedies_(std::move(remedies)) {
    setAccessibleName(tr("Checks"));
    heading_->addAtEnd(tally_);
    setLayout(column_);
    hide();
}

void CheckList::setChecks(std::vector<Check> checks) {
    setVisible(!checks.empty());
    mergeAlike(checks);
    // A caution that was opened, and has been put right, need not be explained any more.
    for (const Check& check : checks) {
        const auto before = std::ranges::find(checks_, check.code, &Check::code);
        if (before != checks_.end() && before->state != check.state && check.state == CheckState::Passed) {
            openCodes_.erase(check.code);
        }
    }
    checks_ = std::move(checks);
    tally_->setText(qs(tallyOf(checks_)));
    while (lines_.size() < checks_.size()) {
        column_->insertWidget(column_->count() - 1, lines_.emplace_back(new Line(*this)));
    }
    showLines();
}

void CheckList::showLines() {
    const auto count = [&](CheckState state) {
        return static_cast<std::size_t>(std::ranges::count(checks_, state, &Check::state));
    };
    const std::size_t cautions = count(CheckState::Caution);
    const std::string codeOfRest = "rest";
    if (rest_ != nullptr) {
        const std::size_t passed = count(CheckState::Passed);
        QStringList parts;
        if (passed > 0) {
            parts << countText(passed, tr("%1 check passed"), tr("%1 checks passed"));
        }
        if (count(CheckState::Information) > 0) {
            parts << countText(count(CheckState::Information), tr("%1 note"), tr("%1 notes"));
        }
        rest_->present({.state = passed > 0 ? CheckState::Passed : CheckState::Information,
                        .code = codeOfRest,
                        .title = parts.join(", ").toStdString()});
        rest_->setVisible(cautions < checks_.size());
        // The line for the other checks stands after the cautions, which come first.
        column_->removeWidget(rest_);
        column_->insertWidget(cautions < lines_.size() ? column_->indexOf(lines_[cautions]) : column_->count() - 1,
                              rest_);
    }
    const std::size_t shown = rest_ == nullptr || openCodes_.contains(codeOfRest) ? checks_.size() : cautions;
    for (std::size_t index = 0; index < lines_.size(); ++index) {
        if (index < checks_.size()) {
            lines_[index]->present(checks_[index]);
        }
        lines_[index]->setVisible(index < shown);
    }
}

void CheckList::foldAllButCautions() {
    heading_->hide();
    column_->insertWidget(column_->count() - 1, rest_ = new Line(*this));
}

void CheckList::openFirstCaution() {
    if (!checks_.empty() && checks_.front().state == CheckState::Caution) {
        openCodes_ = {checks_.front().code};
        setChecks(checks_);
    }
}

} // namespace ncv::ui
