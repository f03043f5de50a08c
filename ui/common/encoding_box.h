#pragma once

#include <QComboBox>
#include <QWidget>

#include <optional>
#include <string>

namespace ncv::ui {

/// Chooses the encoding of a text file, or leaves it to be detected.
class EncodingBox : public QComboBox {
    Q_OBJECT

public:
    explicit EncodingBox(QWidget* parent = nullptr);

    /// `used` is the encoding in which the file was last read. Without one, as for a workbook, the box is disabled.
    void showEncoding(const std::optional<std::string>& stated, const std::string& used);

signals:
    void chosen(const std::optional<std::string>& encoding);
};

} // namespace ncv::ui
