#pragma once

#include "core/report/sections/section.h"
#include "ui/document/document.h"

#include <QStackedWidget>
#include <QWidget>

#include <cstddef>
#include <vector>

class QLabel;
class QTabWidget;

namespace ncv::ui {

/// The tabs of results, or an invitation while there is nothing to show.
class ResultsPanel : public QStackedWidget {
    Q_OBJECT

public:
    explicit ResultsPanel(Document& document, QWidget* parent = nullptr);

signals:
    void foldClicked(std::size_t row);
    void pasteRequested();
    void exampleRequested();
    void runRequested();

private:
    void createTabs();
    void follow();
    void showWantedTabs();

    Document& document_;
    QLabel* invitation_;
    QTabWidget* tabs_ = nullptr;           ///< Made when first needed, so that the empty window opens sooner.
    std::vector<const Section*> sections_; ///< One for each tab.
};

} // namespace ncv::ui
