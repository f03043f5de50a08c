#pragma once

#include "ui/document/document.h"
#include "ui/pages/results_panel.h"
#include "ui/window/inputs_panel.h"

#include <QResizeEvent>
#include <QSize>
#include <QSplitter>

namespace ncv::ui {

/// The inputs beside the results or, in a narrow window, as their first tab.
class Workspace : public QSplitter {
    Q_OBJECT
public:
    explicit Workspace(Document& document);

    InputsPanel* inputs() const { return inputs_; }
    ResultsPanel* results() const { return results_; }

    /// In a narrow window, it goes between the inputs' tab and the results.
    void toggleInputs();

    /// Brings the fold table into view, with the cursor in it.
    void focusTable();
    void switchFocus();

    QSize minimumSizeHint() const override;

signals:
    void narrowChanged(bool isNarrow);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void setNarrow(bool isNarrow);

    InputsPanel* inputs_;
    ResultsPanel* results_;
    bool isNarrow_ = false;
    bool hidesInputs_ = false;
};

} // namespace ncv::ui
