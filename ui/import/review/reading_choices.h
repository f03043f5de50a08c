#pragma once

#include "core/import/read_options.h"
#include "core/import/review/source_review.h"
#include "ui/common/encoding_box.h"
#include "ui/import/review/review_outcome.h"

#include <QLineEdit>
#include <QString>
#include <QWidget>

#include <functional>
#include <string>

class QComboBox;

namespace ncv::ui {

/// How the source is read as a whole. Only the boxes that offer a choice are shown.
class ReadingChoices : public QWidget {
    Q_OBJECT
public:
    using Change = std::function<void(ReadOptions&)>;

    ReadingChoices();

    void present(const ReviewOutcome& outcome);

signals:
    void changed(const ncv::ui::ReadingChoices::Change& change);
    void sourceChosen(const std::string& name);

private:
    QComboBox* add(QComboBox* box, const QString& caption);
    void connectBoxes();
    void showSheets(const ReviewOutcome& outcome);
    void showFormats(const SourceReview& source);
    void showTunedMetric(const ReviewOutcome& outcome);

    QComboBox* file_ = nullptr;
    QComboBox* sheet_ = nullptr;
    QComboBox* format_ = nullptr;
    QComboBox* mark_ = nullptr;
    QComboBox* orientation_ = nullptr;
    QComboBox* unknownColumns_ = nullptr;
    QComboBox* tunedMetric_ = nullptr;
    EncodingBox* encoding_ = new EncodingBox;
    QLineEdit* lines_ = new QLineEdit;
};

} // namespace ncv::ui
