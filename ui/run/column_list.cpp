#include "ui/run/column_list.h"

#include "core/base/ranges.h"
#include "ui/common/buttons.h"
#include "ui/common/dialogs.h"
#include "ui/common/labels.h"
#include "ui/common/layouts.h"
#include "ui/common/qt_text.h"
#include "ui/theme/drawing.h"
#include "ui/theme/icons.h"
#include "ui/theme/tokens.h"

#include <QActionGroup>
#include <QGuiApplication>
#include <QHeaderView>
#include <QInputDialog>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QPainter>
#include <QPushButton>
#include <QShortcut>
#include <QStyledItemDelegate>
#include <QToolButton>

#include <algorithm>
#include <array>

namespace ncv::ui {
namespace {

bool opensMenu(const QModelIndex& index) {
    return index.column() == ColumnModel::Role || index.column() == ColumnModel::Type;
}

void paintDistribution(QPainter& painter, const QRectF& box, const Distribution& spread, const QColor& ink) {
    const double most = std::ranges::max(spread.parts);
    const double total = sumOf(spread.parts);
    painter.setRenderHint(QPainter::Antialiasing, spread.isOfCategories);
    painter.setPen(Qt::NoPen);
    double left = box.left();
    for (std::size_t part = 0; part < spread.parts.size(); ++part) {
        const double width = box.width() * (spread.isOfCategories ? spread.parts[part] / total
                                                                  : 1 / static_cast<double>(spread.parts.size()));
        const double height =
            spread.isOfCategories ? box.height() / 2 : std::max(box.height() * spread.parts[part] / most, 1.0);
        painter.setBrush(blend(ink, colours().page, spread.isOfCategories && part % 2 == 1 ? 0.28F : 0.5F));
        const QRectF bar(left, spread.isOfCategories ? box.center().y() - height / 2 : box.bottom() - height,
                         std::max(width - 1, 1.0), height);
        painter.drawRoundedRect(bar, spread.isOfCategories ? 2 : 0, spread.isOfCategories ? 2 : 0);
        left += width;
    }
}

/// Rows with a rule between them, and no frames. A chevron says that a cell opens a menu.
class ColumnDelegate : public QStyledItemDelegate {
public:
    ColumnDelegate(const ColumnModel& model, const QSortFilterProxyModel& shown, QObject* parent)
        : QStyledItemDelegate(parent), model_(model), shown_(shown) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        painter->save();
        painter->fillRect(option.rect,
                          option.state.testFlag(QStyle::State_Selected) ? colours().selected : colours().page);
        painter->fillRect(option.rect.adjusted(0, option.rect.height() - 1, 0, 0), colours().rule);
        QRect inner = option.rect.adjusted(space::related, 0, -space::related, 0);
        const auto iconAt = [&](int left, int side) {
            return centredSquare({left, inner.top(), side, inner.height()}, side);
        };
        const int smallIcon = scaled(extent::icon) * 3 / 4;
        if (opensMenu(index)) {
            inner.setRight(inner.right() - smallIcon);
            paintIcon(*painter, Icon::Down, iconAt(inner.right(), smallIcon), colours().quiet);
        }

        const bool isInDoubt = index.data(Qt::DecorationRole).isValid();
        painter->setFont(index.data(Qt::FontRole).value<QFont>());
        painter->setPen(index.data(Qt::ForegroundRole).value<QColor>());
        const QString text = painter->fontMetrics().elidedText(
            index.data().toString(), index.column() == ColumnModel::Name ? Qt::ElideMiddle : Qt::ElideRight,
            inner.width() - (isInDoubt ? 2 * smallIcon : 0));
        painter->drawText(inner, index.data(Qt::TextAlignmentRole).toInt(), text);
        if (isInDoubt) {
            paintIcon(*painter, Icon::Question,
                      iconAt(inner.left() + painter->fontMetrics().horizontalAdvance(text) + space::close,
                             scaled(extent::icon) - 2),
                      colours().text);
        }

        const int row = shown_.mapToSource(index).row();
        if (index.column() == ColumnModel::Spread && !model_.distributionAt(row).parts.empty()) {
            paintDistribution(*painter, inner.adjusted(0, space::close - 2, 0, 2 - space::close),
                              model_.distributionAt(row),
                              model_.roleAt(row) == ColumnRole::LeftOut ? colours().quiet : colours().accent);
        }
        if (option.state.testFlag(QStyle::State_HasFocus) && showsFocus(*option.widget)) {
            paintFocusRing(*painter, option.rect);
        }
        painter->restore();
    }

private:
    const ColumnModel& model_;
    const QSortFilterProxyModel& shown_;
};

} // namespace

ColumnList::ColumnList(PlanDraft& draft)
    : draft_(draft),
      model_(new ColumnModel(draft, this)),
      roles_(menuOf(this, [this](QMenu& menu) { fillRoles(menu); })),
      types_(menuOf(this, [this](QMenu& menu) { fillTypes(menu); })) {
    constexpr int searchWidth = 240;
    setUpView();
    auto* search = new QLineEdit;
    search->setAccessibleName(tr("Find a column"));
    search->setPlaceholderText(tr("Find a column"));
    search->setClearButtonEnabled(true);
    search->setMaximumWidth(scaled(searchWidth));
    QLabel* count = plainLabel({}, Tone::Muted);
    const std::array buttons{withMenu(textButton(tr("Set role"), Emphasis::Outlined), roles_),
                             withMenu(textButton(tr("Set type"), Emphasis::Outlined), types_)};

    setLayout(columnOf({rowOf({stretched(search), Stretch{0}, count, buttons[0], buttons[1]}), stretched(view_)},
                       space::related));
    setFocusProxy(view_);

    const auto showSelection = [=, this] {
        const std::size_t selected = selectedColumns().size();
        count->setText(selected > 0 ? tr("%1 selected").arg(qs(withThousands(selected))) : QString());
        std::ranges::for_each(buttons, [&](QToolButton* button) { button->setEnabled(selected > 0); });
    };
    showSelection();
    connect(view_->selectionModel(), &QItemSelectionModel::selectionChanged, this, showSelection);
    connect(shown_, &QAbstractItemModel::modelReset, this, showSelection);
    connect(search, &QLineEdit::textChanged, shown_, &QSortFilterProxyModel::setFilterFixedString);
}

void ColumnList::setUpView() {
    shown_->setSourceModel(model_);
    shown_->setFilterCaseSensitivity(Qt::CaseInsensitive);
    shown_->setDynamicSortFilter(false);
    view_->setAccessibleName(tr("Columns"));
    view_->setModel(shown_);
    view_->setItemDelegate(new ColumnDelegate(*model_, *shown_, this));
    view_->setFrameShape(QFrame::NoFrame);
    view_->setShowGrid(false);
    view_->setTabKeyNavigation(false);
    view_->setSelectionBehavior(QAbstractItemView::SelectRows);
    view_->verticalHeader()->hide();
    view_->verticalHeader()->setDefaultSectionSize(scaled(extent::tableRow));
    view_->horizontalHeader()->setHighlightSections(false);
    view_->horizontalHeader()->setSectionsClickable(false);
    view_->horizontalHeader()->setStretchLastSection(true);
    const auto setWidths = [this] {
        constexpr std::array widths{170, 164, 116, 136, 80};
        for (std::size_t part = 0; part < widths.size(); ++part) {
            view_->setColumnWidth(static_cast<int>(part), scaled(widths.at(part)));
        }
    };
    setWidths();
    connect(shown_, &QAbstractItemModel::modelReset, this, setWidths);

    connect(view_, &QTableView::clicked, this, [this](const QModelIndex& index) {
        if (opensMenu(index) && QGuiApplication::keyboardModifiers() == Qt::NoModifier) {
            openMenuAt(index);
        }
    });
    const auto* keys = new QShortcut({Qt::Key_Space}, view_, nullptr, nullptr, Qt::WidgetShortcut);
    connect(keys, &QShortcut::activated, this, [this] { openMenuAt(view_->currentIndex()); });
}

void ColumnList::openMenuAt(const QModelIndex& index) {
    if (index.isValid()) {
        view_->selectionModel()->select(index, QItemSelectionModel::Select | QItemSelectionModel::Rows);
        (index.column() == ColumnModel::Type ? types_ : roles_)
            ->popup(view_->viewport()->mapToGlobal(view_->visualRect(index).bottomLeft()));
    }
}

std::vector<std::size_t> ColumnList::selectedColumns() const {
    std::vector<std::size_t> columns;
    for (const QItemSelectionRange& range : view_->selectionModel()->selection()) {
        for (int row = range.top(); row <= range.bottom(); ++row) {
            columns.push_back(static_cast<std::size_t>(shown_->mapToSource(shown_->index(row, 0)).row()));
        }
    }
    return sortedDistinct(std::move(columns));
}

void ColumnList::fillRoles(QMenu& menu) {
    using enum ColumnRole;
    const std::vector<std::size_t> columns = selectedColumns();
    const bool isOutcome = columns.size() == 1 && model_->roleAt(static_cast<int>(columns.front())) == Outcome;
    auto* roles = new QActionGroup(&menu);
    for (const auto& [role, tip] : {std::pair{Predictor, QString()},
                                    {LeftOut, {}},
                                    {Score, tr("A model of its own, used as it is")},
                                    {Outcome, {}},
                                    {Event, tr("Whether the event happened. The outcome is then the time to it")},
                                    {Group, tr("Rows that share a value, such as one patient’s, stay in one fold")},
                                    {Time, tr("Trains on the past and tests on the future")},
                                    {Identifier, tr("Names the rows in exported predictions")}}) {
        const auto hasIt = [&, own = role](std::size_t column) {
            return model_->roleAt(static_cast<int>(column)) == own;
        };
        QAction* action =
            addTick(menu, titleOf(role), std::ranges::all_of(columns, hasIt), [this, chosen = role](bool) {
                editSelected([&](Plan& plan, const std::string& name) {
                    setRole(plan, *draft_.file(), draft_.file()->columnNamed(name), chosen);
                });
            });
        roles->addAction(action)->setToolTip(tip);
        action->setEnabled(!isOutcome &&
                           (columns.size() == 1 || role == Predictor || role == LeftOut || role == Score));
    }

    menu.addSeparator();
    const auto isSubgroup = [&](std::size_t column) { return model_->isSubgroup(static_cast<int>(column)); };
    addTick(menu, tr("Show its subgroups"), std::ranges::all_of(columns, isSubgroup), [this](bool isShown) {
        editSelected([&](Plan& plan, const std::string& name) {
            std::erase(plan.roles.subgroups, name);
            if (isShown) {
                plan.roles.subgroups.push_back(name);
            }
        });
    });
}

void ColumnList::editSelected(const std::function<void(Plan&, const std::string&)>& change) {
    draft_.edit([&](Plan& plan) {
        for (const std::size_t column : selectedColumns()) {
            change(plan, draft_.file()->columns()[column].name);
        }
    });
}

void ColumnList::fillTypes(QMenu& menu) {
    const std::vector<std::size_t> columns = selectedColumns();
    using Entry = std::pair<std::optional<ColumnType>, QString>;
    auto* types = new QActionGroup(&menu);
    const auto statedType = [&](std::size_t column) {
        const auto& stated = draft_.plan().meanings.types;
        const auto found = stated.find(draft_.file()->columns()[column].name);
        return found == stated.end() ? std::nullopt : std::optional(found->second);
    };
    for (const auto& [type, title] :
         {Entry{ColumnType::Number, tr("Number")}, Entry{ColumnType::Category, tr("Category")},
          Entry{ColumnType::Date, tr("Date, counted in days")}, Entry{{}, tr("As detected")}}) {
        const bool isStated = std::ranges::count(columns, type, statedType) == std::ssize(columns);
        types->addAction(addTick(menu, title, isStated, [this, chosen = type](bool) {
            editSelected([&](Plan& plan, const std::string& name) {
                plan.meanings.types.erase(name);
                if (chosen) {
                    plan.meanings.types[name] = *chosen;
                }
            });
        }));
    }
    menu.addSeparator();
    menu.addAction(tr("Codes for missing…"), this, &ColumnList::askForMissingCodes);
    const DataColumn& first = draft_.file()->columns()[columns.empty() ? 0 : columns.front()];
    menu.addAction(tr("Merge categories…"), this, [this, first] { askForMerge(first); })
        ->setEnabled(columns.size() == 1 && first.kind == ColumnKind::Category && !first.isNumeric);
    QMenu* limits = menu.addMenu(tr("Values such as <5"));
    for (const auto& [rule, title] : {std::pair{DetectionLimit::Half, tr("Use half the limit")},
                                      {DetectionLimit::Limit, tr("Use the limit")},
                                      {DetectionLimit::Missing, tr("Treat as missing")}}) {
        addTick(*limits, title, draft_.plan().meanings.detectionLimit == rule, [this, chosen = rule](bool) {
            draft_.edit([&](Plan& plan) { plan.meanings.detectionLimit = chosen; });
        });
    }
}

void ColumnList::askForMerge(const DataColumn& column) {
    Dialog dialog(this, tr("Merge categories"), QDialogButtonBox::Cancel);
    auto* levels = new QListWidget;
    levels->setAccessibleName(tr("Categories"));
    levels->setSelectionMode(QAbstractItemView::MultiSelection);
    levels->addItems(qs(column.levels));
    QPushButton* merge = dialog.buttons()->addButton(tr("&Merge"), QDialogButtonBox::AcceptRole);
    QPushButton* undo = dialog.buttons()->addButton(tr("&Undo earlier merges"), QDialogButtonBox::AcceptRole);
    merge->setEnabled(false);
    undo->setVisible(draft_.plan().meanings.merges.contains(column.name));
    connect(levels, &QListWidget::itemSelectionChanged, merge,
            [=] { merge->setEnabled(levels->selectedItems().size() > 1); });
    connect(undo, &QPushButton::pressed, levels, &QListWidget::clearSelection);
    QLabel* hint = wrappingLabel(tr("Click the categories that mean the same. They take the name of the first."));
    if (!dialog.run(columnOf({hint, levels}))) {
        return;
    }
    const std::vector<std::string> chosen =
        transformed(levels->selectedItems(), [&](const QListWidgetItem* item) { return item->text().toStdString(); });
    draft_.edit([&](Plan& plan) {
        if (chosen.empty()) {
            plan.meanings.merges.erase(column.name);
        } else {
            plan.meanings.merges[column.name].insert(join(chosen, "|"));
        }
    });
}

void ColumnList::askForMissingCodes() {
    const auto& known = draft_.plan().meanings.missingCodes;
    const auto first = known.find(draft_.file()->columns()[selectedColumns().front()].name);
    const std::string before = first == known.end() ? "" : join({first->second.begin(), first->second.end()}, "; ");
    bool isAccepted = false;
    const std::string codes =
        QInputDialog::getText(this, tr("Codes for missing"), tr("Values that mean missing, such as 9; 99; unknown:"),
                              QLineEdit::Normal, qs(before), &isAccepted)
            .toStdString();
    if (!isAccepted) {
        return;
    }
    editSelected([&](Plan& plan, const std::string& name) {
        plan.meanings.missingCodes.erase(name);
        for (const std::string_view code : split(codes, ';')) {
            if (!trim(code).empty()) {
                plan.meanings.missingCodes[name].emplace(trim(code));
            }
        }
    });
}

} // namespace ncv::ui
