#include "ui/data_sets/data_set_bar.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/study/data_sets.h"
#include "core/study/edits/data_set_editing.h"
#include "core/study/edits/model_editing.h"
#include "core/study/study.h"
#include "ui/common/buttons.h"
#include "ui/common/dialogs.h"
#include "ui/common/labels.h"
#include "ui/common/layouts.h"
#include "ui/common/qt_text.h"
#include "ui/theme/drawing.h"
#include "ui/theme/icons.h"
#include "ui/theme/tokens.h"

#include <QComboBox>
#include <QKeySequence>
#include <QString>
#include <QToolButton>

#include <cstddef>
#include <tuple>
#include <utility>

namespace ncv::ui {

DataSetBar::DataSetBar(Document& document) : document_(document) {
    const auto command = [this](const QString& text, const QKeySequence& keys, auto run) {
        return addAction(text, keys, this, [this, run] {
            emit aboutToSwitch();
            run();
        });
    };
    add_ = command(tr("Add data &set…"), {}, [this] { add(); });
    rename_ = command(tr("R&ename data set…"), {}, [this] { rename(); });
    remove_ = command(tr("Rem&ove data set"), {}, [this] { remove(); });
    command(tr("Ne&xt data set"), Qt::ALT | Qt::Key_PageDown, [this] { step(1); });
    command(tr("Pre&vious data set"), Qt::ALT | Qt::Key_PageUp, [this] { step(-1); });

    constexpr int mostShownItems = 24;
    box_->setMaxVisibleItems(mostShownItems);
    setLayout(rowOf({captionFor(box_, tr("Data set")), stretched(box_)}, space::close,
                    {space::apart, 0, space::apart, space::related}));
    for (const auto& [icon, name, action] : {std::tuple{Icon::Plus, tr("Add data set"), add_},
                                             {Icon::Pencil, tr("Rename data set"), rename_},
                                             {Icon::Close, tr("Remove data set"), remove_}}) {
        QToolButton* button = iconButton(icon, name);
        setEmphasis(button, Emphasis::Outlined);
        connect(button, &QToolButton::clicked, action, &QAction::trigger);
        connect(action, &QAction::enabledChanged, button, &QWidget::setEnabled);
        layout()->addWidget(button);
    }

    connect(box_, &QComboBox::activated, this, [this](int index) {
        emit aboutToSwitch();
        choose(index);
    });
    connect(&document, &Document::changed, this, &DataSetBar::follow);
    follow();
}

void DataSetBar::follow() {
    const Study& study = document_.study();
    const std::size_t count = study.dataSets.size();
    QStringList names = qs(indices(count), [&](std::size_t dataSet) { return dataSetName(study, dataSet); });
    if (count > 1) {
        names.prepend(tr("All"));
    }
    if (std::exchange(listed_, names) != names) {
        box_->clear();
        box_->addItems(names);
    }
    const bool showsAll = document_.showsAllDataSets();
    box_->setCurrentIndex(showsAll || count == 1 ? 0 : static_cast<int>(document_.model().dataSet) + 1);

    add_->setEnabled(count < limits::dataSets);
    rename_->setEnabled(!showsAll);
    remove_->setEnabled(!showsAll && count > 1);
    if (parentWidget() != nullptr) {
        setVisible(count > 1 || !study.dataSets.front().name.empty());
    }
}

void DataSetBar::choose(int index) {
    if (box_->count() > 1) {
        document_.showDataSet(index == 0 ? std::nullopt : std::optional<std::size_t>(index - 1));
    }
}

void DataSetBar::step(int by) {
    choose((box_->currentIndex() + box_->count() + by) % box_->count());
}

std::optional<std::string> DataSetBar::askForName(const std::string& current) {
    return askName(window(), tr("data set"), current,
                   [&](const std::string& name) { return isDataSetNameTaken(document_.study(), name); });
}

void DataSetBar::add() {
    const Study& before = document_.study();
    const std::size_t added = before.dataSets.size();
    if (const auto name = askForName(freeDataSetName(before, cat("Data set ", added + 1)))) {
        const std::size_t like = document_.model().dataSet;
        document_.restructure(tr("Add data set"), [&](Study& study) { addDataSet(study, *name, like); },
                              {before.models.size(), document_.current().metric});
        // Means are typed into the table of all data sets, and folds into that of one.
        document_.showDataSet(hasOnlyMeans(document_.study()) ? std::nullopt : std::optional(added));
    }
}

void DataSetBar::rename() {
    const std::size_t dataSet = document_.model().dataSet;
    if (const auto name = askForName(dataSetName(document_.study(), dataSet))) {
        document_.restructure(
            tr("Rename data set"), [&](Study& study) { renameDataSet(study, dataSet, *name); }, document_.current());
    }
}

void DataSetBar::remove() {
    const std::size_t dataSet = document_.model().dataSet;
    const auto change = [&](Study& study) {
        fixMarks(study);
        removeDataSet(study, dataSet);
    };
    document_.restructure(tr("Remove data set"), change, {0, document_.current().metric});
    document_.showDataSet(std::nullopt);
}

} // namespace ncv::ui
