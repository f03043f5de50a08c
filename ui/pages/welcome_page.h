#pragma once

#include "ui/common/scrolling_page.h"
#include "ui/help/examples.h"

#include <QAbstractButton>
#include <QLayout>
#include <QShowEvent>
#include <QString>
#include <QStringList>
#include <QWidget>

namespace ncv::ui {

/// What a new user sees: the ways to get scores in, recent studies and examples.
class WelcomePage : public ScrollingPage {
    Q_OBJECT
public:
    enum class Way { Type, Paste, Open, Run, Snippets, Primer };

    WelcomePage();

signals:
    void wayChosen(ncv::ui::WelcomePage::Way way);
    void fileChosen(const QString& path);
    void exampleChosen(const ncv::ui::Example& example);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QLayout* ways();
    QWidget* leadingTo(Way way, QAbstractButton* button);
    QLayout* helpLinks();
    void listRecentStudies();

    QVBoxLayout* recentLinks_ = columnOf({}, 0);
    QWidget* recent_;
    QStringList listedPaths_;
};

} // namespace ncv::ui
