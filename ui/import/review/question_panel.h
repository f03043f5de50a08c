#pragma once

#include "ui/common/labels.h"
#include "ui/common/layouts.h"
#include "ui/import/review/review_outcome.h"

#include <cstddef>

class QLabel;

namespace ncv::ui {

/// The reader's question, and each answer with the figures that it would give. None is picked beforehand.
class QuestionPanel : public QWidget {
    Q_OBJECT
public:
    QuestionPanel();

    void present(const OpenQuestion& question, const Diagnostic& asShown);

signals:
    void picked(std::size_t answer);

private:
    QLabel* title_ = titleLabel();
    QLabel* detail_ = wrappingLabel({}, Tone::Muted);
    QVBoxLayout* cards_ = columnOf({});
    QLabel* legend_ = captionLabel(tr("Each preview shows the estimate and its CI, on one axis."));
};

} // namespace ncv::ui
