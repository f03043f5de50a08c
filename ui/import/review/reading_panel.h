#pragma once

#include "ui/common/callout.h"
#include "ui/common/labels.h"
#include "ui/common/scrolling_page.h"
#include "ui/import/review/pattern_list.h"
#include "ui/import/review/question_panel.h"
#include "ui/import/review/review_outcome.h"
#include "ui/pages/blocks/table_view.h"

class QLabel;

namespace ncv::ui {

/// What will be read, what is in doubt about it, the patterns, and the command that reads the same.
class ReadingPanel : public ScrollingPage {
    Q_OBJECT

public:
    ReadingPanel();

    void present(const ReviewOutcome& outcome);

    QuestionPanel* question() const { return question_; }
    PatternList* patterns() const { return patterns_; }

private:
    void showDoubts(const ReviewOutcome& outcome);

    QLabel* facts_ = wrappingLabel({}, Tone::Muted);
    TableView* preview_ = new TableView(TableView::BoldCells::Plain);
    QuestionPanel* question_ = new QuestionPanel;
    Callout* doubts_ = new Callout;
    PatternList* patterns_ = new PatternList;
    QLabel* commandTitle_ = titleLabel(tr("The same on the command line"));
    QLabel* command_ = wrappingLabel({}, Tone::Muted);
};

} // namespace ncv::ui
