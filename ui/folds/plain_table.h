#pragma once

class QTableView;

namespace ncv::ui {

/// Gives a table of inputs the fold table's padding, rules and row height. A cell that has a tooltip is invalid.
void styleAsInputTable(QTableView& table);

} // namespace ncv::ui
