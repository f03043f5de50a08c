#pragma once

#include "core/base/diagnostic.h"
#include "core/base/place.h"
#include "core/base/result.h"
#include "core/import/import_study.h"
#include "core/import/read_options.h"
#include "ui/common/action_row.h"
#include "ui/common/encoding_box.h"
#include "ui/common/job.h"
#include "ui/import/table_import.h"
#include "ui/import/table_preview.h"

#include <QDialog>
#include <QWidget>

#include <functional>
#include <optional>
#include <utility>
#include <vector>

class QCheckBox;
class QComboBox;
class QLabel;
class QPushButton;

namespace ncv::ui {

/// Shows how a table is read, and lets the user set each column's role, the sheet, the orientation, the decimal mark
/// and the encoding. With several files it shows the first; the choices hold for all.
class ImportDialog : public QDialog {
    Q_OBJECT

public:
    /// The import must have found its tables.
    ImportDialog(TableImport import, QWidget* parent);

    const TableImport& import() const { return import_; }
    /// Present once the dialog was accepted.
    std::optional<ImportedStudy> takeStudy() { return std::move(imported_); }

private:
    struct Outcome {
        TableImport import;
        Result<ImportedStudy> imported;
        std::optional<TableReview> review;
    };

    void listChoices();
    void arrange();
    void connectChoices();

    void changeOptions(const std::function<void(ReadOptions&)>& change);
    void reread();
    void showOutcome(Outcome outcome);
    void showTable(const TableReview& review, const Place& marked);
    void showProblems(const std::vector<Diagnostic>& problems);

    TableImport import_;
    std::optional<ImportedStudy> imported_;

    QComboBox* sheet_;
    QComboBox* orientation_;
    QComboBox* mark_;
    EncodingBox* encoding_;
    QCheckBox* asMetrics_;
    TablePreview* preview_;
    QLabel* summary_;
    QLabel* problems_;
    ActionRow* answers_;
    QPushButton* accept_ = nullptr;
    Job job_{this};
};

} // namespace ncv::ui
