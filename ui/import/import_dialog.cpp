#include "ui/import/import_dialog.h"

#include "core/base/cancellation.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/import/choose/choose_table.h"
#include "core/import/proposals.h"
#include "ui/common/fields.h"
#include "ui/common/look.h"
#include "ui/common/qt_text.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QHBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QString>
#include <QStringList>
#include <QVBoxLayout>
#include <Qt>

#include <stop_token>
#include <string>

namespace ncv::ui {

ImportDialog::ImportDialog(TableImport import, QWidget* parent)
    : QDialog(parent),
      import_(std::move(import)),
      sheet_(new QComboBox),
      orientation_(new QComboBox),
      mark_(new QComboBox),
      encoding_(new EncodingBox),
      asMetrics_(new QCheckBox(tr("Unknown columns are &metrics, not models"))),
      preview_(new TablePreview),
      summary_(wrappingLabel()),
      problems_(wrappingLabel({}, Tone::Error)),
      answers_(new ActionRow) {
    setWindowTitle(tr("Review the reading"));
    listChoices();
    arrange();
    connectChoices();
    reread();
}

void ImportDialog::listChoices() {
    orientation_->addItems({tr("Down the rows"), tr("Across the columns")});
    mark_->addItems({tr("Point: 0.85"), tr("Comma: 0,85")});
}

void ImportDialog::arrange() {
    summary_->setObjectName("summary");
    problems_->setObjectName("trouble");

    auto* choices = new QHBoxLayout;
    const auto addChoice = [&](QComboBox* field, const QString& caption) {
        choices->addWidget(captionFor(field, caption));
        choices->addWidget(field);
        choices->addSpacing(12);
    };
    addChoice(sheet_, tr("&Sheet"));
    addChoice(orientation_, tr("&Folds run"));
    addChoice(mark_, tr("&Decimal mark"));
    addChoice(encoding_, tr("&Encoding"));
    choices->addStretch();

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    accept_ = buttons->addButton(tr("&Import"), QDialogButtonBox::AcceptRole);
    accept_->setDefault(true);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    auto* column = new QVBoxLayout(this);
    column->addLayout(choices);
    column->addWidget(asMetrics_);
    column->addWidget(preview_, 1);
    column->addWidget(problems_);
    column->addWidget(answers_, 0, Qt::AlignLeft);
    column->addWidget(summary_);
    column->addWidget(buttons);
    resize(960, 540);
}

void ImportDialog::connectChoices() {
    connect(&job_, &Job::failed, this, [this](const Diagnostic& refusal) { showProblems({refusal}); });
    connect(sheet_, &QComboBox::activated, this, [this] {
        // What was settled for one table says nothing about another.
        changeOptions([&](ReadOptions& options) {
            options = {.sheet = sheet_->currentData().toString().toStdString(),
                       .encoding = options.encoding,
                       .metric = options.metric,
                       .format = options.format};
        });
    });
    connect(orientation_, &QComboBox::activated, this, [this](int index) {
        changeOptions([&](ReadOptions& options) {
            options.orientation = static_cast<Orientation>(index);
            options.columns.clear();
        });
    });
    connect(mark_, &QComboBox::activated, this, [this](int index) {
        changeOptions([&](ReadOptions& options) { options.mark = static_cast<DecimalMark>(index); });
    });
    connect(encoding_, &EncodingBox::chosen, this, [this](const std::optional<std::string>& encoding) {
        changeOptions([&](ReadOptions& options) { options.encoding = encoding; });
    });
    connect(asMetrics_, &QCheckBox::clicked, this, [this](bool checked) {
        changeOptions([&](ReadOptions& options) {
            options.unknownColumns = checked ? UnknownColumns::Metrics : UnknownColumns::Models;
        });
    });
    connect(preview_, &TablePreview::roleChosen, this, [this](int column, Role role) {
        const std::string number = cat("#", column + 1);
        changeOptions([&](ReadOptions& options) {
            std::erase_if(options.columns, [&](const ColumnChoice& choice) { return choice.column == number; });
            options.columns.push_back({role, number});
        });
    });
}

void ImportDialog::changeOptions(const std::function<void(ReadOptions&)>& change) {
    ReadOptions options = import_.options();
    change(options);
    import_.setOptions(std::move(options));
    reread();
}

void ImportDialog::reread() {
    accept_->setEnabled(false);
    job_.start(
        [asked = import_](const std::stop_token& stop) {
            const CancellationScope scope(stop);
            TableImport import = asked;
            Result<ImportedStudy> imported = import.read();
            Outcome outcome{import, std::move(imported)};
            if (const ProposedSource* source = import.firstSource()) {
                outcome.review = reviewOf(*source, import.options());
            }
            return outcome;
        },
        [this](Outcome outcome) { showOutcome(std::move(outcome)); });
}

void ImportDialog::showOutcome(Outcome outcome) {
    import_ = std::move(outcome.import);
    imported_.reset();
    std::vector<Diagnostic> problems;
    if (outcome.imported) {
        imported_ = std::move(*outcome.imported);
        problems = imported_->questions;
    } else {
        problems = {outcome.imported.error()};
    }

    if (outcome.review) {
        const bool isInShownSource = !problems.empty() && problems.front().place.source == import_.firstSource()->name;
        showTable(*outcome.review, isInShownSource ? problems.front().place : Place());
    }
    // The clipboard holds text, not bytes.
    const bool hasBytes = import_.firstSource() != nullptr && !import_.name().isEmpty();
    encoding_->showEncoding(import_.options().encoding, hasBytes ? import_.firstSource()->encoding : "");
    showProblems(problems);
    summary_->setText(imported_ ? qs(imported_->summary) : QString());
    // A guess must not reach the study by a press of Enter.
    accept_->setEnabled(imported_ && imported_->questions.empty());
    accept_->setDefault(true);
}

void ImportDialog::showTable(const TableReview& review, const Place& marked) {
    sheet_->clear();
    for (const std::string& name : review.tableNames) {
        sheet_->addItem(qs(name), qs(name));
    }
    if (sheet_->count() > 1) {
        sheet_->addItem(tr("All together"), qs(everySheet));
    }
    sheet_->setEnabled(sheet_->count() > 1);

    const Interpretation& table = review.table;
    const ReadOptions& options = import_.options();
    DecimalMark mark = options.mark.value_or(DecimalMark::Point);
    if (const auto outer = table.mapping.columnWith(Role::Outer)) {
        mark = table.mapping.columns[*outer].mark;
    }
    sheet_->setCurrentIndex(options.sheet == everySheet ? sheet_->count() - 1 : static_cast<int>(table.table));
    orientation_->setCurrentIndex(static_cast<int>(table.orientation));
    mark_->setCurrentIndex(static_cast<int>(mark));
    asMetrics_->setChecked(options.unknownColumnsAreMetrics());
    asMetrics_->setVisible(!table.mapping.scoresAreNamed);
    preview_->setTable(table, marked);
}

void ImportDialog::showProblems(const std::vector<Diagnostic>& problems) {
    QStringList messages;
    for (const Diagnostic& problem : problems) {
        messages << qs(problem.message());
    }
    problems_->setText(messages.join('\n'));
    problems_->setVisible(!problems.empty());

    // One at a time, since an answer may settle the others too.
    const Remedy remedy = problems.empty() ? Remedy() : problems.front().remedy;
    answers_->setActions(actionsFor(remedy, [this](const Choice& choice) -> std::function<void()> {
        const auto chosen = withChoice(import_.options(), choice);
        if (!chosen) {
            return {};
        }
        return [this, chosen] { changeOptions([&](ReadOptions& options) { options = *chosen; }); };
    }));
}

} // namespace ncv::ui
