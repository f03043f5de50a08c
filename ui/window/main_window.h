#pragma once

#include "ui/common/banner.h"
#include "ui/document/document.h"

#include <QMainWindow>

namespace ncv::ui {

class Exporter;
class FoldPanel;
class Importer;
class ResultsPanel;
class RunDialog;

/// Inputs on the left, results on the right. It only connects its parts.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    explicit MainWindow(QWidget* parent = nullptr);

    Document& document() { return *document_; }
    void open(const QStringList& paths);

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void arrange();
    void addMenus();
    /// An action that first takes in what is being typed in a cell.
    QAction* command(QMenu* menu, const QString& text, const QKeySequence& keys, std::function<void()> run);
    void openExample(Study (*make)());
    void runOnData();
    void pasteTable();
    void followName();

    Document* document_;
    Banner* banner_;
    FoldPanel* folds_;
    ResultsPanel* results_;
    Importer* importer_;
    Exporter* exporter_;
    RunDialog* runDialog_ = nullptr;
};

/// Names the application for titles, settings and the desktop.
void describeApplication();

} // namespace ncv::ui
