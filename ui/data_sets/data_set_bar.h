#pragma once

#include "ui/common/fields.h"
#include "ui/document/document.h"

#include <QAction>
#include <QStringList>
#include <QWidget>

#include <optional>
#include <string>

class QComboBox;

namespace ncv::ui {

/// Chooses which data set is shown, with "All" first. It is hidden while there is only one, without a name. Its
/// actions() are the Study menu's.
class DataSetBar : public QWidget {
    Q_OBJECT

public:
    explicit DataSetBar(Document& document);

signals:
    /// Before another series is shown, so that what is being typed goes where it was meant to.
    void aboutToSwitch();

private:
    void follow();
    void add();
    void rename();
    void remove();
    /// Through the list, in a ring.
    void step(int by);
    void choose(int index);
    std::optional<std::string> askForName(const std::string& current);

    Document& document_;
    QComboBox* box_ = narrowableBox();
    QStringList listed_;
    QAction* add_ = nullptr;
    QAction* rename_ = nullptr;
    QAction* remove_ = nullptr;
};

} // namespace ncv::ui
