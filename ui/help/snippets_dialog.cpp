#include "ui/help/snippets_dialog.h"

#include "ui/common/dialogs.h"
#include "ui/common/fields.h"
#include "ui/common/labels.h"
#include "ui/common/resources.h"
#include "ui/theme/tokens.h"

#include <QClipboard>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFileInfo>
#include <QFont>
#include <QGuiApplication>
#include <QObject>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTabWidget>
#include <QVBoxLayout>
#include <QWidget>

namespace ncv::ui {

void showSnippets(QWidget* parent, const QString& library) {
    QDialog dialog(parent);
    dialog.setWindowTitle(QObject::tr("Get scores from Python or R"));
    auto* tabs = new QTabWidget;
    tabs->setAccessibleName(QObject::tr("Library"));
    for (const char* name : {"scikit-learn.py", "mlr3.R", "tidymodels.R"}) {
        auto* code = new QPlainTextEdit(QString::fromUtf8(readResource(QString(":/snippets/") + name)));
        code->setFont(codeFont());
        code->document()->setDocumentMargin(space::related);
        code->setTabChangesFocus(true);
        code->setReadOnly(true);
        code->setLineWrapMode(QPlainTextEdit::NoWrap);
        code->setAccessibleName(name);
        tabs->addTab(code, QFileInfo(name).completeBaseName());
        if (QFileInfo(name).completeBaseName() == library) {
            tabs->setCurrentWidget(code);
        }
    }
    QDialogButtonBox* buttons = closeButtonFor(dialog);
    QObject::connect(
        buttons->addButton(QObject::tr("Co&py"), QDialogButtonBox::ActionRole), &QPushButton::clicked, tabs, [tabs] {
            QGuiApplication::clipboard()->setText(qobject_cast<QPlainTextEdit*>(tabs->currentWidget())->toPlainText());
        });
    auto* column = new QVBoxLayout(&dialog);
    column->addWidget(titleLabel(dialog.windowTitle(), Type::Figure));
    column->addWidget(wrappingLabel(QObject::tr("Put in your own data and models, run the script, and open what it "
                                                "writes. The Python script needs the ncv package."),
                                    Tone::Muted));
    column->addWidget(tabs, 1);
    column->addWidget(buttons);
    resizeWithinScreen(dialog, {880, 700});
    dialog.exec();
}

} // namespace ncv::ui
