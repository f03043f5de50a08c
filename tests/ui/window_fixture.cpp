#include "tests/ui/window_fixture.h"

#include "ui/common/job.h"
#include "ui/common/qt_text.h"
#include "ui/folds/fold_model.h"
#include "ui/theme/theme.h"

#include <QAbstractButton>
#include <QAction>
#include <QApplication>
#include <QChar>
#include <QClipboard>
#include <QCoreApplication>
#include <QDialog>
#include <QEvent>
#include <QFile>
#include <QFileDialog>
#include <QIODevice>
#include <QLabel>
#include <QLineEdit>
#include <QList>
#include <QMenu>
#include <QProcess>
#include <QProgressDialog>
#include <QRegularExpression>
#include <QSettings>
#include <QTabBar>
#include <QTabWidget>
#include <QTimer>

#include <algorithm>
#include <utility>

namespace ncv::test {

void Window::SetUp() {
    new QAbstractItemModelTester(table().model(), QAbstractItemModelTester::FailureReportingMode::Fatal, &window);
    window.resize(1280, 720);
    window.show();
    ASSERT_TRUE(QTest::qWaitForWindowActive(&window));
    watchForDialogs();
}

void Window::TearDown() {
    QSettings().clear();
    ui::chooseTheme(ui::ThemeChoice::System);
    EXPECT_TRUE(expectedDialogs_.empty()) << "A dialog that was expected never opened.";
}

void Window::onUnexpectedDialog(QDialog& dialog) {
    ADD_FAILURE() << "An unexpected dialog opened: " << dialog.metaObject()->className();
    dialog.reject();
}

void Window::watchForDialogs() {
    QTimer::singleShot(5, &window, [this] {
        watchForDialogs();
        auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
        // Whether progress is shown depends on the machine's speed.
        if (!dialog || dialog->property("answered").toBool() || qobject_cast<QProgressDialog*>(dialog)) {
            return;
        }
        dialog->setProperty("answered", true);
        if (expectedDialogs_.empty()) {
            onUnexpectedDialog(*dialog);
            return;
        }
        const auto act = expectedDialogs_.front();
        expectedDialogs_.erase(expectedDialogs_.begin());
        act(*dialog);
    });
}

std::vector<std::string> Window::column(Field field) {
    std::vector<std::string> texts;
    texts.reserve(table().model()->rowCount());
    for (int row = 0; row < table().model()->rowCount(); ++row) {
        texts.push_back(
            table().model()->index(row, ui::FoldModel::columnOf(field)).data(Qt::EditRole).toString().toStdString());
    }
    return texts;
}

std::string Window::label(const QString& name) {
    QApplication::processEvents();
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    for (const QLabel* found : window.findChildren<QLabel*>(name)) {
        if (found->isVisible()) {
            return found->text().toStdString();
        }
    }
    return "(not shown)";
}

void Window::press(Qt::Key key, Qt::KeyboardModifiers modifiers) {
    QTest::keyClick(QApplication::focusWidget(), key, modifiers);
    QApplication::processEvents();
}

void Window::type(const QString& text) {
    for (const QChar character : text) {
        if (character == '\n' || character == '\t') {
            press(character == '\n' ? Qt::Key_Return : Qt::Key_Tab);
        } else {
            QTest::keyClick(QApplication::focusWidget(), character.toLatin1());
        }
    }
}

void Window::typeInto(const QString& name, const QString& text) {
    field(name).setFocus();
    press(Qt::Key_A, Qt::ControlModifier);
    type(text);
    settle();
}

void Window::settle() {
    do {
        QTest::qWait(2);
    } while (std::ranges::any_of(window.findChildren<ui::Job*>(), &ui::Job::isRunning));
    if (!window.isActiveWindow() && !QApplication::activeModalWidget()) {
        window.activateWindow();
        QApplication::processEvents();
    }
}

void Window::paste(const QString& text) {
    QApplication::clipboard()->setText(text);
    press(Qt::Key_V, Qt::ControlModifier);
    settle();
}

void Window::chooseFromMenu(const QString& text) {
    // The shortest first, so that "Save" is not taken for "Save as".
    QList<QAction*> actions = window.findChildren<QAction*>();
    std::ranges::stable_sort(actions, {}, [](const QAction* action) { return action->text().size(); });
    for (QAction* action : actions) {
        if (action->text().remove('&').startsWith(text) && !action->menu()) {
            action->trigger();
            settle();
            return;
        }
    }
    ADD_FAILURE() << "No menu has " << text.toStdString();
}

void Window::showTab(const QString& text) {
    auto& tabs = field<QTabBar>("Results");
    for (int index = 0; index < tabs.count(); ++index) {
        if (tabs.tabText(index) == text && tabs.isTabVisible(index)) {
            tabs.setCurrentIndex(index);
        }
    }
    EXPECT_EQ(tabs.tabText(tabs.currentIndex()).toStdString(), text.toStdString());
    settle();
}

void Window::choose(QComboBox& box, const QString& item) {
    const int index = box.findText(item, Qt::MatchStartsWith);
    ASSERT_GE(index, 0) << item.toStdString();
    box.setCurrentIndex(index);
    emit box.activated(index);
}

void Window::onNextDialog(std::function<void(QDialog&)> act) {
    expectedDialogs_.push_back(std::move(act));
}

void Window::click(QWidget& within, const QString& button) {
    for (QAbstractButton* candidate : within.findChildren<QAbstractButton*>()) {
        const QString name = candidate->text().isEmpty() ? candidate->accessibleName() : candidate->text().remove('&');
        if (name.startsWith(button) && candidate->isVisible() && candidate->isEnabled()) {
            candidate->click();
            return;
        }
    }
    ADD_FAILURE() << "There is no button " << button.toStdString();
    if (auto* dialog = qobject_cast<QDialog*>(&within)) {
        dialog->reject();
    }
}

void Window::answerNextDialog(const QString& button) {
    onNextDialog([button](QDialog& dialog) { click(dialog, button); });
}

void Window::chooseInNextDialog(const QString& path) {
    onNextDialog([path](QDialog& dialog) {
        dynamic_cast<QFileDialog&>(dialog).setOption(QFileDialog::DontConfirmOverwrite);
        dialog.findChild<QLineEdit*>("fileNameEdit")->setText(path);
        dialog.accept();
    });
}

QString Window::write(const QString& name, const QByteArray& bytes) const {
    QFile file(folder.filePath(name));
    EXPECT_TRUE(file.open(QIODevice::WriteOnly));
    file.write(bytes);
    return file.fileName();
}

QByteArray contentsOf(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

std::string outputOf(const QString& program, const QStringList& arguments) {
    QProcess process;
    process.start(program, arguments);
    EXPECT_TRUE(process.waitForFinished(120'000)) << program.toStdString() << " did not run.";
    return process.readAllStandardOutput().toStdString();
}

std::string pdfText(const QString& path) {
    return ui::qs(outputOf("pdftotext", {"-layout", path, "-"}))
        .replace(QRegularExpression("[ \n]+"), " ")
        .toStdString();
}

} // namespace ncv::test
