#pragma once

#include "core/report/report.h"
#include "ui/document/document.h"

#include <QWidget>

#include <vector>

class QString;
class QWidget;

namespace ncv::ui {

/// A report's blocks on screen, so that the window shows what the exports will. Estimates and figure lists are the
/// summary page's own.
class BlockList : public QWidget {
    Q_OBJECT

public:
    explicit BlockList(Document& document);

    /// Keeps the widgets of blocks whose kind is unchanged, so that an edit neither flickers nor scrolls.
    void setBlocks(std::vector<Block> blocks);

private:
    class Slot;

    Document& document_;
    std::vector<Slot*> slots_;
};

/// Shows details that would crowd a page.
void showBlocks(Document& document, const QString& title, std::vector<Block> blocks, QWidget* parent);

} // namespace ncv::ui
