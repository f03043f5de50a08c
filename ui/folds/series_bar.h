#pragma once

#include "ui/common/buttons.h"
#include "ui/document/document.h"
#include "ui/theme/drawing.h"
#include "ui/theme/icons.h"

#include <QAction>
#include <QTabBar>
#include <QWidget>

#include <cstddef>
#include <vector>

class QToolButton;

namespace ncv::ui {

/// A tab for each model on the current data set. Its actions() are the Study menu's.
class SeriesBar : public QWidget {
    Q_OBJECT

public:
    explicit SeriesBar(Document& document, QWidget* parent = nullptr);

    QAction* addModelAction() const { return addModel_; }

signals:
    /// Before the current series changes, so that what is being typed goes where it was meant to.
    void aboutToSwitch();

private:
    void createActions();
    void follow();
    void followModels();

    /// Among the models of the current data set, in a ring.
    void stepThroughModels(int step);
    void addModel();
    void removeModel();
    void renameModel();
    void addMetric();

    Document& document_;
    QTabBar* models_ = new QTabBar;
    std::vector<std::size_t> modelOfTab_;
    QToolButton* plus_ = textButton(tr("Add model"), Emphasis::Quiet, Icon::Plus);
    QAction* addModel_ = nullptr;
    QAction* renameModel_ = nullptr;
    QAction* duplicateModel_ = nullptr;
    QAction* removeModel_ = nullptr;
    QAction* addMetric_ = nullptr;
    QAction* removeMetric_ = nullptr;
};

} // namespace ncv::ui
