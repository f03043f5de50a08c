#pragma once

#include "ui/common/scrolling_page.h"
#include "ui/document/document.h"

#include <QShowEvent>
#include <QWidget>

#include <cstddef>
#include <optional>

namespace ncv::ui {

/// One tab of results, which is brought up to date only while it can be seen.
class ResultPage : public ScrollingPage {
    Q_OBJECT
public:
    explicit ResultPage(Document& document);

    /// The page's own commands, for the end of the row of tabs.
    QWidget* tools() const { return tools_; }

signals:
    /// In one of the page's charts.
    void foldClicked(std::size_t row);
    void foldPointedAt(std::optional<std::size_t> row);

    void reviewRequested();

protected:
    virtual void refresh() = 0;
    void showEvent(QShowEvent* event) override;

    Document& document() const { return document_; }
    void addTool(QWidget* tool);
    QMenu& addCopyMenu();

private:
    /// Refreshes now if the page is visible, and otherwise when it is next shown.
    void invalidate();

    Document& document_;
    QWidget* tools_ = new QWidget(this);
    bool stale_ = true;
};

} // namespace ncv::ui
