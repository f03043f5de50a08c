#include "ui/help/help_dialogs.h"

#include "ui/common/dialogs.h"
#include "ui/common/fields.h"
#include "ui/common/files.h"
#include "ui/common/labels.h"
#include "ui/common/layouts.h"
#include "ui/common/qt_text.h"
#include "ui/theme/tokens.h"

#include <QFileInfo>
#include <QFont>
#include <QObject>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTabWidget>

namespace ncv::ui {

void showSnippets(QWidget* parent, const QString& library) {
    Dialog dialog(parent, QObject::tr("Get scores from Python or R"), QDialogButtonBox::Close);
    auto* tabs = new QTabWidget;
    tabs->setAccessibleName(QObject::tr("Library"));
    for (const char* name : {"scikit-learn.py", "mlr3.R", "tidymodels.R"}) {
        auto* code = new QPlainTextEdit(QString::fromUtf8(bytesAt(QString(":/snippets/") + name)));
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
    QPushButton* copy = dialog.buttons()->addButton(QObject::tr("Co&py"), QDialogButtonBox::ActionRole);
    QObject::connect(copy, &QPushButton::clicked, tabs,
                     [tabs] { copyText(qobject_cast<QPlainTextEdit*>(tabs->currentWidget())->toPlainText()); });

    const QString hint = QObject::tr("Put in your own data and models, run the script, and open what it writes. The "
                                     "Python script needs the ncv package.");
    resizeWithinScreen(dialog, {880, 700});
    dialog.run(
        columnOf({titleLabel(dialog.windowTitle(), Type::Figure), wrappingLabel(hint, Tone::Muted), stretched(tabs)}));
}

} // namespace ncv::ui
