#pragma once

#include "ui/common/banner.h"
#include "ui/document/document.h"
#include "ui/render/render.h"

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
    bool canReport(std::string_view consequence);

    Paper paper_ = localPaper();
    Document& document_;
    Banner& banner_;
    QWidget* window_;
};

} // namespace ncv::ui
