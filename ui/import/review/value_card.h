#pragma once

#include "core/import/pointing/pattern.h"
#include "ui/common/labels.h"
#include "ui/common/layouts.h"

#include <QComboBox>

#include <cstddef>

class QLabel;

namespace ncv::ui {

/// Lies under a number or a name of the source, and lets the user say what it is.
class ValueCard : public Canvas {
    Q_OBJECT

public:
    explicit ValueCard(QWidget* parent);

    void present(const PatternSlot& slot, bool isNumber);
    void showCount(std::size_t alike);
    /// Moves under that part of its parent, or above it if there is no room.
    void placeAt(const QRect& target);
    const PatternSlot& slot() const { return slot_; }

signals:
    void changed();
    void closed();

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void takeChoice();

    PatternSlot slot_;
    QLabel* lead_ = plainLabel();
    QComboBox* role_ = new QComboBox;
    QLabel* of_ = plainLabel(tr("of"));
    QComboBox* metric_ = new QComboBox;
    QLabel* count_ = plainLabel({}, Tone::Muted);
};

} // namespace ncv::ui
