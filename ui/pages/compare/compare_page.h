#pragma once

#include "core/report/sections/section.h"
#include "core/report/view.h"
#include "ui/document/document.h"
#include "ui/pages/blocks/block_list.h"
#include "ui/pages/direction_question.h"
#include "ui/pages/result_page.h"

#include <QWidget>

class QComboBox;

namespace ncv::ui {

/// All models on the current metric.
class ComparePage : public ResultPage {
    Q_OBJECT

public:
    ComparePage(Document& document, BlocksOfModel makeBlocks);

protected:
    void refresh() override;

private:
    void chooseErrorBar(int index);
    void chooseReference();
    void showChoices(const MetricView& view);

    BlocksOfModel makeBlocks_;
    DirectionQuestion* question_;
    QWidget* choices_;
    QComboBox* ranking_;
    QComboBox* errorBar_;
    QComboBox* reference_;
    BlockList* verdict_;
    BlockList* blocks_;
};

} // namespace ncv::ui
