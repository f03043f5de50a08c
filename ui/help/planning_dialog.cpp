#include "ui/help/help_dialogs.h"

#include "core/base/ranges.h"
#include "core/report/planning.h"
#include "core/report/report.h"
#include "core/stats/folds/model_analysis.h"
#include "core/study/fold_labels.h"
#include "ui/common/dialogs.h"
#include "ui/common/fields.h"
#include "ui/common/labels.h"
#include "ui/common/layouts.h"
#include "ui/common/number_field.h"
#include "ui/pages/blocks/block_list.h"
#include "ui/theme/tokens.h"

#include <QGridLayout>
#include <QObject>
#include <QSpinBox>
#include <QString>

#include <utility>
#include <vector>

namespace ncv::ui {

void showPlanning(Document& document, QWidget* parent) {
    Dialog dialog(parent, QObject::tr("Count the fits"), QDialogButtonBox::Close);
    auto* grid = new QGridLayout;
    int placed = 0;
    const auto place = [&](QWidget* field, const QString& caption) {
        grid->addWidget(captionFor(field, caption), 0, placed);
        grid->addWidget(field, 1, placed);
        grid->setColumnStretch(placed++, 1);
    };
    const auto count = [&](const QString& caption, int least, std::size_t value) {
        QSpinBox* box = countBox(least, 1'000'000, value);
        place(box, caption);
        return box;
    };
    const Shape shape = shapeOf(document.model().folds);
    QSpinBox* outer = count(QObject::tr("&Outer folds"), 2, shape.folds);
    QSpinBox* inner =
        count(QObject::tr("&Inner folds"), 2, document.study().settings.innerFolds.value_or(Budget().innerFolds));
    QSpinBox* repeats = count(QObject::tr("&Repeats"), 1, shape.repeats);
    QSpinBox* candidates =
        count(QObject::tr("C&andidates"), 1, document.model().candidates.value_or(Budget().candidates));
    auto* seconds = new NumberField({.least = 1e-9, .wanted = QObject::tr("a number above 0")});
    seconds->setPlaceholderText(QObject::tr("optional"));
    place(seconds, QObject::tr("&Seconds per fit"));

    auto* answer = new BlockList(document);
    const auto update = [=, &document] {
        const Budget plan{static_cast<std::size_t>(outer->value()), inner->value(),
                          static_cast<std::size_t>(repeats->value()), candidates->value(), seconds->value()};
        std::vector<Block> blocks{costOf(plan)};
        if (const ModelAnalysis* model = document.result();
            model != nullptr && model->summary.recommended && model->summary.corrected) {
            append(blocks, repeatOutlook(document.view(), *model, plan));
        } else {
            blocks.emplace_back(Paragraph{
                QObject::tr(
                    "Once the study has scores, this also shows how much extra repeats could narrow its interval.")
                    .toStdString()});
        }
        if (!seconds->complaint().isEmpty()) {
            blocks.emplace_back(Paragraph{seconds->complaint().toStdString()});
        }
        answer->setBlocks(std::move(blocks));
    };
    for (QSpinBox* box : {outer, inner, repeats, candidates}) {
        QObject::connect(box, &QSpinBox::valueChanged, answer, update);
    }
    QObject::connect(seconds, &NumberField::entered, answer, update);
    update();

    grid->setVerticalSpacing(space::tight);
    grid->setHorizontalSpacing(space::close);
    resizeWithinScreen(dialog, {680, 540});
    dialog.run(columnOf({grid, answer, Stretch()}, space::page));
}

} // namespace ncv::ui
