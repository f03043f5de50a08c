#pragma once

#include "ui/results/block_list.h"
#include "ui/results/result_page.h"

class QComboBox;

namespace ncv::ui {

/// All models on the current metric.
class ComparePage : public ResultPage {
    Q_OBJECT

public:
    explicit ComparePage(Document& document);

protected:
    void refresh() override;

private:
    QWidget* choices_;
    QComboBox* errorBar_;
    QComboBox* reference_;
    BlockList* verdict_;
    BlockList* blocks_;
};

} // namespace ncv::ui
