#pragma once

#include "core/base/diagnostic.h"
#include "core/base/place.h"
#include "core/import/corrections.h"
#include "core/import/read_options.h"
#include "core/import/review/source_review.h"

#include <QResizeEvent>
#include <QTableWidget>

#include <optional>
#include <string>
#include <vector>

class QComboBox;

namespace ncv::ui {

/// A source's table as it stands: columns that are read are tinted by their role, and the rest is grey with the reason.
/// Above each column its role can be chosen, and a bad cell can be corrected.
class SourceTable : public QTableWidget {
    Q_OBJECT
public:
    SourceTable();

    /// `asked` is what the open question is about, if there is one.
    void present(const SourceReview& review, const std::vector<Correction>& corrections, const Diagnostic* asked);

    /// The first bad cell, with its source. Absent if the table shows none.
    const std::optional<ReviewCell>& badCell() const { return badCell_; }

signals:
    void roleChosen(int column, ncv::Role role);
    void cellCorrected(const ncv::Place& place, const std::string& before, const std::string& after);

protected:
    void updateGeometries() override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void showRoles();
    /// Why a row is left out stands in its last cell if that is free, and else in a further column.
    int columnOfReasons() const;

    void showRow(int row, const std::vector<Correction>& corrections, const Diagnostic* asked);
    void fitColumns();
    void placeRoles();

    SourceReview review_;
    std::optional<ReviewCell> badCell_;
    std::vector<QComboBox*> roles_;
};

} // namespace ncv::ui
