#pragma once

#include "ui/common/scrolling_page.h"
#include "ui/document/document.h"

namespace ncv::ui {

/// Stands in for the results while the shown series has no scores, though others have.
class WaitingPage : public ScrollingPage {
    Q_OBJECT
public:
    explicit WaitingPage(Document& document);
};

} // namespace ncv::ui
