#pragma once

#include "core/report/checks/checks.h"
#include "ui/common/callout.h"
#include "ui/common/labels.h"
#include "ui/common/layouts.h"
#include "ui/pages/blocks/heading_row.h"
#include "ui/theme/tokens.h"

#include <functional>
#include <set>
#include <string>
#include <vector>

class QLabel;

namespace ncv::ui {

/// Checks, one line each, which open to the reason and the remedy.
class CheckList : public QWidget {
    Q_OBJECT
public:
    /// Gives the buttons of an open check.
    using Remedies = std::function<std::vector<Action>(const Check&)>;

    explicit CheckList(Remedies remedies = {});

    /// A check stays open for as long as it is listed. The list is hidden while it is empty.
    void setChecks(std::vector<Check> checks);

    /// For the first caution, so that it is seen that the lines open.
    void openFirstCaution();

    /// Lists only the cautions, without a heading. The others are one line, which opens to them.
    void foldAllButCautions();

private:
    class Line;

    void showLines();

    Remedies remedies_;
    QLabel* tally_ = plainLabel({}, Tone::Muted, Type::Caption);
    HeadingRow* heading_ = new HeadingRow(tr("Checks"));
    Line* rest_ = nullptr; ///< Null unless folded.
    QVBoxLayout* column_ = columnOf({heading_, Gap{space::tight}, ruleLine(), Stretch()}, 0);
    std::vector<Line*> lines_;
    std::vector<Check> checks_;
    std::set<std::string> openCodes_;
};

} // namespace ncv::ui
