#include "ui/render/strip.h"

#include <algorithm>
#include <iterator>
#include <optional>
#include <span>
#include <utility>

namespace ncv::ui {
namespace {

/// Strips that stay together, from `first` up to, but without, `end`.
struct StripGroup {
    std::size_t first = 0;
    std::size_t end = 0;
};

class Paginator {
public:
    Paginator(const std::vector<Strip>& strips, double pageHeight) : strips_(strips), pageHeight_(pageHeight) {}

    std::vector<Page> run() {
        for (std::size_t first = 0; first < strips_.size();) {
            const StripGroup group = groupFrom(first);
            add(group);
            first = group.end;
        }
        if (waitingChart_) {
            startPage();
        }
        return std::move(pages_);
    }

private:
    StripGroup groupFrom(std::size_t first) const {
        std::size_t last = first;
        while (strips_[last].keepWithNext && last + 1 < strips_.size()) {
            ++last;
        }
        return {first, last + 1};
    }

    std::span<const Strip> stripsIn(StripGroup group) const {
        return std::span(strips_).subspan(group.first, group.end - group.first);
    }

    /// The scale of the group's chart at which the group fits the rest of the page. Absent if it cannot fit.
    std::optional<double> scaleToFit(StripGroup group) const {
        constexpr double leastScale = 0.85; // Smaller, and its type would be hard to read.
        constexpr double slack = 0.01;      // So that rounding does not push the caption off the page.
        double overflow = y_ - pageHeight_;
        double chartHeight = 0;
        for (const Strip& strip : stripsIn(group)) {
            overflow += strip.spaceBefore + strip.height;
            chartHeight += strip.role == StripRole::Chart ? strip.height : 0;
        }
        if (overflow <= 0) {
            return 1;
        }
        if (overflow + slack > (1 - leastScale) * chartHeight) {
            return std::nullopt;
        }
        return 1 - (overflow + slack) / chartHeight;
    }

    /// With the rest of its table, if it begins one.
    StripGroup withWholeTable(StripGroup group) const {
        while (group.end < strips_.size() && strips_[group.end].header) {
            group.end = groupFrom(group.end).end;
        }
        return group;
    }

    void add(StripGroup group) {
        const bool isText =
            std::ranges::count(stripsIn(group), StripRole::Text, &Strip::role) == std::ssize(stripsIn(group));
        // The chart must not come to stand in the middle of a table.
        if (waitingChart_ && (!isText || !scaleToFit(withWholeTable(group)))) {
            startPage();
        }
        if (!scaleToFit(group) && !pages_.back().empty()) {
            // Under a heading the chart is not its group's first strip, and so stays there.
            if (strips_[group.first].role == StripRole::Chart) {
                waitingChart_ = group;
                return;
            }
            startPage();
            repeatHeaderOf(group.first);
        }
        place(group);
    }

    void startPage() {
        pages_.emplace_back();
        y_ = 0;
        if (const std::optional<StripGroup> chart = std::exchange(waitingChart_, std::nullopt)) {
            place(*chart);
        }
    }

    /// For a table that goes on from the page before.
    void repeatHeaderOf(std::size_t strip) {
        if (const std::optional<std::size_t> header = strips_[strip].header) {

            pages_.back().push_back({.strip = *header, .top = y_});
            y_ += strips_[*header].height;
        }
    }

    /// A group that is taller than a page is broken wherever the page ends.
    void place(StripGroup group) {
        const double chartScale = scaleToFit(group).value_or(1);
        for (std::size_t index = group.first; index < group.end; ++index) {
            const Strip& strip = strips_[index];
            const double scale = strip.role == StripRole::Chart ? chartScale : 1;
            if (!pages_.back().empty() && y_ + strip.spaceBefore + scale * strip.height > pageHeight_) {
                pages_.emplace_back();
                y_ = 0;
                repeatHeaderOf(index);
            }
            y_ += pages_.back().empty() ? 0 : strip.spaceBefore;
            pages_.back().push_back({.strip = index, .top = y_, .scale = scale});
            y_ += scale * strip.height;
        }
    }

    const std::vector<Strip>& strips_;
    double pageHeight_;
    std::vector<Page> pages_ = std::vector<Page>(1);
    double y_ = 0;
    std::optional<StripGroup> waitingChart_;
};

} // namespace

std::vector<Page> paginate(const std::vector<Strip>& strips, double pageHeight) {
    return Paginator(strips, pageHeight).run();
}

} // namespace ncv::ui
