#pragma once

#include "core/base/diagnostic.h"

#include <QWidget>

#include <string>
#include <utility>
#include <vector>

class QGridLayout;
class QLabel;

namespace ncv::ui {

/// Sentences with a bullet before each.
class NoteList : public QWidget {
    Q_OBJECT

public:
    explicit NoteList(QWidget* parent = nullptr);

    void setTexts(const std::vector<std::string>& texts);
    void setNotes(const std::vector<Diagnostic>& notes);

private:
    QGridLayout* grid_;
    std::vector<std::pair<QLabel*, QLabel*>> rows_;
};

} // namespace ncv::ui
