#include "ui/common/encoding_box.h"

#include "ui/common/qt_text.h"

namespace ncv::ui {

EncodingBox::EncodingBox(QWidget* parent) : QComboBox(parent) {
    setAccessibleName(tr("Encoding"));
    setSizeAdjustPolicy(AdjustToContents);
    addItem(tr("Detected"));
    // The encodings in which spreadsheets save text around the world.
    addItems({"UTF-8", "UTF-16LE", "UTF-16BE", "Windows-1250", "Windows-1251", "Windows-1252", "Windows-1253",
              "Windows-1254", "Macintosh", "GB18030", "Big5", "Shift_JIS", "EUC-KR"});
    setMaxVisibleItems(count());
    connect(this, &QComboBox::activated, this,
            [this](int index) { emit chosen(index == 0 ? std::nullopt : std::optional(currentText().toStdString())); });
}

void EncodingBox::showEncoding(const std::optional<std::string>& stated, const std::string& used) {
    setEnabled(stated || !used.empty());
    if (stated) {
        setCurrentText(qs(*stated));
        return;
    }
    setItemText(0, used.empty() ? tr("Detected") : tr("Detected: %1").arg(qs(used)));
    setCurrentIndex(0);
}

} // namespace ncv::ui
