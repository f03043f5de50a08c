#pragma once

#include "ui/document/document.h"

#include <QAction>
#include <QString>
#include <QWidget>

#include <functional>
#include <optional>
#include <string>

class QTabBar;
class QToolButton;

namespace ncv::ui {

/// A tab for each model. Its actions() are the Study menu's.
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

    struct NamePrompts {
        QString title;
        QString first;
        QString ifTaken;
    };
    /// Asks until the name is free. Absent if the user cancels.
    std::optional<std::string> askName(const NamePrompts& prompts, const std::string& current,
                                       const std::function<bool(const std::string&)>& isTaken);
    void renameModel();
    void addMetric();

    Document& document_;
    QTabBar* models_;
    QToolButton* plus_;
    QAction* addModel_ = nullptr;
    QAction* duplicateModel_ = nullptr;
    QAction* removeModel_ = nullptr;
    QAction* addMetric_ = nullptr;
    QAction* removeMetric_ = nullptr;
};

} // namespace ncv::ui
