#include "core/import/assembly/frame_to_study.h"

#include "core/base/cancellation.h"
#include "core/base/codes.h"
#include "core/base/keywords.h"
#include "core/base/limits.h"
#include "core/base/numbers.h"
#include "core/base/place.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/import/assembly/study_builder.h"
#include "core/import/names/fold_mentions.h"
#include "core/import/names/vocabulary.h"
#include "core/study/cell.h"
#include "core/study/fold_labels.h"
#include "core/study/param_set.h"
#include "core/table/grid.h"
#include "core/table/number_lists.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>

namespace ncv {
namespace {

/// What a row of a long table says that its number is.
struct RowSubject {
    std::string metric;
    std::optional<Role> role;
};

/// A name whose parts come from the row and from the column's header.
std::string joinedName(const std::string& ofRow, const std::string& ofColumn) {
    return ofRow.empty() || ofColumn.empty() ? ofRow + ofColumn : cat(ofRow, " ", ofColumn);
}

class FrameReader {
public:
    FrameReader(const Frame& frame, const Mapping& mapping, const ReadOptions& options)
        : frame_(frame), mapping_(mapping), options_(options), above_(frame.names.size()) {
        for (std::size_t column = 0; column < mapping.columns.size(); ++column) {
            const Role role = mapping.columns[column].role;
            columns_.at(static_cast<std::size_t>(isScore(role) ? Role::Outer : role)).push_back(column);
        }
        learnSubjects();
    }

    Study read(std::vector<Diagnostic>& notes) {
        if (frame_.rows.size() > limits::rows) {
            refuseTooManyRows();
        }
        for (row_ = 0; row_ < frame_.rows.size(); ++row_) {
            if (row_ % 1024 == 0) {
                refuseIfCancelled();
            }
            readRow();
        }
        if (!missing_.empty()) {
            notes.push_back(Diagnostic::note("missing_values",
                                             cat(listInWords({missing_.begin(), missing_.end()}),
                                                 missing_.size() > 1 ? " were" : " was", " read as missing, first at ",
                                                 positionText(firstMissing_), ".")));
        }
        return builder_.finish();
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

    /// The cells of the role's columns. A blank one repeats the one above, as merged cells and prints have it.
    std::string keyText(Role role) {
        std::string key;
        for (const std::size_t column : columns(role)) {
            above_[column] = text(column).empty() ? above_[column] : text(column);
            key.append(key.empty() ? "" : " ").append(above_[column]);
        }
        return key;
    }

    std::string subjectText() { return cat(keyText(Role::Part), " ", keyText(Role::Metric)); }

    /// "val" is the outer score only where no row says "test", so all rows are looked at first.
    void learnSubjects() {
        std::map<std::string, ColumnName> names;
        for (row_ = 0; row_ < frame_.rows.size() && (!columns(Role::Part).empty() || !columns(Role::Metric).empty());
             ++row_) {
            if (std::string subject = subjectText(); !names.contains(subject) && names.size() <= 10 * limits::metrics) {
                names[subject] = understand(subject);
            }
        }
        const bool hasTest = std::ranges::any_of(
            names, [](auto& entry) { return entry.second.part == Part::Test || entry.second.part == Part::Outer; });
        const bool hasOneValue =
            columns(Role::Outer).size() == 1 || mapping_.columnsWith(Role::Outer).size() == columns(Role::Outer).size();
        for (const auto& [subject, name] : names) {
            RowSubject& meaning = subjects_[subject] = {std::string(trim(subject))};
            if (hasOneValue && name.topic == Topic::Score && name.part != Part::Unstated) {
                const bool selects = name.part == Part::Inner ||
                                     (hasTest && (name.part == Part::Validation || name.part == Part::CrossValidation));
                meaning = {name.metricAndExtra, selects ? Role::Inner : Role::Outer};
                meaning.role = name.part == Part::Train ? Role::Train : meaning.role;
            } else if (hasOneValue && names.size() > 1 && (name.topic == Topic::Other || name.topic == Topic::Size)) {
                meaning.role = Role::Ignore;
            }
        }
        above_.assign(above_.size(), {});
    }

    void readRow() {
        const std::string dataset = keyText(Role::DataSet);
        const std::string model = keyText(Role::Model);
        RowSubject subject;
        if (!subjects_.empty()) {
            const auto known = subjects_.find(subjectText());
            subject = known == subjects_.end() ? RowSubject{subjectText()} : known->second;
        }
        if (subject.role == Role::Ignore) {
            return;
        }
        const auto [repeat, fold] = labels(cat(dataset, "\n", model, "\n", subjects_.empty() ? "" : subjectText()));
        for (const std::size_t column : columns(Role::Outer)) {
            const ColumnMapping& mapped = mapping_.columns[column];
            const SeriesId id{builder_.model(joinedName(model, mapped.model), dataset),
                              builder_.metric(joinedName(subject.metric, mapped.metric))};
            store(id, builder_.row(id.model, repeat, fold), subject.role.value_or(mapped.role), column);
        }
        if (columns(Role::Outer).empty()) {
            const SeriesId id{builder_.model(model, dataset), builder_.metric("")};
            storeShared(id, builder_.row(id.model, repeat, fold), "");
        }
    }

    std::pair<std::string, std::string> labels(const std::string& series) {
        std::string repeat = keyText(Role::Repeat);
        if (columns(Role::Fold).empty()) {
            std::string fold = cat(++rowsSoFar_[cat(series, "\n", repeat)]);
            return {std::move(repeat), std::move(fold)};
        }
        const std::size_t column = columns(Role::Fold).front();
        if (text(column).empty() && (above_[column].empty() || series.size() == 2)) {
            throw Refusal("no_fold_label", "The row has no fold label.",
                          {"Give it one, or remove the row if it is not a fold."}, place(column));
        }
        std::string fold = keyText(Role::Fold);
        if (auto mention = repeat.empty() ? foldMentionedIn(fold) : std::nullopt; mention && !mention->repeat.empty()) {
            return {std::move(mention->repeat), std::move(mention->fold)};
        }
        if (options_.foldsRecur && columns(Role::Repeat).empty()) {
            repeat = cat(++rowsSoFar_[cat(series, "\n", fold)]);
        }
        return {std::move(repeat), std::move(fold)};
    }

    void store(SeriesId id, std::size_t row, Role role, std::size_t column) {
        std::vector<std::uint32_t>& sources = sourceRows_[{id.model, id.metric, role}];
        sources.resize(std::max(sources.size(), row + 1));
        if (sources[row] != 0) {
            refuseDuplicate(builder_.fold(id.model, row), sources[row] - 1);
        }
        sources[row] = static_cast<std::uint32_t>(row_ + 1);

        const ColumnMapping& mapped = mapping_.columns[column];
        // An inner score is itself a mean, and often comes with its spread.
        const std::string_view written =
            text(column).substr(0, role == Role::Inner ? std::min(text(column).find("±"), text(column).find("+/-"))
                                                       : std::string_view::npos);
        Cell cell = isEllipsis(written) ? Cell() : scoreCell(written, mapped.mark);
        if (cell.isInvalid() && !options_.keepInvalidCells) {
            refuseInvalid(whyNotScore(text(column), place(column)));
        }
        if (cell.isEmpty() && !text(column).empty()) {
            if (missing_.empty()) {
                firstMissing_ = frame_.place(row_, column);
            }
            missing_.insert(inQuotes(text(column)));
        }
        Scores& scores = builder_.scores(id, row);
        Cell& held = role == Role::Inner ? scores.inner : scores.outer;
        (role == Role::Train ? scores.train : held) =
            mapped.negate && cell.number() ? Cell(-*cell.number()) : std::move(cell);
        if (role == Role::Outer || !mapping_.scoresAreNamed || !hasOuter_) {
            storeShared(id, row, mapped.model);
        }
    }

    void storeShared(SeriesId id, std::size_t row, const std::string& modelOfColumn) {
        for (const std::size_t column : columns(Role::Size)) {
            Cell size = sizeCell(text(column), mapping_.columns[column].mark);
            if (size.isInvalid() && !options_.keepInvalidCells) {
                refuseInvalid(whyNotSize(text(column), place(column)));
            }
            if (!size.isEmpty()) {
                builder_.fold(id.model, row).size = std::move(size);
            }
        }
        std::string params;
        for (const std::size_t column : columns(Role::Params)) {
            const ColumnMapping& mapped = mapping_.columns[column];
            const bool absent = mapped.parameter.empty()
                                    ? text(column).empty()
                                    : isMissing(text(column)) && !isOneOf(text(column), "None|none|null");
            if (!absent && (mapped.model.empty() || mapped.model == modelOfColumn)) {
                params += cat(params.empty() ? "" : ", ", mapped.parameter, mapped.parameter.empty() ? "" : "=",
                              text(column));
            }
        }
        builder_.scores(id, row).params = paramSets_(std::move(params));
    }

    [[noreturn]] void refuseDuplicate(const Fold& fold, std::size_t earlierRow) const {
        const bool paramsDiffer = std::ranges::any_of(
            columns(Role::Params), [&](std::size_t column) { return text(column) != frame_.text(earlierRow, column); });
        std::string advice = "Remove the duplicate, or add a column that names the repeat or the model.";
        if (paramsDiffer) {
            advice += " If the rows are the candidates of a search, keep only the chosen one's outer score.";
        }
        throw Refusal(codes::repeatedFold,
                      cat(capitalised(foldName(fold)), " is given twice, here and at ",
                          positionText(frame_.grid->placeOfRow(frame_.rows[earlierRow])), "."),
                      {std::move(advice)}, frame_.grid->placeOfRow(frame_.rows[row_]));
    }

    const Frame& frame_;
    const Mapping& mapping_;
    const ReadOptions& options_;
    bool hasOuter_ = mapping_.columnWith(Role::Outer).has_value();
    std::array<std::vector<std::size_t>, Keywords<Role>::words.size()> columns_; ///< All scores stand under Outer.
    std::vector<std::string_view> above_;
    std::map<std::string, RowSubject> subjects_;
    std::map<std::string, std::size_t> rowsSoFar_;
    std::map<std::tuple<std::size_t, std::size_t, Role>, std::vector<std::uint32_t>> sourceRows_;
    std::set<std::string> missing_;
    Place firstMissing_;
    ParamSetCache paramSets_;
    StudyBuilder builder_;
    std::size_t row_ = 0;
};

} // namespace

Study studyOf(const Frame& frame, const Mapping& mapping, const ReadOptions& options, std::vector<Diagnostic>& notes) {
    return FrameReader(frame, mapping, options).read(notes);
}

} // namespace ncv
