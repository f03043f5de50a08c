#include "ui/pages/blocks/blocks_dialog.h"

#include "ui/common/fields.h"
#include "ui/common/scrolling_page.h"
#include "ui/pages/blocks/block_list.h"
#include "ui/theme/tokens.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QObject>
#include <QPushButton>
#include <QString>
#include <QVBoxLayout>
#include <QWidget>

#include <utility>

namespace ncv::ui {

void showBlocks(Document& document, const QString& title, std::vector<Block> blocks, QWidget* parent) {
    QDialog dialog(parent);
    dialog.setWindowTitle(title);

    auto* list = new BlockList(document);
    blocks.insert(blocks.begin(), Verdict{title.toStdString()});
    list->setBlocks(std::move(blocks));
    auto* page = new ScrollingPage;
    page->setAccessibleName(title);
    page->column()->addWidget(list);
    page->column()->addStretch(1);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    buttons->setContentsMargins(space::page, space::close, space::page, space::apart);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);

    auto* column = new QVBoxLayout(&dialog);
    column->setContentsMargins({});
    column->addWidget(page, 1);
    column->addWidget(buttons);
    buttons->button(QDialogButtonBox::Close)->setFocus();
    resizeWithinScreen(dialog, {920, 800});
    dialog.exec();
}

} // namespace ncv::ui
