#pragma once

#include "core/read/reading.h"
#include "ui/common/banner.h"
#include "ui/document/document.h"

namespace ncv::ui {

/// Brings tables from files and from the clipboard into the document.
class Importer : public QObject {
    Q_OBJECT

public:
    Importer(Document& document, Banner& banner, QWidget* window);

    void importFiles(const QStringList& paths);
    void importText(const QString& text);

private:
    void import(std::vector<Source> sources, const QString& name);

    Document& document_;
    Banner& banner_;
};

} // namespace ncv::ui
