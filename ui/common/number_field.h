#pragma once

#include <QLineEdit>
#include <QSize>
#include <QString>
#include <QWidget>

#include <cmath>
#include <optional>

namespace ncv::ui {

/// An optional number, typed with either decimal mark. What is not valid stays as typed and is marked.
class NumberField : public QLineEdit {
    Q_OBJECT

public:
    struct Rule {
        double least = 0;
        double most = 1e9;
        bool whole = false;
        QString wanted; ///< "a whole number of at least 2"
        QString unit;   ///< Shown after the number, and allowed after a typed one.

        bool allows(double number) const {
            return number >= least && number <= most && (!whole || number == std::floor(number));
        }
    };

    explicit NumberField(Rule rule, QWidget* parent = nullptr);

    /// Leaves the text alone if it already means `value`, so that typing is never disturbed.
    void showValue(std::optional<double> value);
    /// Empties the field if its text is not valid.
    void dropInvalidText();
    std::optional<double> value() const { return value_; }
    /// Empty while the text is valid.
    const QString& complaint() const { return complaint_; }
    QSize sizeHint() const override;

signals:
    void entered(std::optional<double> value);
    void complaintChanged();

private:
    void read();
    void setComplaint(const QString& complaint);

    Rule rule_;
    std::optional<double> value_;
    QString complaint_;
};

} // namespace ncv::ui
