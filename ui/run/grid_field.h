#pragma once

#include "core/learn/param_grid.h"
#include "ui/common/number_field.h"

#include <QString>
#include <QWidget>

#include <optional>
#include <string>

class QSpinBox;

namespace ncv::ui {

/// A grid as its first value, its last, and the number of steps.
class GridField : public QWidget {
    Q_OBJECT

public:
    /// `name` tells its fields apart for a screen reader.
    GridField(const QString& name, const Hyperparameter& parameter);

    /// The captions over such fields.
    static QWidget* captions();

    /// The fields follow the parameter's default grid until the user edits them.
    void setUsual(const GridRange& usual);
    /// Any grid, such as an earlier run's. It stays as it is until the user edits it.
    void setText(const std::string& text);
    std::string text() const;

    /// Empty while all three fields are valid.
    QString complaint() const;

signals:
    void changed();

private:
    void showRange(const GridRange& range);

    QString name_;
    Spacing spacing_;
    NumberField* from_;
    NumberField* to_;
    QSpinBox* steps_;
    std::optional<std::string> givenText_;
    bool isUsers_ = false;
};

} // namespace ncv::ui
