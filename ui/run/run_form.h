#pragma once

#include "core/base/keywords.h"
#include "core/learn/data/data_file.h"
#include "core/learn/run_options.h"
#include "core/study/study.h"

#include <QString>
#include <QWidget>

#include <array>
#include <optional>
#include <string>
#include <vector>

class QCheckBox;
class QComboBox;
class QGridLayout;
class QLabel;
class QLineEdit;
class QSpinBox;

namespace ncv::ui {

class DataPreview;
class NumberField;

/// A data table's columns, and every choice of a run on it.
class RunForm : public QWidget {
    Q_OBJECT

public:
    explicit RunForm(QWidget* parent = nullptr);

    /// Guesses the target, the groups and the models, unless the columns are those of the last file.
    void setFile(const DataFile& file);

    /// The choices with which a study's run was made, as far as the file has their columns.
    void takeChoicesOf(const Study& study);

    /// These two need a file.
    RunOptions options() const;
    /// Why no run can start with these choices, if that is so.
    std::optional<QString> obstacle() const;

    void leaveOut(const std::string& column);
    void dropIncompleteRows();

signals:
    void changed();

private:
    void addDataFields(QGridLayout& grid);
    void addModelFields(QGridLayout& grid);
    void suggestColumns();
    /// The index of the column that keeps rows together, if one is chosen.
    std::optional<int> groupColumn() const;
    void suggestProblem();
    void offerModels();
    void announce();

    std::vector<DataColumn> columns_;
    DataPreview* preview_;
    QComboBox* target_;
    QComboBox* problem_;
    QComboBox* positiveClass_;
    QComboBox* group_;
    QCheckBox* dropIncomplete_;
    std::array<QCheckBox*, Keywords<Learner>::words.size()> learners_{};
    QComboBox* metric_;
    QLineEdit* grid_;
    QLabel* gridValues_;
    QSpinBox* outerFolds_;
    QSpinBox* innerFolds_;
    QSpinBox* repeats_;
    QSpinBox* seed_;
    NumberField* innerSeed_;
};

} // namespace ncv::ui
