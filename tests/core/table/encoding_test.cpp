#include "core/base/diagnostic.h"
#include "core/base/result.h"
#include "core/base/unicode.h"
#include "core/table/encoding.h"

#include <gmock/gmock.h>

#include <string>
#include <utility>
#include <vector>

namespace ncv::test {
namespace {

using namespace std::string_literals;

// The bytes are those that Python's str.encode gives.
TEST(Encoding, IsDetectedAndNamed) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"R\xC2\xB2\r\n", "UTF-8"},
        {"\xEF\xBB\xBFR\xC2\xB2\n", "UTF-8"},
        {"R\xB2\r", "Windows-1252"},
        {"\xFF\xFER\0\xB2\0\n\0"s, "UTF-16LE"},
        {"\xFE\xFF\0R\0\xB2\0\n"s, "UTF-16BE"},
        {"R\0\xB2\0\n\0"s, "UTF-16LE"},
        {"\xFF\xFE\0\0R\0\0\0\xB2\0\0\0\n\0\0\0"s, "UTF-32LE"}};
    for (const auto& [bytes, encoding] : cases) {
        const DecodedText decoded = decodeText(bytes);
        EXPECT_EQ(decoded.text, "R²\n") << encoding;
        EXPECT_EQ(decoded.encoding, encoding);
    }
}

TEST(Encoding, TheFirstAccentMayComeLate) {
    for (const std::size_t before : {65'534, 65'535, 200'000}) {
        const std::string ascii(before, '1');
        EXPECT_EQ(decodeText(ascii + "é\n").text.substr(before), "é\n");
        EXPECT_EQ(decodeText(ascii + "\xE9\n").text.substr(before), "é\n");
    }
}

TEST(Encoding, AStatedOneIsUsedOrRefusedWithTheLine) {
    EXPECT_EQ(decodeText("\xA3\xF3"
                         "d\x9F",
                         "Windows-1250")
                  .text,
              "Łódź");
    EXPECT_EQ(decodeText("\x93\x8C\x8B\x9E", "Shift_JIS").text, "東京");

    const Diagnostic refusal = attempt([] { return decodeText("fold\n1\nZ\xFCrich\n", "UTF-8"); }).error();
    EXPECT_EQ(refusal.code, "wrong_encoding");
    EXPECT_EQ(refusal.place.line, 3U);
}

TEST(Encoding, APictureIsNoText) {
    EXPECT_EQ(attempt([] { return decodeText("\x89PNG\r\n\x1A\n\0\0\0\rIHDR"s); }).error().code, "not_text");
}

// Python's str.casefold and unicodedata.east_asian_width agree.
TEST(Unicode, FoldsCaseAndMeasuresWidth) {
    EXPECT_EQ(caseFolded("STRASSE Ö"), caseFolded("straße o\u0308"));
    EXPECT_EQ(displayWidth("東京e\u0301"), 5U);
    EXPECT_EQ(shortened("αβγδε", 3), "αβ…");
}

} // namespace

} // namespace ncv::test
