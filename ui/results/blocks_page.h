#pragma once

#include "ui/results/block_list.h"
#include "ui/results/result_page.h"

namespace ncv::ui {

/// A tab that only shows blocks about the current model.
class BlocksPage : public ResultPage {
    Q_OBJECT

public:
    using Make = std::function<std::vector<Block>(const MetricView&, const ModelAnalysis&)>;

    BlocksPage(Document& document, const QString& name, Make make);

protected:
    void refresh() override;

private:
    Make make_;
    BlockList* blocks_;
};

} // namespace ncv::ui
