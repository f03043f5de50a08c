#include "core/import/assembly/frame_to_study.h"

#include "core/base/cancellation.h"
#include "core/base/codes.h"
#include "core/base/keywords.h"
#include "core/base/limits.h"
#include "core/base/numbers.h"
#include "core/base/omission.h"
#include "core/base/place.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/import/assembly/spellings.h"
#include "core/import/assembly/study_builder.h"
#include "core/import/names/fold_mentions.h"
#include "core/import/names/vocabulary.h"
#include "core/study/cell.h"
#include "core/study/fold_labels.h"
#include "core/study/param_set.h"
#include "core/table/grid.h"
#include "core/table/number_cells.h"
#include "core/table/workbook/dates.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>

namespace ncv::inline import {
namespace {

/// What a row of a long table says that its number is.
struct RowSubject {
    std::string metric;
    std::optional<Role> role; ///< Absent if the column's own role holds.
};

struct RowLabels {
    std::string repeat;
    std::string fold;
};

/// What a row says of its series. Any part may be empty.
struct SeriesNames {
    std::string dataSet;
    std::string model;
    std::string subject; ///< What the row of a long table calls its number, such as "test auc".
};

/// Our own CSV has the data set only after both names: "svm (iris)" and "auc (iris)".
void takeDataSetFromSuffix(SeriesNames& names) {
    if (!names.dataSet.empty() || !names.model.ends_with(')') || !names.subject.ends_with(')')) {
        return;
    }
    for (std::size_t open = names.subject.find('('); open != std::string::npos;
         open = names.subject.find('(', open + 1)) {
        const std::string suffix = cat(" ", names.subject.substr(open));
        if (const std::string model = cat(" ", names.model);
            open > 0 && model.ends_with(suffix) && names.subject[open - 1] == ' ') {
            names = {.dataSet = suffix.substr(2, suffix.size() - 3),
                     .model = std::string(trim(model.substr(0, model.size() - suffix.size()))),
                     .subject = names.subject.substr(0, open - 1)};
            return;
        }
    }
}

/// A name whose parts come from the row and from the column's header.
std::string joinedName(const std::string& ofRow, const std::string& ofColumn) {
    return ofRow.empty() || ofColumn.empty() ? ofRow + ofColumn : cat(ofRow, " ", ofColumn);
}

/// "val" and "cv" are the inner score if other rows say "test", and otherwise the outer score.
Role roleOfPart(Part part, bool tableHasTestRows) {
    switch (part) {
    case Part::Train:
        return Role::Train;
    case Part::Inner:
        return Role::Inner;
    case Part::Validation:
    case Part::CrossValidation:
        return tableHasTestRows ? Role::Inner : Role::Outer;
    default:
        return Role::Outer;
    }
}

Cell& cellOfRole(Scores& scores, Role role) {
    return role == Role::Train ? scores.train : role == Role::Inner ? scores.inner : scores.outer;
}

/// "0.85" of "0.85 ± 0.02".
std::string_view withoutSpread(std::string_view text) {
    return text.substr(0, std::min(text.find("±"), text.find("+/-")));
}

/// "0.85" of "0.85 (trees=410)".
std::string_view withoutSettings(std::string_view text) {
    const std::size_t open = text.find(" (");
    return open != std::string_view::npos && text.ends_with(')') && contains(text.substr(open), '=')
               ? text.substr(0, open)
               : text;
}

/// Whether a cell of hyperparameters gives nothing. For a single parameter, "None" is a value, as in max_depth=None.
bool lacksParams(const ColumnMapping& mapped, std::string_view text) {
    return mapped.parameter.empty() ? text.empty() : isMissing(text) && !isOneOf(text, "None|none|null");
}

/// Names what a spreadsheet does to numbers, where that is the cause.
Diagnostic whyCellIsNoScore(std::string_view text, Place place) {
    if (isDate(text)) {
        return Diagnostic::refusal(
            codes::invalidCell,
            cat(inQuotes(text), " is a date. A spreadsheet may have turned a score such as 5.12 into it."),
            {"Format the cell as a number, and enter the score again."}, std::move(place));
    }
    if (text.starts_with('=')) {
        return Diagnostic::refusal(codes::invalidCell, cat(inQuotes(text), " is a formula that was never calculated."),
                                   {"Open the file in a spreadsheet, and save it again."}, std::move(place));
    }
    return whyNotScore(text, std::move(place));
}

/// Goes down the rows of a frame, and puts their cells into a study.
class FrameReader {
public:
    FrameReader(const Frame& frame, const Mapping& mapping, const ReadOptions& options, Spellings& spellings)
        : frame_(frame), mapping_(mapping), options_(options), spellings_(spellings), above_(frame.names.size()) {
        for (std::size_t column = 0; column < mapping.columns.size(); ++column) {
            const Role role = mapping.columns[column].role;
            if (isScore(role)) {
                scoreColumns_.push_back(column);
            } else {
                columns_.at(static_cast<std::size_t>(role)).push_back(column);
            }
        }
        learnSubjects();
    }

    AssembledStudy read() {
        result_.isRowRead.assign(frame_.rows.size(), true);
        if (frame_.rows.size() > limits::rows) {
            refuseTooManyRows();
        }

        for (row_ = 0; row_ < frame_.rows.size(); ++row_) {
            refuseIfCancelled();
            readRow();
        }

        if (!missing_.empty()) {
            result_.notes.push_back(missingValuesNote());
        }
        if (!otherSizes_.empty()) {
            result_.notes.push_back(
                Diagnostic::note({"sizes_disagree", "A fold has two sizes"},
                                 cat("The rows give the sizes ", listInWords(otherSizes_), ". The last was taken.")));
        }
        result_.study = builder_.finish();
        return std::move(result_);
    }

private:
    const std::vector<std::size_t>& columns(Role role) const { return columns_.at(static_cast<std::size_t>(role)); }
    std::string_view text(std::size_t column) const { return frame_.text(row_, column); }

    Place place(std::size_t column) const {
        Place named = frame_.place(row_, column);
        named.name = frame_.names[column];
        return named;
    }

    [[noreturn]] static void refuseInvalid(Diagnostic invalidCell) {
        invalidCell.remedy.choices = {{.setting = Setting::KeepInvalidCells, .label = "Load and mark it"}};
        throw Refusal(std::move(invalidCell));
    }

    Diagnostic missingValuesNote() const {
        const std::string spellings = listInWords({missing_.begin(), missing_.end()});
        const std::string_view verb = missing_.size() > 1 ? " were" : " was";
        return Diagnostic::note({"missing_values", "Some scores were missing"},
                                cat(spellings, verb, " read as missing, first at ", positionText(firstMissing_), "."));
    }

    /// The cells of the role's columns. A blank one repeats the one above, as in merged cells and prints.
    std::string keyText(Role role) {
        std::string key;
        for (const std::size_t column : columns(role)) {
            if (!text(column).empty()) {
                above_[column] = text(column);
            }
            if (!key.empty()) {
                key += ' ';
            }
            key += above_[column];
        }
        return key;
    }

    SeriesNames seriesNames() {
        SeriesNames names{keyText(Role::DataSet), keyText(Role::Model)};
        if (!columns(Role::Part).empty() || !columns(Role::Metric).empty()) {
            names.subject = cat(keyText(Role::Part), " ", keyText(Role::Metric));
            takeDataSetFromSuffix(names);
        }
        return names;
    }

    /// The different subject texts of all rows, and what each says.
    std::map<std::string, ColumnName> subjectNames() {
        // Far more texts than a study can have metrics are not worth understanding: the builder will refuse them.
        constexpr std::size_t mostSubjects = 10 * limits::metrics;
        std::map<std::string, ColumnName> names;
        for (row_ = 0; row_ < frame_.rows.size(); ++row_) {
            const std::string subject = seriesNames().subject;
            if (!names.contains(subject) && names.size() <= mostSubjects) {
                names[subject] = understand(subject);
            }
        }
        above_.assign(above_.size(), {});
        return names;
    }

    /// "val" is the outer score only where no row says "test", so all rows are looked at before any is read.
    void learnSubjects() {
        if (columns(Role::Part).empty() && columns(Role::Metric).empty()) {
            return;
        }

        const std::map<std::string, ColumnName> names = subjectNames();
        const bool hasTestRows = std::ranges::any_of(names, [](const auto& entry) {
            return entry.second.part == Part::Test || entry.second.part == Part::Outer;
        });
        // Where the columns already tell training, inner and outer scores apart, the rows only name metrics.
        const bool rowsGiveRoles =
            scoreColumns_.size() == 1 || mapping_.columnsWith(Role::Outer).size() == scoreColumns_.size();

        for (const auto& [subject, name] : names) {
            RowSubject meaning{.metric = std::string(trim(subject))};
            const bool namesPart = name.topic == Topic::Score && name.part != Part::Unstated;
            const bool namesNoScore = name.topic == Topic::Other || name.topic == Topic::Size;
            if (rowsGiveRoles && namesPart) {
                meaning = {.metric = name.metricAndExtra, .role = roleOfPart(name.part, hasTestRows)};
            } else if (rowsGiveRoles && namesNoScore && names.size() > 1) {
                meaning.role = Role::Ignore;
            }
            subjects_[subject] = std::move(meaning);
        }
    }

    RowSubject subjectOf(const std::string& subject) const {
        const auto known = subjects_.find(subject);
        if (known == subjects_.end()) {
            return {.metric = subject};
        }
        return known->second;
    }

    void dismissRow(const std::string& subject) {
        result_.isRowRead[row_] = false;
        const OmissionReason reason = namesDuration(subject) ? OmissionReason::Duration : OmissionReason::NotAScore;
        for (std::size_t column = 0; column < frame_.names.size(); ++column) {
            result_.dismissedRows.push_back(
                {reason, subject, {std::string(text(column)), frame_.origin(row_, column)}});
        }
    }

    void readRow() {
        const SeriesNames names = seriesNames();
        const std::string dataSet = spellings_.of(names.dataSet);
        const std::string model = spellings_.of(names.model);
        const std::string& subjectKey = names.subject;
        const RowSubject subject = subjectOf(subjectKey);
        if (subject.role == Role::Ignore) {
            dismissRow(subject.metric);
            return;
        }

        const bool namesSeries = !dataSet.empty() || !model.empty() || !subjectKey.empty();
        requireFoldLabel(namesSeries);
        const RowLabels labels = readLabels(cat(dataSet, "\n", model, "\n", subjectKey));

        for (const std::size_t column : scoreColumns_) {
            const ColumnMapping& mapped = mapping_.columns[column];
            const SeriesId id{builder_.model(joinedName(model, mapped.model), joinedName(dataSet, mapped.dataSet)),
                              builder_.metric(joinedName(subject.metric, mapped.metric))};
            const std::size_t row = builder_.row(id.model, labels.repeat, labels.fold);
            storeScore(id, row, subject.role.value_or(mapped.role), column);
        }

        // A file of hyperparameters alone, which is to be merged with one of scores.
        if (scoreColumns_.empty()) {
            const SeriesId id{builder_.model(model, dataSet), builder_.metric("")};
            const std::size_t row = builder_.row(id.model, labels.repeat, labels.fold);
            storeSize(id.model, row);
            storeParams(id, row, std::nullopt);
        }
    }

    /// A blank fold repeats the one above only if the row names its series. Otherwise it could only be a duplicate.
    void requireFoldLabel(bool rowNamesSeries) const {
        if (columns(Role::Fold).empty()) {
            return;
        }
        const std::size_t column = columns(Role::Fold).front();
        const bool mayRepeatAbove = rowNamesSeries && !above_[column].empty();
        if (text(column).empty() && !mayRepeatAbove) {
            throw Refusal("no_fold_label", "The row has no fold label.",
                          {"Give it one, or remove the row if it is not a fold."}, place(column));
        }
    }

    /// "1" at the first call with these two texts, "2" at the second, and so on.
    std::string nextNumber(const std::string& series, const std::string& label) {
        return cat(++rowsSoFar_[cat(series, "\n", label)]);
    }

    /// `series` is a key for the row's data set, model and subject. Labels that the table lacks are counted within it.
    RowLabels readLabels(const std::string& series) {
        RowLabels labels{.repeat = keyText(Role::Repeat)};
        if (columns(Role::Fold).empty()) {
            labels.fold = nextNumber(series, labels.repeat);
            return labels;
        }

        labels.fold = keyText(Role::Fold);
        if (labels.repeat.empty()) {
            // caret's "Fold3.Rep2" holds both.
            auto mention = foldMentionedIn(labels.fold);
            if (mention && !mention->repeat.empty()) {
                return {.repeat = std::move(mention->repeat), .fold = std::move(mention->fold)};
            }
        }
        if (options_.foldsRecur && columns(Role::Repeat).empty()) {
            labels.repeat = nextNumber(series, labels.fold);
        }
        return labels;
    }

    /// Records that the current row gives this score, and refuses if an earlier row gave it.
    void recordSourceRow(SeriesId id, std::size_t row, Role role) {
        std::vector<std::uint32_t>& sources = sourceRows_[{id.model, id.metric, role}];
        sources.resize(std::max(sources.size(), row + 1));
        if (sources[row] != 0) {
            refuseDuplicate(builder_.fold(id.model, row), sources[row] - 1);
        }
        sources[row] = static_cast<std::uint32_t>(row_ + 1);
    }

    Cell readScore(std::size_t column, Role role) {
        const ColumnMapping& mapped = mapping_.columns[column];
        std::string_view written = withoutSettings(text(column));
        if (role == Role::Inner) {
            written = withoutSpread(written); // An inner score is itself a mean, and often comes with its spread.
        }

        Cell cell;
        if (!isEllipsis(written)) {
            cell = scoreCell(written, mapped.mark);
        }
        if (cell.isInvalid() && !options_.keepInvalidCells) {
            refuseInvalid(whyCellIsNoScore(text(column), place(column)));
        }
        if (cell.isEmpty() && !text(column).empty()) {
            recordMissing(column);
        }

        if (mapped.negate && cell.number()) {
            return Cell(-*cell.number());
        }
        return cell;
    }

    void recordMissing(std::size_t column) {
        if (missing_.empty()) {
            firstMissing_ = frame_.place(row_, column);
        }
        missing_.insert(inQuotes(text(column)));
    }

    /// `row` counts among the model's folds, and `column` in the frame.
    void storeScore(SeriesId id, std::size_t row, Role role, std::size_t column) {
        recordSourceRow(id, row, role);
        Cell score = readScore(column, role);
        cellOfRole(builder_.scores(id, row), role) = std::move(score);

        // The size and the hyperparameters go with the outer score, where the table has a named one.
        const bool hasNamedOuter = mapping_.scoresAreNamed && hasOuter_;
        if (role == Role::Outer || !hasNamedOuter) {
            storeSize(id.model, row);
            storeParams(id, row, column);
        }
    }

    void storeSize(std::size_t model, std::size_t row) {
        for (const std::size_t column : columns(Role::Size)) {
            Cell size = sizeCell(text(column), mapping_.columns[column].mark);
            if (size.isInvalid() && !options_.keepInvalidCells) {
                refuseInvalid(whyNotSize(text(column), place(column)));
            }
            Fold& fold = builder_.fold(model, row);
            if (size.number() && fold.size.number() && size != fold.size) {
                otherSizes_.push_back(cat(fold.size.text(), " and then ", size.text(), " for ", foldName(fold)));
            }
            if (!size.isEmpty()) {
                fold.size = std::move(size);
            }
        }
    }

    /// Joins the columns of hyperparameters into "C=1, kernel=rbf", after any in the score's own cell. Those of
    /// other models than that of `scoreColumn` are left out.
    void storeParams(SeriesId id, std::size_t row, std::optional<std::size_t> scoreColumn) {
        const std::string_view modelOfColumn =
            scoreColumn ? std::string_view(mapping_.columns[*scoreColumn].model) : "";
        const std::string_view score = scoreColumn ? text(*scoreColumn) : std::string_view();
        const std::string_view bracketed = trim(score.substr(withoutSettings(score).size()));
        std::string params(bracketed.empty() ? "" : bracketed.substr(1, bracketed.size() - 2));
        for (const std::size_t column : columns(Role::Params)) {
            const ColumnMapping& mapped = mapping_.columns[column];
            const bool isOfOtherModel = !mapped.model.empty() && mapped.model != modelOfColumn;
            if (isOfOtherModel || lacksParams(mapped, text(column))) {
                continue;
            }

            params +=
                cat(params.empty() ? "" : ", ", mapped.parameter, mapped.parameter.empty() ? "" : "=", text(column));
        }
        builder_.scores(id, row).params = paramSets_(std::move(params));
    }

    /// The choice to take recurring folds for repeats, if they could be.
    std::vector<Choice> asRepeats() const {
        if (options_.foldsRecur || !columns(Role::Repeat).empty() || columns(Role::Fold).empty()) {
            return {};
        }
        // Of the rows with the same names, each fold must come equally often.
        std::map<std::string, std::size_t> counts;
        for (std::size_t row = 0; row < frame_.rows.size(); ++row) {
            std::string key;
            for (const Role role : {Role::Model, Role::DataSet, Role::Metric, Role::Part, Role::Fold}) {
                for (const std::size_t column : columns(role)) {
                    key += cat(frame_.text(row, column), "\n");
                }
            }
            ++counts[key];
        }
        const std::size_t repeats = counts.begin()->second;
        if (counts.size() < 2 || repeats < 2 ||
            !std::ranges::all_of(counts, [&](const auto& entry) { return entry.second == repeats; })) {
            return {};
        }
        return {{Setting::Repeats, cat(repeats), cat("The rows are ", counted(repeats, "repeat"))}};
    }

    [[noreturn]] void refuseDuplicate(const Fold& fold, std::size_t earlierRow) const {
        const bool paramsDiffer = std::ranges::any_of(
            columns(Role::Params), [&](std::size_t column) { return text(column) != frame_.text(earlierRow, column); });
        std::string advice = "Remove the duplicate, or name each repeat or model: in a column, or in a log on a line "
                             "such as \"Model: SVM\".";
        if (paramsDiffer) {
            advice += " If the rows are the candidates of a search, keep only the chosen one's outer score.";
        }
        throw Refusal(codes::repeatedFold,
                      cat(capitalised(foldName(fold)), " is given twice, here and at ",
                          positionText(frame_.grid->placeOfRow(frame_.rows[earlierRow])), "."),
                      {std::move(advice), asRepeats()}, frame_.grid->placeOfRow(frame_.rows[row_]));
    }

    const Frame& frame_;
    const Mapping& mapping_;
    const ReadOptions& options_;
    Spellings& spellings_;
    bool hasOuter_ = mapping_.columnWith(Role::Outer).has_value();
    std::vector<std::size_t> scoreColumns_;
    std::vector<std::string> otherSizes_; ///< Each place where a fold got a second size, in words.
    std::array<std::vector<std::size_t>, keywords<Role>.size()> columns_; ///< The other columns, by role.
    std::map<std::string, RowSubject> subjects_; ///< By their texts. Empty unless the table is long.

    std::size_t row_ = 0;                          ///< The frame's row that is being read.
    std::vector<std::string_view> above_;          ///< The last filled cell of each key column.
    std::map<std::string, std::size_t> rowsSoFar_; ///< For nextNumber().
    /// By model, metric and role: for each fold, the frame's row that gave the score, plus 1. 0 if none has yet.
    std::map<std::tuple<std::size_t, std::size_t, Role>, std::vector<std::uint32_t>> sourceRows_;
    std::set<std::string> missing_; ///< The spellings that were read as missing values, in quotation marks.
    Place firstMissing_;
    ParamSetCache paramSets_;
    StudyBuilder builder_;
    AssembledStudy result_;
};

} // namespace

AssembledStudy studyOf(const Frame& frame, const Mapping& mapping, const ReadOptions& options) {
    // Only named folds or data sets can show that two spellings are not two series.
    const bool mayJoin = (mapping.foldsAreNamed || mapping.holdsMeans) && !options.foldsRecur;
    Spellings joining(mayJoin ? Spellings::Mode::Join : Spellings::Mode::KeepApart);
    Result<AssembledStudy> joined = attempt([&] { return FrameReader(frame, mapping, options, joining).read(); });
    const std::optional<Diagnostic> note = joining.note();
    if (!joined && note && joined.error().code == codes::repeatedFold) {
        Spellings apart(Spellings::Mode::KeepApart);
        return FrameReader(frame, mapping, options, apart).read();
    }

    AssembledStudy assembled = orRefuse(std::move(joined));
    appendIfAny(assembled.notes, note);
    return assembled;
}

} // namespace ncv::inline import
