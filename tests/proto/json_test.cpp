#include <map>

#include <gmock/gmock.h>

#include "fairness/mode.h"
#include "proto/json_reader.h"
#include "proto/json_writer.h"

namespace fairdeal {
namespace {

template <class T>
std::string complaint_about(std::string_view text) {
  try {
    const JsonDocument document(text);
    document.root()["x"].as<T>();
  } catch (const BadJson& fault) {
    return fault.what();
  }
  return "none";
}

std::string canonical_of(std::string_view text) {
  const JsonDocument document(text);
  return document.root().canonical();
}

TEST(JsonWriter, WritesPokersTypes) {
  const std::string text = json_text([](JsonObject& json) {
    json.field("chips", Chips{-5}).field("seat", Seat{3}).field("mode", Mode::per_hand);
    json.field("cards", std::vector{*parse_card("As"), *parse_card("2c")});
    json.field("time", Time{Millis{7}}).field("raw", RawJson{"[1]"}).field("no", false);
    json.field("map", std::map<std::string, int>{{"a\"", 1}});
    json.objects("list", std::vector{1, 2}, [](JsonObject& item, int n) { item.field("n", n); });
  });
  EXPECT_EQ(text, R"({"chips":-5,"seat":3,"mode":"per-hand","cards":["As","2c"],"time":7,)"
                  R"("raw":[1],"no":false,"map":{"a\"":1},"list":[{"n":1},{"n":2}]})");
}

TEST(JsonWriter, LeavesOutWhatIsNotSet) {
  const std::string text = json_text([](JsonObject& json) {
    json.field("a", std::optional<int>()).flag("b", false).field_if_set("c", no_chips);
    json.field("d", std::optional(0)).flag("e", true);
  });
  EXPECT_EQ(text, R"({"d":0,"e":true})");
}

TEST(JsonWriter, EscapesOnlyWhatRfc8785Escapes) {
  EXPECT_EQ(json_text(std::string("\"\\/\b\f\n\r\t\x1f\x7f\0é", 13)),
            "\"\\\"\\\\/\\b\\f\\n\\r\\t\\u001f\x7f\\u0000é\"");
}

TEST(JsonReader, NumbersNeverConvertSilently) {
  for (const std::string number : {"1.9", "1.0", "-1", "true", "\"1\"", "4294967297",
                                   "18446744073709551615", "99999999999999999999"}) {
    EXPECT_EQ(complaint_about<int>("{\"x\":" + number + "}"),
              "`x` must be a whole number from 0 to 2147483647.");
  }
  EXPECT_EQ(complaint_about<Chips>(R"({"x":9007199254740991})"), "none");
  EXPECT_NE(complaint_about<Chips>(R"({"x":9007199254740992})"), "none");
}

TEST(JsonReader, NamesTheFieldAtFault) {
  EXPECT_EQ(complaint_about<bool>("{}"), "`x` is missing.");
  EXPECT_EQ(complaint_about<bool>("[]"), "The JSON must be an object.");
  EXPECT_EQ(complaint_about<std::vector<Seat>>(R"({"x":[1,11]})"),
            "`x[1]` must be a whole number from 1 to 10.");
  EXPECT_EQ(complaint_about<Mode>(R"({"x":"fair"})"),
            "`x` must be one of table-seed, per-hand, sealed, csprng.");
}

TEST(JsonReader, RefusesAmbiguousAndBrokenText) {
  using testing::HasSubstr;
  EXPECT_EQ(complaint_about<int>(R"({"x":1,"\u0078":2})"), "The key `x` appears twice.");
  EXPECT_EQ(complaint_about<int>(R"({"<\n":1,"<\n":2})"), "The key `?` appears twice.");
  EXPECT_THAT(complaint_about<int>(std::string("{\"x\":1}\0junk", 12)), HasSubstr("NUL"));
  EXPECT_THAT(complaint_about<int>(std::string(100'000, '[')), HasSubstr("16 levels"));
  for (const char* text : {"", "{\"x\":1e999}", "{\"x\":\"\xff\"}", "{} {}", R"(["\ud800"])"}) {
    EXPECT_THAT(complaint_about<int>(text), HasSubstr("is not valid JSON"));
  }
}

TEST(CanonicalJson, SortsKeysByUtf16AndDropsSpaces) {
  EXPECT_EQ(canonical_of(R"({ "b": [ 1, [], null, true ], "a": { "z": "\u0041\/" } })"),
            R"({"a":{"z":"A/"},"b":[1,[],null,true]})");
  EXPECT_EQ(canonical_of(R"({"\ufb33":1,"\ud83d\ude00":2,"\u20ac":3})"),
            "{\"\u20ac\":3,\"\U0001F600\":2,\"\ufb33\":1}");
}

TEST(CanonicalJson, WritesNumbersAsEcmaScriptDoes) {
  EXPECT_EQ(canonical_of("[333333333.33333329,1E30,4.50,2e-3,1e-7,0.000001,-0.0,1e2,1e20,1e21,"
                         "9007199254740993,-1.5e-9]"),
            "[333333333.3333333,1e+30,4.5,0.002,1e-7,0.000001,0,100,100000000000000000000,1e+21,"
            "9007199254740992,-1.5e-9]");
}

}  // namespace
}  // namespace fairdeal
