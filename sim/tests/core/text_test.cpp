#include "surefoot/core/text.hpp"

#include <gmock/gmock.h>

#include <bit>
#include <cmath>
#include <random>

#include "support/scratch.hpp"
#include "surefoot/core/fields.hpp"
#include "toml/toml_file.hpp"

namespace surefoot::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

std::string utf16(std::u16string_view text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : text) {
    bytes += static_cast<char>(big_endian ? unit >> 8U : unit);
    bytes += static_cast<char>(big_endian ? unit : unit >> 8U);
  }
  return bytes;
}

TEST(DecodeText, EveryEncodingGivesTheSameText) {
  const std::string text = "a\n\u00E9\u20AC\U0001F600\n\nb";
  EXPECT_EQ(decode_text(text, "f"), text);
  EXPECT_EQ(decode_text("\uFEFFa\r\n\u00E9\u20AC\U0001F600\r\r\nb", "f"), text);
  for (const bool big_endian : {false, true}) {
    const std::u16string wide = u"a\r\n\u00E9\u20AC\U0001F600\n\nb";
    EXPECT_EQ(decode_text(utf16(wide, big_endian), "f"), text);
    EXPECT_EQ(decode_text(utf16(u"\uFEFF" + wide, big_endian), "f"), text);
  }
}

TEST(DecodeText, ReadsShortFilesAndUtf16WithOneAsciiCharacterFirst) {
  const std::vector<std::pair<std::u16string, std::string>> texts{
      {u"5", "5"},
      {u"#\u65E5\u672C", "#\u65E5\u672C"},
      {u"#\u4E00", "#\u4E00"},
      {u"\u00E9\U0001F600", "\u00E9\U0001F600"}};
  for (const bool big_endian : {false, true}) {
    EXPECT_EQ(decode_text(utf16(u"\uFEFF", big_endian), "f"), "");
    for (const auto& [wide, text] : texts) {
      EXPECT_EQ(decode_text(utf16(wide, big_endian), "f"), text);
    }
  }
  for (const std::string text : {"", "5", "\u00E9"}) {
    EXPECT_EQ(decode_text(text, "f"), text);
    EXPECT_EQ(decode_text("\uFEFF" + text, "f"), text);
  }
}

TEST(EncodeLike, KeepsTheEncodingTheMarkAndTheLineEnds) {
  const std::string text = "\u00E9\U0001F600\n";
  EXPECT_EQ(encode_like("", text), text);
  EXPECT_EQ(encode_like("\uFEFF\r", text), "\uFEFF\u00E9\U0001F600\r");
  for (const bool big_endian : {false, true}) {
    for (const std::u16string mark : {u"", u"\uFEFF"}) {
      EXPECT_EQ(encode_like(utf16(mark + u"#\u65E5\r\n", big_endian), text),
                utf16(mark + u"\u00E9\U0001F600\r\n", big_endian));
    }
  }
}

TEST(DecodeText, NamesTheLineOfBytesThatAreNotText) {
  const std::u16string lone_surrogate{u'a', u'\n', 0xDC00};
  const std::u16string cut_pair{u'a', u'\n', 0xD800};
  for (const std::string& bytes :
       {std::string("a\n\xE9 "), std::string("a\n\xC0\x80"), std::string("a\n\xED\xA0\x80"),
        std::string("a\n\xF4\x90\x80\x80"), std::string("a\n\xE2\x82"), std::string("a\n\0", 3),
        utf16(u"a\n", false) + "x", utf16(lone_surrogate, true), utf16(cut_pair, false),
        utf16(u"a\n", false) + std::string(2, '\0')}) {
    EXPECT_THAT(error_from([&] { return decode_text(bytes, "f"); }), StartsWith("f:2: "));
  }
}

TEST(Trim, DropsNoBreakSpacesButNoHalfOfALetter) {
  EXPECT_EQ(trim(" \u00A0\ta b\u00A0\r\n"), "a b");
  EXPECT_EQ(trim("\u00E0"), "\u00E0");
  EXPECT_EQ(trim(" \u00A0 "), "");
}

TEST(FormatNumber, PrintsEverydayNumbersPlainly) {
  EXPECT_EQ(format_number(400), "400");
  EXPECT_EQ(format_number(4e6), "4000000");
  EXPECT_EQ(format_number(0.0001), "0.0001");
  EXPECT_EQ(format_number(0.1 + 0.2), "0.30000000000000004");
  EXPECT_EQ(format_number(-0.0), "-0");
  EXPECT_EQ(format_number(1e300), "1e+300");
}

TEST(FormatNumber, ReadsBackToTheSameBits) {
  std::mt19937_64 random(1);
  for (int i = 0; i < 20'000; ++i) {
    const auto any = std::bit_cast<double>(random());
    if (!std::isfinite(any)) continue;
    int exponent = 0;
    for (const double number : {any, std::ldexp(std::frexp(any, &exponent), i % 90 - 25)}) {
      ASSERT_EQ(parse_number(format_number(number), ""), number);
    }
  }
}

TEST(ParseNumber, NamesTheCause) {
  const auto error = [](const char* text) {
    return error_from([&] { return parse_number(text, "f:1"); });
  };
  EXPECT_EQ(parse_number(" +1.5e2 ", ""), 150);
  EXPECT_EQ(error("0,5"), "f:1: '0,5' has a decimal comma; write 0.5");
  EXPECT_THAT(error("\u22125"), HasSubstr("typographic dash"));
  EXPECT_THAT(error(""), HasSubstr("missing"));
  for (const char* text : {"nan", "-inf", "1e999"}) EXPECT_THAT(error(text), HasSubstr("finite"));
  for (const char* text : {"4px", "+-1", "+"}) EXPECT_THAT(error(text), HasSubstr("isn't a num"));
}

TEST(ParseCount, TakesWholeNumbersThatFit) {
  EXPECT_EQ(parse_count("18446744073709551615", ""), UINT64_MAX);
  for (const char* text : {"18446744073709551616", "-1", "1.5", ""}) {
    EXPECT_THROW(static_cast<void>(parse_count(text, "")), Error) << text;
  }
}

TEST(ParseCoordinates, StopAtTheLimit) {
  EXPECT_EQ(parse_point("-4000000, 2.5", ""), (Vec2{-4e6, 2.5}));
  EXPECT_EQ(parse_rect("1,2,3,4", ""), (Rect{1, 2, 4, 6}));
  EXPECT_EQ(parse_rect("-4e6,0,8e6,1", ""), (Rect{-4e6, 0, 4e6, 1}));
  EXPECT_THAT(error_from([] { return parse_point("4000001,0", ""); }), HasSubstr("4,000,000"));
  EXPECT_THAT(error_from([] { return parse_point("1,5,2", ""); }), HasSubstr("decimal comma"));
  EXPECT_THAT(error_from([] { return parse_rect("4e6,0,1,1", ""); }), HasSubstr("4,000,000"));
  EXPECT_THAT(error_from([] { return parse_rect("0,0,-1,1", ""); }), HasSubstr("no area"));
}

TEST(Suggest, OffersTheNearestOrElseAll) {
  const std::vector<std::string> known{"jump.speed", "jump.coyote_ticks", "up"};
  EXPECT_EQ(suggest("JUMP.SPEDE", known), "did you mean 'jump.speed'?");
  EXPECT_EQ(suggest("coyote", known), "did you mean 'jump.coyote_ticks'?");
  EXPECT_EQ(suggest("pu", known), "did you mean 'up'?");
  EXPECT_EQ(suggest("zz", known), "choose from jump.speed, jump.coyote_ticks, up");
}

TEST(FormatValue, NamesWhatItCanAndPrintsTheRestAsNumbers) {
  const Field choice{"pose", FieldKind::kChoice, {"idle", "run"}};
  const Field set{"events", FieldKind::kSet, {"jump", "land"}};
  EXPECT_EQ(format_value(choice, 1), "run");
  EXPECT_EQ(format_value(choice, 2), "2");
  EXPECT_EQ(format_value(choice, -1), "-1");
  EXPECT_EQ(format_value(set, 0), "");
  EXPECT_EQ(format_value(set, 7), "jump|land|bit2");
}

std::string toml_error(const std::string& text) {
  return error_from([&] { return parse_toml(text, "f.toml"); });
}

TEST(Toml, NamesADecimalCommaOnlyWhereThereIsOne) {
  EXPECT_THAT(toml_error("a = 1\nb = -4,5\n"), StartsWith("f.toml:2: TOML has no decimal comma"));
  EXPECT_THAT(toml_error("a = [4,5] x"), StartsWith("f.toml:1: this isn't valid TOML"));
}

TEST(Toml, NamesTheCauseOfCommonSlips) {
  const std::vector<std::pair<std::string, std::string>> slips{
      {"a = {b = 4,5}", "decimal comma"},
      {"a = [1,05, 2]", "decimal comma"},
      {"a = [1,5; 2,5]", "decimal comma"},
      {"a = \u201Cb\u201D", "typographic quotes"},
      {"a = [\u22121, 5]", "typographic dash"},
      {"a = .5", "a digit on each side"},
      {"a = [5., 1]", "a digit on each side"},
      {"a = ice # cold", "as in \"ice\""},
      {"a: 4", "not a colon"},
      {"// a", "starts with #"},
      {"```toml", "code fence"},
      {"a = '\u201C1,5' x # \u2212", "isn't valid TOML"},
  };
  for (const auto& [line, cause] : slips) {
    EXPECT_THAT(toml_error("\n" + line),
                ::testing::AllOf(StartsWith("f.toml:2: "), HasSubstr(cause)));
  }
}

TEST(Toml, ReadsWhatCanMeanOnlyOneThing) {
  const auto parse = [](std::string_view text) { return parse_toml(text, "f.toml"); };
  EXPECT_EQ(parse("a\u00A0=\u202F[True, FALSE]"), parse("a = [true, false]"));
  EXPECT_EQ(parse(R"(a = "..\tunings\new\up.toml")"), parse(R"(a = '..\tunings\new\up.toml')"));
  EXPECT_EQ(parse(R"(a = "\\\"\u0041")"), parse(R"(a = '\"A')"));
  EXPECT_EQ(parse("a = 'True\u00A0'")["a"].value_or(std::string()), "True\u00A0");
}

TEST(Toml, RefusesDeepNestingButNotMarksInTextOrComments) {
  std::string key = "a";
  for (int i = 0; i < 100'000; ++i) key += ".a";
  EXPECT_THAT(toml_error("\n" + key + " = 1"), StartsWith("f.toml:2: this is past the limit"));
  EXPECT_EQ(toml_error("a = " + std::string(64, '[') + std::string(64, ']')), "no error");
  EXPECT_THAT(toml_error("a = " + std::string(65, '[')), HasSubstr("64 levels"));
  EXPECT_EQ(toml_error("a = \"\\\"" + key + "\" # " + key + "\nb = '''\n'" + key + "''''"),
            "no error");
}

TEST(Toml, HeadersDottedKeysAndBracketsAddUpToTheLimitOfNesting) {
  const auto nested = [](std::size_t lists) {
    // Two levels from the header, one from the key, and two from the inline table and its key.
    return "[a.b]\nc.d = {e.f = " + std::string(lists, '[') + "0.5" + std::string(lists, ']') +
           "}\n";
  };
  EXPECT_EQ(toml_error(nested(59) + "g = [[1]]"), "no error");
  EXPECT_THAT(toml_error(nested(60)), StartsWith("f.toml:2: this is past the limit of 64"));
}

TEST(Toml, EveryOneLetterMistakeIsReadOrRefusedAtALine) {
  const std::string text = "a = \"b\"\n[c.d]\ne = [1, -2.5e3, {f = true}]\n[[g]]\n'h' = 0x1\n";
  for (std::size_t at = 0; at < text.size(); ++at) {
    for (const std::string typo : {"", "[", "]", "{", "=", ".", ",", "\"", "\n", "-", "\u00A0"}) {
      for (const std::string& rest : {text.substr(at + 1), std::string()}) {
        std::string mistyped = text.substr(0, at);
        mistyped.append(typo).append(rest);
        ASSERT_THAT(toml_error(mistyped), ::testing::AnyOf("no error", StartsWith("f.toml:")));
      }
    }
  }
}

TEST(Toml, KeysAndTypesAreCheckedAtTheirLine) {
  const toml::table table = parse_toml("Speed = 2\nname = 3\nhuge = inf\n", "f.toml");
  EXPECT_EQ(as_number(*find_key(table, "speed"), "speed"), 2);
  EXPECT_EQ(error_from([&] { return as_text(*find_key(table, "name"), "name"); }),
            "f.toml:2: 'name' must be text in quotes");
  EXPECT_EQ(error_from([&] { return as_number(*find_key(table, "huge"), "huge"); }),
            "f.toml:3: 'huge' must be a finite number");
  EXPECT_EQ(error_from([&] {
              check_keys(table, {"speed", "names", "huge"});
            }),
            "f.toml:2: unknown key 'name'; did you mean 'names'?");
  EXPECT_THAT(error_from([] { check_keys(parse_toml("a = 1\nA = 2", "f"), {"a"}); }),
              HasSubstr("twice"));
}

}  // namespace
}  // namespace surefoot::testing
