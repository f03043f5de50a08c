#include "ui/import/import_dialog.h"

#include "core/base/cancellation.h"
#include "ui/common/fields.h"
#include "ui/common/look.h"
#include "ui/common/qt_text.h"

#include <QAbstractItemView>
#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QHBoxLayout>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QTableWidget>
#include <QTableWidgetItem>
#include <QVBoxLayout>

#include <algorithm>

namespace ncv::ui {
namespace {

constexpr std::size_t previewRows = 50;
constexpr std::size_t previewColumns = 250;

/// In the order of Role.
QStringList roleNames() {
    return {"Ignore",   "Model",      "Metric", "Repeat",          "Fold",     "Size",
            "Training", "Inner best", "Outer",  "Hyperparameters", "Data set", "Train or test"};
}

} // namespace

ImportDialog::ImportDialog(SharedTables tables, ReadOptions options, QWidget* parent)
    : QDialog(parent),
      tables_(std::move(tables)),
      options_(std::move(options)),
      sheet_(new QComboBox),
      orientation_(new QComboBox),
      mark_(new QComboBox),
      asMetrics_(new QCheckBox("Unknown columns are &metrics, not models")),
      preview_(new QTableWidget),
      summary_(wrappingLabel()),
      trouble_(wrappingLabel({}, Tone::Error)) {
    setWindowTitle("Review the reading");
    for (const std::string& name : tableNames(tables_->front())) {
        sheet_->addItem(qs(name), qs(name));
    }
    if (sheet_->count() > 1) {
        sheet_->addItem("All together", qs(everySheet));
    }
    orientation_->addItems({"Down the rows", "Across the columns"});
    mark_->addItems({"Point: 0.85", "Comma: 0,85"});
    asMetrics_->setChecked(options_.unknownColumnsAreMetrics());
    preview_->setAccessibleName("Preview");
    preview_->setEditTriggers(QAbstractItemView::NoEditTriggers);
    preview_->setSelectionMode(QAbstractItemView::NoSelection);
    preview_->setTabKeyNavigation(false);
    preview_->verticalHeader()->hide();
    summary_->setObjectName("summary");
    trouble_->setObjectName("trouble");
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    import_ = buttons->addButton("&Import", QDialogButtonBox::AcceptRole);
    import_->setDefault(true);

    auto* choices = new QHBoxLayout;
    for (const auto& [field, caption] :
         {std::pair{sheet_, "&Sheet"}, {orientation_, "&Folds run"}, {mark_, "&Decimal mark"}}) {
        choices->addWidget(captionFor(field, caption));
        choices->addWidget(field);
        choices->addSpacing(12);
    }
    choices->addWidget(asMetrics_);
    choices->addStretch();
    sheet_->setEnabled(sheet_->count() > 1);
    auto* column = new QVBoxLayout(this);
    column->addLayout(choices);
    column->addWidget(preview_, 1);
    column->addWidget(trouble_);
    column->addWidget(summary_);
    column->addWidget(buttons);
    resize(960, 500);

    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(&job_, &Job::failed, trouble_, &QLabel::setText);
    connectChoices();
    reread();
}

void ImportDialog::connectChoices() {
    connect(sheet_, &QComboBox::activated, this, [this] {
        options_ = {.sheet = sheet_->currentData().toString().toStdString(), .metric = options_.metric};
        reread();
    });
    connect(orientation_, &QComboBox::activated, this, [this](int index) {
        options_.orientation = static_cast<Orientation>(index);
        options_.columns.clear();
        reread();
    });
    connect(mark_, &QComboBox::activated, this, [this](int index) {
        options_.mark = static_cast<DecimalMark>(index);
        reread();
    });
    connect(asMetrics_, &QCheckBox::clicked, this, [this](bool checked) {
        options_.unknownColumns = checked ? UnknownColumns::Metrics : UnknownColumns::Models;
        reread();
    });
}

void ImportDialog::chooseRole(int column, Role role) {
    const std::string number = cat("#", column + 1);
    std::erase_if(options_.columns, [&](const ColumnChoice& choice) { return choice.column == number; });
    options_.columns.push_back({role, number});
    reread();
}

void ImportDialog::reread() {
    import_->setEnabled(false);
    job_.start(
        [tables = tables_, options = options_](const std::stop_token& stop) {
            const CancellationScope scope(stop);
            return std::pair(interpret(tables->front(), options), readStudy(*tables, options));
        },
        [this](std::pair<Result<Interpretation>, Result<Reading>> outcome) {
            if (outcome.first) {
                showTable(*outcome.first);
            }
            showOutcome(std::move(outcome.second));
        });
}

void ImportDialog::showTable(const Interpretation& table) {
    const Frame& frame = table.frame;
    const auto rows = static_cast<int>(std::min(frame.rows.size(), previewRows));
    const auto columns = static_cast<int>(std::min(frame.names.size(), previewColumns));
    const std::optional<std::size_t> outer = table.mapping.columnWith(Role::Outer);
    sheet_->setCurrentIndex(options_.sheet == everySheet ? sheet_->count() - 1 : static_cast<int>(table.table));
    orientation_->setCurrentIndex(static_cast<int>(table.orientation));
    mark_->setCurrentIndex(
        static_cast<int>(outer ? table.mapping.columns[*outer].mark : options_.mark.value_or(DecimalMark::Point)));
    asMetrics_->setVisible(!table.mapping.scoresAreNamed);
    preview_->setRowCount(rows + 1);
    preview_->setColumnCount(columns);
    for (int column = 0; column < columns; ++column) {
        const Role role = table.mapping.columns[column].role;
        auto* chooser = qobject_cast<QComboBox*>(preview_->cellWidget(0, column));
        if (!chooser) {
            chooser = new QComboBox;
            chooser->addItems(roleNames());
            chooser->setMaxVisibleItems(chooser->count());
            connect(chooser, &QComboBox::activated, this,
                    [this, column](int index) { chooseRole(column, static_cast<Role>(index)); });
            preview_->setCellWidget(0, column, chooser);
        }
        chooser->setCurrentIndex(static_cast<int>(role));
        chooser->setAccessibleName("Role of " + qs(frame.label(column)));
        preview_->setHorizontalHeaderItem(column, new QTableWidgetItem(qs(shortened(frame.label(column), 60))));
        for (int row = 0; row < rows; ++row) {
            auto* item = new QTableWidgetItem(qs(shortened(frame.text(row, column), 40)));
            item->setFlags(role == Role::Ignore ? Qt::NoItemFlags : Qt::ItemIsEnabled);
            preview_->setItem(row + 1, column, item);
        }
    }
    preview_->resizeColumnsToContents();
}

void ImportDialog::showOutcome(Result<Reading> reading) {
    std::vector<std::string> troubles;
    if (reading) {
        std::ranges::transform(reading->doubts, std::back_inserter(troubles), &Doubt::question);
    } else {
        troubles.push_back(reading.error().message);
    }
    trouble_->setText(qs(join(troubles, "\n")));
    trouble_->setVisible(!troubles.empty());
    summary_->setText(reading ? qs(reading->summary) : QString());
    import_->setEnabled(static_cast<bool>(reading));
    import_->setDefault(true);
    reading_ = reading ? std::optional(std::move(*reading)) : std::nullopt;
}

} // namespace ncv::ui
