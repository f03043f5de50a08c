#pragma once

#include "core/base/place.h"
#include "core/study/study.h"
#include "ui/common/callout.h"
#include "ui/folds/fold_view.h"
#include "ui/window/main_window.h"

#include <QAbstractItemModelTester>
#include <QByteArray>
#include <QComboBox>
#include <QString>
#include <QStringList>
#include <QTemporaryDir>
#include <QTest>
#include <QWidget>
#include <Qt>
#include <gmock/gmock.h>

#include <functional>
#include <stdexcept>
#include <string>
#include <vector>

class QDialog;

namespace ncv::test {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

/// A shown window, driven by Qt Test's key presses and clicks and by the clipboard.
class Window : public testing::Test {
protected:
    void SetUp() override;
    void TearDown() override;

    const Study& study() { return window.document().study(); }
    ui::FoldView& table() { return *window.findChild<ui::FoldView*>(); }
    std::vector<std::string> column(Field field);
    /// The text of the label with this object name; figures are named by their labels.
    std::string label(const QString& name);
    std::string banner() { return window.findChild<ui::Banner*>()->text().toStdString(); }

    /// The widget with this accessible name; of several, one that is shown.
    template <typename Widget = QWidget>
    Widget& field(const QString& name, QWidget* within = nullptr) {
        Widget* found = nullptr;
        for (Widget* widget : (within ? within : &window)->findChildren<Widget*>()) {
            if (widget->accessibleName() == name && (found == nullptr || widget->isVisible())) {
                found = widget;
            }
        }
        if (found != nullptr) {
            return *found;
        }
        throw std::runtime_error("No widget is named " + name.toStdString());
    }

    /// Types into whatever has the focus. \n is Enter and \t is Tab.
    static void type(const QString& text);
    static void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {});
    void typeInto(const QString& name, const QString& text);
    void paste(const QString& text);
    void chooseFromMenu(const QString& text);
    void showTab(const QString& text);
    /// As the user does who picks that item of the list.
    static void choose(QComboBox& box, const QString& item);

    /// Lets queued work, such as an import, finish.
    void settle();

    /// Runs `act` on the next modal dialog. The test fails if none opens.
    void onNextDialog(std::function<void(QDialog&)> act);
    /// Fails the test.
    virtual void onUnexpectedDialog(QDialog& dialog);
    void answerNextDialog(const QString& button);
    void chooseInNextDialog(const QString& path);
    static void click(QWidget& within, const QString& button);

    QString write(const QString& name, const QByteArray& bytes) const;

    QTemporaryDir folder;
    ui::MainWindow window;

private:
    void watchForDialogs();

    std::vector<std::function<void(QDialog&)>> expectedDialogs_;
};

QByteArray contentsOf(const QString& path);
/// As pdftotext reads it, with runs of white space made single spaces; pages end in \f.
std::string pdfText(const QString& path);
std::string outputOf(const QString& program, const QStringList& arguments);

} // namespace ncv::test
