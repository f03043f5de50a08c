#pragma once

#include "core/base/place.h"
#include "core/import/import_study.h"
#include "core/import/read_options.h"
#include "ui/common/buttons.h"
#include "ui/common/callout.h"
#include "ui/common/job.h"
#include "ui/common/labels.h"
#include "ui/import/review/reading_choices.h"
#include "ui/import/review/reading_panel.h"
#include "ui/import/review/review_outcome.h"
#include "ui/import/review/source_table.h"
#include "ui/import/review/source_text.h"
#include "ui/import/table_import.h"
#include "ui/theme/tokens.h"

#include <QKeyEvent>
#include <QPushButton>
#include <QResizeEvent>
#include <QStackedWidget>
#include <QWidget>

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

class QLabel;
class QToolButton;

namespace ncv::ui {

/// Shows how a source is read and what is in doubt, and lets the user take that, correct it or point at the scores. It
/// fills the window. With several files, the choices hold for all.
class ReviewPage : public QWidget {
    Q_OBJECT
public:
    explicit ReviewPage(TableImport import);

signals:
    void accepted(const ncv::ui::TableImport& import, const ncv::ImportedStudy& imported);
    void cancelled();

protected:
    void resizeEvent(QResizeEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void arrange();
    void connectParts();

    /// Any answer that is picked counts as given.
    void changeOptions(const std::function<void(ReadOptions&)>& change);
    void pick(std::size_t answer);
    void correct(const Place& place, const std::string& before, const std::string& after);
    void setPatterns(const std::vector<std::string>& patterns);
    /// With whatever is still a guess.
    void importNow();
    void showView();
    void moveToNextQuestion();
    void reread();

    void present();
    void showSource();
    void showTrouble();
    void showNextStep();
    void orderTabs();

    ReviewOutcome outcome_;
    std::optional<std::string> shownSource_;
    bool hasChosenView_ = false;

    QLabel* title_ = titleLabel({}, Type::Figure);
    QLabel* facts_ = wrappingLabel({}, Tone::Muted);
    QWidget* legend_;
    QToolButton* asTable_ = switchButton(tr("Table"));
    QToolButton* asText_ = switchButton(tr("Text"));
    QStackedWidget* views_ = new QStackedWidget;
    SourceTable* table_ = new SourceTable;
    SourceText* text_ = new SourceText;
    Callout* trouble_ = new Callout;
    ReadingChoices* choices_ = new ReadingChoices;
    ReadingPanel* panel_ = new ReadingPanel;
    QLabel* leftOut_ = wrappingLabel({}, Tone::Muted);
    QPushButton* cancel_ = new QPushButton(tr("Cancel"));
    QPushButton* next_ = new QPushButton(tr("&Next question"));
    QPushButton* import_ = new QPushButton(tr("&Import"));
    Job job_{this};
};

} // namespace ncv::ui
