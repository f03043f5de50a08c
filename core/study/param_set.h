#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>

namespace ncv::inline study {

struct Parameter {
    std::string name;
    std::string value; ///< As spelled, without quotation marks.

    std::optional<double> number() const;
    /// Equal for equal values, however Python, JSON or R spell them: 1 and 1.0, None and null.
    std::string valueKey() const;
    bool operator==(const Parameter&) const = default;
};

/// The hyperparameters that one search chose. The text is parsed once, and copies share the result.
class ParamSet {
public:
    ParamSet() = default;
    /// Reads `a=1, b=2`, a Python dict, a JSON object or `Estimator(a=1)`. Other text is kept, and has no parameters.
    explicit ParamSet(std::string text);

    bool empty() const { return !content_; }
    /// As the user spelled it.
    const std::string& text() const;
    std::span<const Parameter> parameters() const;

    bool operator==(const ParamSet& other) const { return content_ == other.content_ || text() == other.text(); }

private:
    struct Content;
    std::shared_ptr<const Content> content_;
};

/// Gives the same ParamSet for the same text, since the folds of a table repeat a few settings many times.
class ParamSetCache {
public:
    ParamSet operator()(std::string text);

private:
    std::unordered_map<std::string_view, ParamSet> known_; ///< Each key points into its set.
};

} // namespace ncv::inline study
