#pragma once

#include "ui/common/scrolling_page.h"
#include "ui/import/review/review_outcome.h"

#include <cstddef>

class QLabel;
class QVBoxLayout;

namespace ncv::ui {

/// The reader's question, and each answer with the figures that it would give. None is picked beforehand.
class QuestionPanel : public ScrollingPage {
    Q_OBJECT
public:
    QuestionPanel();

    void present(const OpenQuestion& question);

signals:
    void picked(std::size_t answer);

private:
    QLabel* title_;
    QLabel* detail_;
    QVBoxLayout* cards_;
    QLabel* legend_;
};

} // namespace ncv::ui
