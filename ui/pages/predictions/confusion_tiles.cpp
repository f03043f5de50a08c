#include "ui/pages/predictions/confusion_tiles.h"

#include "core/base/unicode.h"
#include "core/report/predictions/prediction_view.h"
#include "ui/common/labels.h"
#include "ui/common/layouts.h"
#include "ui/common/qt_text.h"
#include "ui/theme/drawing.h"
#include "ui/theme/tokens.h"

#include <QGridLayout>
#include <QPaintEvent>
#include <Qt>

#include <iterator>

namespace ncv::ui {
namespace {

QWidget* countTile(QLabel* count, const QString& name, bool isRight) {
    count->setObjectName(name);
    QLabel* caption = plainLabel(name, Tone::Muted, Type::Caption);
    return new Canvas(roundedGround(isRight ? &Colours::selected : &Colours::panel),
                      columnOf({aligned(count, Qt::AlignHCenter), aligned(caption, Qt::AlignHCenter)}, 2,
                               inset(space::close, space::apart)));
}

} // namespace

ConfusionTiles::ConfusionTiles() {
    setAccessibleName(tr("Confusion matrix"));
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setSpacing(space::close);
    grid->addWidget(heading_, 0, 0, 1, 3);

    const std::array called{tr("Predicted positive"), tr("Predicted negative")};
    const std::array names{tr("True positives"), tr("False negatives"), tr("False positives"), tr("True negatives")};
    for (int side = 0; side < 2; ++side) {
        grid->addWidget(plainLabel(called.at(side), Tone::Muted, Type::Caption), 1, side + 1, Qt::AlignHCenter);
        grid->addWidget(actual_.at(side) = plainLabel({}, Tone::Muted, Type::Caption), side + 2, 0);
        grid->setColumnStretch(side + 1, 1);
    }
    for (int cell = 0; cell < std::ssize(counts_); ++cell) {
        counts_.at(cell) = plainLabel({}, Tone::Normal, Type::Figure);
        grid->addWidget(countTile(counts_.at(cell), names.at(cell), cell / 2 == cell % 2), cell / 2 + 2, cell % 2 + 1);
    }
    grid->setRowStretch(grid->rowCount(), 1);
}

void ConfusionTiles::present(const Confusion& confusion, const std::vector<std::string>& classes, const QString& gist) {
    constexpr std::size_t longestName = 16;
    heading_->setTexts(tr("Confusion matrix"), gist);
    const std::array texts{tr("Actual positive\n“%1”, %2 rows"), tr("Actual negative\n“%1”, %2 rows")};
    for (std::size_t side = 0; side < 2; ++side) {
        const std::size_t truth = 1 - side;
        actual_.at(side)->setText(
            texts.at(side).arg(qs(shortened(classes[truth], longestName)), qs(rowCountText(confusion.actual(truth)))));
        counts_.at(2 * side)->setText(qs(rowCountText(confusion.at(truth, 1))));
        counts_.at(2 * side + 1)->setText(qs(rowCountText(confusion.at(truth, 0))));
    }
}

} // namespace ncv::ui
