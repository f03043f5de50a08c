#include "core/base/limits.h"
#include "core/base/place.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/import/choose/choose_reading.h"
#include "core/import/choose/choose_table.h"
#include "core/import/import_study.h"
#include "core/import/names/word_table.h"
#include "core/import/proposals.h"
#include "core/import/readers/formats.h"
#include "core/import/roles/claims.h"
#include "core/study/study.h"
#include "core/table/encoding.h"
#include "core/table/source.h"
#include "tests/core/import/changed_number.h"
#include "tests/core/support.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <iterator>
#include <random>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace ncv::test {
namespace {

struct Fixture {
    std::string name;
    std::string text;
    Study study;
};

/// Every text among the fixtures that reads without a question.
const std::vector<Fixture>& fixtures() {
    static const std::vector<Fixture> all = [] {
        std::vector<Fixture> found;
        for (const auto& entry : std::filesystem::directory_iterator(NCV_FIXTURES "/imports")) {
            const auto text =
                attempt([&] { return decodeText(orRefuse(loadFile(entry.path(), limits::tableBytes)).bytes).text; });
            const auto imported = tryToRead(text ? *text : "");
            if (imported && imported->questions.empty() && !entry.path().string().ends_with(".expect.json")) {
                found.push_back({entry.path().filename().string(), *text, imported->study});
            }
        }
        std::ranges::sort(found, {}, &Fixture::name);
        return found;
    }();
    return all;
}

template <typename T>
std::vector<T> someOf(std::vector<T> items, std::size_t count, std::mt19937& random) {
    std::ranges::shuffle(items, random);
    items.resize(std::min(items.size(), count));
    return items;
}

TEST(ReaderProperties, NoChangedNumberGoesUnnoticed) {
    ASSERT_GT(fixtures().size(), 20U);
    std::mt19937 random(1);
    for (const Fixture& fixture : fixtures()) {
        for (const std::size_t position : someOf(digitsToChange(fixture.text), 25, random)) {
            EXPECT_TRUE(isChangeNoticed(fixture.text, position, fixture.study))
                << fixture.name << ", before: " << fixture.text.substr(position, 30);
        }
    }
}

std::vector<std::string> knownWords() {
    std::vector<std::string_view> lists{words::score,
                                        words::best,
                                        words::mean,
                                        words::filler,
                                        words::allParams,
                                        words::oneParam,
                                        words::count,
                                        words::qualifiers,
                                        words::summaries,
                                        words::summaryTails,
                                        words::hyperparameters,
                                        "auc|accuracy|rmse|loss|error|f1|r2|recall|dice|brier"};
    std::ranges::transform(words::wholeNames, std::back_inserter(lists), &words::TopicEntry::spellings);
    std::ranges::transform(words::decisiveWords, std::back_inserter(lists), &words::TopicEntry::spellings);
    std::ranges::transform(words::parts, std::back_inserter(lists), &words::PartEntry::spellings);

    std::set<std::string> known;
    for (const std::string_view list : lists) {
        for (const std::string_view word : split(list, '|')) {
            if (isLetter(word.front())) {
                known.emplace(word);
            }
        }
    }
    return {known.begin(), known.end()};
}

/// The outer scores of each series, whatever it is called.
std::multiset<std::vector<std::string>> figuresOf(const Study& study) {
    std::multiset<std::vector<std::string>> figures;
    for (std::size_t model = 0; model < study.models.size(); ++model) {
        for (std::size_t metric = 0; metric < study.metrics.size(); ++metric) {
            if (hasScores(study.models[model].series[metric])) {
                figures.insert(columnOf(study, Field::Outer, {model, metric}));
            }
        }
    }
    return figures;
}

/// Those of the words under which the renamed text gives other figures, with no question.
std::vector<std::string> silentlyHarmful(const std::string& text, const std::string& name,
                                         const std::vector<std::string>& words) {
    const auto figures = figuresOf(studyFrom(text));
    std::vector<std::string> harmful;
    for (const std::string& word : words) {
        const auto renamed = tryToRead(replaceAll(text, name, word));
        if (renamed && renamed->questions.empty() && figuresOf(renamed->study) != figures) {
            harmful.push_back(word);
        }
    }
    return harmful;
}

class Renaming : public testing::TestWithParam<const char*> {};

TEST_P(Renaming, AnyKnownWordLeavesTheFiguresOrBringsAQuestion) {
    EXPECT_EQ(join(silentlyHarmful(GetParam(), "Quux", knownWords()), " "), "");
}

INSTANTIATE_TEST_SUITE_P(
    Shapes, Renaming,
    testing::Values("site,auc\nOslo,0.84\nQuux,0.61\nRome,0.86\nBern,0.83",
                    "site,auc\nOslo,0.84\nRome,0.86\nBern,0.83\nQuux,0.61",
                    "site,auc\nQuux,0.61\nOslo,0.84\nRome,0.86\nBern,0.83",
                    "model,fold,auc\nSVM,1,0.81\nSVM,2,0.84\nQuux,1,0.72\nQuux,2,0.76",
                    "model,auc\nSVM,0.81\nSVM,0.84\nSVM,0.80\nQuux,0.72\nQuux,0.76\nQuux,0.75",
                    "dataset,fold,auc\niris,1,0.81\niris,2,0.84\nQuux,1,0.72\nQuux,2,0.76",
                    "fold,SVM,Quux,kNN\n1,0.81,0.72,0.63\n2,0.84,0.76,0.66\n3,0.79,0.71,0.69",
                    "fold,SVM,Quux\n1,0.81,0.72\n2,0.84,0.76\n3,0.79,0.71",
                    "model,Fold 1,Fold 2,Fold 3\nSVM,0.81,0.84,0.79\nkNN,0.63,0.66,0.69\nQuux,0.52,0.56,0.51",
                    "SVM: [0.81, 0.84, 0.79]\nQuux: [0.72, 0.76, 0.71]",
                    R"({"SVM": [0.81, 0.84, 0.79], "Quux": [0.72, 0.76, 0.71]})",
                    R"({"SVM": {"auc": [0.81, 0.84, 0.79]}, "Quux": {"auc": [0.72, 0.76, 0.71]}})"));

TEST(ReaderProperties, RenamingInAFixtureLeavesTheFiguresOrBringsAQuestion) {
    std::mt19937 random(2);
    std::size_t renamed = 0;
    for (const Fixture& fixture : fixtures()) {
        const std::string& name = fixture.study.models.back().name;
        const bool isPlainWord = name.size() > 2 && std::ranges::all_of(name, isLetter);
        if (fixture.study.models.size() < 2 || !isPlainWord) {
            continue;
        }
        // A word of another length would break aligned columns.
        std::vector<std::string> words = knownWords();
        std::erase_if(words, [&](const std::string& word) { return word.size() != name.size(); });
        EXPECT_EQ(join(silentlyHarmful(fixture.text, name, someOf(words, 20, random)), " "), "") << fixture.name;
        ++renamed;
    }
    EXPECT_GT(renamed, 3U);
}

TEST(ReaderProperties, TheOrderOfReadersChangesNothing) {
    std::mt19937 random(3);
    std::vector<TextReader> readers(allReaders().begin(), allReaders().end());
    for (const Fixture& fixture : fixtures()) {
        for (int round = 0; round < 3; ++round) {
            std::ranges::shuffle(readers, random);
            const auto proposed = orRefuse(propose({{"input", fixture.text}}, {}, readers));
            EXPECT_TRUE(orRefuse(importStudy(proposed)).study == fixture.study) << fixture.name;
        }
    }
}

TEST(ReaderProperties, TheOrderOfRolePassesChangesNothing) {
    const std::array backwards{rolePasses[2], rolePasses[1], rolePasses[0]};
    const std::array mixed{rolePasses[1], rolePasses[2], rolePasses[0]};
    for (const Fixture& fixture : fixtures()) {
        const auto proposed = orRefuse(propose({{"input", fixture.text}}, {}));
        const Interpretation table = chooseReading(proposed.front(), {}).tables.front().table;
        for (const auto& passes : {backwards, mixed}) {
            EXPECT_TRUE(mappingBy(passes, table.frame, {}) == table.mapping) << fixture.name;
        }
    }
}

} // namespace

} // namespace ncv::test
