#pragma once

#include "core/report/sections/section.h"
#include "ui/common/labels.h"
#include "ui/common/layouts.h"
#include "ui/document/document.h"
#include "ui/pages/result_page.h"
#include "ui/pages/welcome_page.h"
#include "ui/theme/tokens.h"

#include <QLabel>
#include <QStackedWidget>
#include <QTabBar>

#include <cstddef>
#include <map>
#include <optional>
#include <vector>

namespace ncv::ui {

/// A tab for each page that has something to show, or the welcome while there are no scores. In a narrow window the
/// inputs are its first tab.
class ResultsPanel : public QWidget {
    Q_OBJECT
public:
    explicit ResultsPanel(Document& document);

    WelcomePage* welcome() const { return welcome_; }

    /// Null takes the inputs out again.
    void hostInputs(QWidget* inputs);
    void showInputs();

    /// Goes to the results if the inputs are in front, and gives their page the focus.
    void focusResults();

signals:
    void foldClicked(std::size_t row);
    void foldPointedAt(std::optional<std::size_t> row);
    void reviewRequested();

private:
    /// The inputs, the welcome, or a section's page.
    struct Tab {
        QWidget* widget = nullptr;
        const Section* section = nullptr;
        bool operator==(const Tab&) const = default;
    };

    std::vector<Tab> wantedTabs() const;
    void follow();
    void start();
    void showEstimate();
    void showTab(int index);
    void stepThroughTabs(int step);
    bool showsInputs() const;

    /// Made when first needed, so that the window opens sooner.
    ResultPage* pageOf(const Section& section);

    Document& document_;
    QTabBar* bar_ = new QTabBar;
    QHBoxLayout* headerRow_ = rowOf({stretched(bar_)}, 0, {space::related, 0, space::apart, 0});
    QWidget* header_ = widgetOf(columnOf({headerRow_, ruleLine()}, 0));
    QLabel* estimate_ = wrappingLabel(); ///< In view while a narrow window shows the inputs.
    QStackedWidget* stack_ = new QStackedWidget;
    WelcomePage* welcome_ = new WelcomePage;
    QWidget* waiting_;
    QWidget* inputs_ = nullptr;
    std::vector<Tab> tabs_;
    std::map<const Section*, ResultPage*> pages_;
    Tab lastResults_; ///< To which the focus returns from the inputs.
    bool wasComparing_ = false;
};

} // namespace ncv::ui
