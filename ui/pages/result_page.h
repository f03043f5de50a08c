#pragma once

#include "ui/document/document.h"

#include <QScrollArea>
#include <QShowEvent>

#include <cstddef>

class QVBoxLayout;

namespace ncv::ui {

/// One tab of results: a scrolling column that is brought up to date only while it can be seen.
class ResultPage : public QScrollArea {
    Q_OBJECT

public:
    explicit ResultPage(Document& document);

signals:
    /// The user clicked a fold in one of the page's charts.
    void foldClicked(std::size_t row);

protected:
    virtual void refresh() = 0;
    void showEvent(QShowEvent* event) override;
    Document& document() const { return document_; }
    QVBoxLayout* column() const { return column_; }

private:
    /// Refreshes now if the page is visible, and otherwise when it is next shown.
    void invalidate();

    Document& document_;
    QVBoxLayout* column_;
    bool stale_ = true;
};

} // namespace ncv::ui
