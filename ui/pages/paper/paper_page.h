#pragma once

#include "core/study/study.h"
#include "ui/document/document.h"
#include "ui/pages/blocks/block_list.h"
#include "ui/pages/result_page.h"

#include <QString>

#include <string>
#include <utility>
#include <vector>

class QLineEdit;
class QPushButton;

namespace ncv::ui {

/// The Methods and Results text, the fields that feed it, and what is still unstated.
class PaperPage : public ResultPage {
    Q_OBJECT

public:
    explicit PaperPage(Document& document);

protected:
    void refresh() override;

private:
    std::vector<std::pair<QLineEdit*, std::string Description::*>> fields_;
    QPushButton* copy_;
    BlockList* text_;
    BlockList* unstated_;
    QString plain_;
};

} // namespace ncv::ui
