#pragma once

#include "core/report/report.h"
#include "ui/common/fields.h"
#include "ui/common/labels.h"
#include "ui/document/document.h"
#include "ui/pages/blocks/check_list.h"
#include "ui/pages/blocks/table_card.h"
#include "ui/pages/blocks/table_view.h"
#include "ui/pages/direction_question.h"
#include "ui/pages/result_page.h"
#include "ui/theme/tokens.h"

#include <functional>
#include <string>
#include <vector>

class QComboBox;
class QLabel;
class QMenu;

namespace ncv::ui {

/// What the comparisons within one data set and across several share: the verdict at the top, the pairs and the checks.
/// A subclass lays out all but the verdict.
class VerdictPage : public ResultPage {
    Q_OBJECT

protected:
    struct Rival {
        std::string title;
        std::string name; ///< Without its data set, so that a choice holds for all of them.
    };

    VerdictPage(Document& document, const std::function<std::vector<Block>()>& allTests);

    void showVerdict(const QString& text, const QString& detail);
    /// `otherwise` is what the pairs are shown against while the user has chosen no model.
    void showRivals(const QString& otherwise, const std::vector<Rival>& rivals);

    DirectionQuestion* question() const { return question_; }
    QComboBox* reference() const { return reference_; }
    TableCard* pairs() const { return pairs_; }
    CheckList* checks() const { return checks_; }
    QMenu* copyMenu() const { return copyMenu_; }

private:
    QLabel* verdict_ = titleLabel({}, Type::Figure);
    QLabel* detail_ = wrappingLabel({}, Tone::Muted);
    DirectionQuestion* question_ = new DirectionQuestion(document());
    QComboBox* reference_ = narrowableBox();
    TableCard* pairs_ = new TableCard(TableView::BoldCells::Shaded);
    CheckList* checks_ = new CheckList;
    QMenu* copyMenu_ = &addCopyMenu();
};

} // namespace ncv::ui
