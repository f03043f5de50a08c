#pragma once

#include "ui/common/layouts.h"

#include <QCheckBox>

#include <string>
#include <vector>

class QLineEdit;

namespace ncv::ui {

/// The patterns, to edit or remove, with a line for a further one.
class PatternList : public QWidget {
    Q_OBJECT

public:
    PatternList();

    void present(const std::vector<std::string>& patterns);
    bool isRemembered() const;

signals:
    void changed(const std::vector<std::string>& patterns);

private:
    void addRow();
    void takeEdits();

    std::vector<std::string> patterns_;
    std::vector<QLineEdit*> fields_;
    QVBoxLayout* rows_ = columnOf({});
    QCheckBox* remember_ = new QCheckBox(tr("Re&member for files like this"));
};

} // namespace ncv::ui
