#pragma once

#include "core/report/report.h"
#include "core/report/writers/csv_writer.h"
#include "ui/common/callout.h"
#include "ui/document/document.h"
#include "ui/render/render.h"

#include <QObject>
#include <QString>
#include <QWidget>

#include <optional>

namespace ncv::ui {

/// Asks where to export the report, writes it, and says how that went.
class Exporter : public QObject {
    Q_OBJECT

public:
    Exporter(Document& document, Banner& banner, QWidget* window);

    void exportAs(Format format);
    void preview();
    /// Absent, with a message in the banner, if the study cannot be reported.
    std::optional<Table> table(TableKind kind);

private:
    bool canReport(const QString& consequence);
    /// Absent if the user cancels.
    std::optional<ExportRequest> askWhichTable();

    Document& document_;
    Banner& banner_;
    QWidget* window_;
};

} // namespace ncv::ui
