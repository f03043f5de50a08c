#pragma once

#include "ui/document/document.h"

#include <QScrollArea>

class QVBoxLayout;

namespace ncv::ui {

/// One tab of results: a scrolling column that is brought up to date only while it can be seen.
class ResultPage : public QScrollArea {
    Q_OBJECT

public:
    explicit ResultPage(Document& document);

protected:
    virtual void refresh() = 0;
    void showEvent(QShowEvent* event) override;
    Document& document() const { return document_; }
    QVBoxLayout* column() const { return column_; }
    /// Refreshes now if the page is visible, and otherwise when it is next shown.
    void invalidate();

private:
    Document& document_;
    QVBoxLayout* column_;
    bool stale_ = true;
};

} // namespace ncv::ui
