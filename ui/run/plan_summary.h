#pragma once

#include "ui/common/scrolling_page.h"
#include "ui/document/document.h"

#include <vector>

class QAbstractButton;

namespace ncv::ui {

/// The plan of a study that was made by a run, to read. A click on a model shows its results.
class PlanSummary : public ScrollingPage {
    Q_OBJECT

public:
    explicit PlanSummary(Document& document);

private:
    void follow(const Change& change);
    QWidget* content();
    QWidget* modelButton(std::size_t model);

    Document& document_;
    QWidget* content_ = nullptr;
    std::vector<QAbstractButton*> models_;
    std::optional<RunRecord> shown_;
};

} // namespace ncv::ui
