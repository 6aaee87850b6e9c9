#include "io/table.hpp"

#include <gmock/gmock.h>

#include "io/sample_name.hpp"
#include "io/text.hpp"
#include "support/scratch.hpp"

namespace ridgeq::io {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Rows = std::vector<std::pair<std::string, std::optional<double>>>;

Rows read(std::string_view text) {
  const test::Scratch scratch;
  TableReader table(scratch.write("t.csv", text), {kFileColumn, {"score"}});
  const std::size_t file = table.column(kFileColumn), score = table.column({"score"});
  Rows rows;
  while (table.next()) rows.emplace_back(table.text(file), table.number(score));
  return rows;
}

std::string error(std::string_view text) {
  return test::error_of([&] { read(text); });
}

std::string utf16(std::u16string_view text, bool big_endian = false) {
  std::string bytes;
  for (const char16_t unit : u"\uFEFF" + std::u16string(text)) {
    bytes += char(big_endian ? unit >> 8 : unit);
    bytes += char(big_endian ? unit : unit >> 8);
  }
  return bytes;
}

TEST(Table, ReadsFilesAsPeopleSaveThem) {
  const Rows expected = {{"é.png", 1234.5}, {"b.png", std::nullopt}};
  for (const std::string& text : std::vector<std::string>{
           "file,score\né.png,1234.5\nb.png,\n",
           "\xEF\xBB\xBF\"Filename\",SCORE\r\n\"é.png\",1.2345E+03\r\n\"b.png\",NA",
           "file,score\ré.png,+1234.5\rb.png,NaN\r",
           "Scores, \"May\n\nsep=;\nScore ; File Name;\n1234,5; é.png;\n;;\n  \n;b.png;\n",
           "file\tscore\né.png\t1 234,5\nb.png\t\n",
           "file;score\né.png;1.234,5\nb.png;#N/A\n",
           "```csv\nfile,score\né.png, \"1,234.5\"\nfile,score\nb.png,null\n```\n",
           utf16(u"file\tscore\r\né.png\t1234.5\r\nb.png\t\r\n"),
           utf16(u"file,score\né.png,1234.5\nb.png,\n", true),
       }) {
    EXPECT_EQ(read(text), expected) << text;
  }
}

TEST(Table, ReadsBackWhatCsvFieldWrote) {
  for (const std::string name : {"a,b", "say \"hi\"", "two\nlines", "=1+1", "'-x", "-", "it's", "a;b"}) {
    EXPECT_EQ(read("file,score\n" + csv_field(name) + ",1\n"), (Rows{{name, 1}}));
  }
}

TEST(Table, RowsMayStraddleChunks) {
  std::u16string text = u"file,score\r\n";
  for (int row = 0; row < 20000; ++row) text += u"\U0001F446a,77\r\n";
  EXPECT_EQ(read(utf16(text)), Rows(20000, {"\U0001F446a", 77}));
}

TEST(Table, OtherNumbersSettleADoubtfulComma) {
  EXPECT_EQ(read("file,score\na,\"1,234\"\nb,\"0,5\"\n"), (Rows{{"a", 1.234}, {"b", 0.5}}));
  EXPECT_EQ(read("file;score\na;1,234\n"), (Rows{{"a", 1.234}}));
  EXPECT_THAT(error("file,score\na,987\nb,\"1,234\"\n"), HasSubstr("line 3: the comma in \"1,234\" may mark"));
  EXPECT_THAT(error("file;score\na;1.234\nb;0,5\n"), HasSubstr("mix decimal points and commas"));
}

TEST(Table, NamesTheCause) {
  EXPECT_THAT(error(""), HasSubstr("it is empty"));
  EXPECT_THAT(error("file,quality\na,1\n"), HasSubstr("score, but it starts with \"file,quality\""));
  EXPECT_THAT(error("file,score,Score\n"), HasSubstr("more than one column \"score\""));
  EXPECT_THAT(error("file,score\r\n\r\na,high\r\n"), HasSubstr("line 3: \"high\" in the column \"score\" is not a"));
  EXPECT_THAT(error("file,score\na,inf\n"), HasSubstr("is not a number"));
  EXPECT_THAT(error("file;score\na;1,2,3\n"), HasSubstr("is not a number"));
  EXPECT_THAT(error("file,score\na,12,5\n"), HasSubstr("3 cells and the header 2"));
  EXPECT_THAT(error("file,score\na\n"), HasSubstr("complete the row"));
  EXPECT_THAT(error("file,score\n\"a,1\nb,2\n"), HasSubstr("line 2: a quote is opened"));
  EXPECT_THAT(error(std::string("PK\3\4\0\0", 6)), HasSubstr("not plain text"));
  EXPECT_THAT(error(std::string(3 << 20, 'a')), HasSubstr("longer than the limit"));
}

TEST(Table, ReadsFlags) {
  const test::Scratch scratch;
  TableReader table(scratch.write("t.csv", "mated,x\n1\nFALSE\n1.0\nImpostor\n,x\n2\n"), {{"mated"}});
  for (const std::optional<bool> flag : std::vector<std::optional<bool>>{true, false, true, false, {}}) {
    ASSERT_TRUE(table.next());
    EXPECT_EQ(table.flag(0), flag);
  }
  ASSERT_TRUE(table.next());
  EXPECT_THAT(test::error_of([&] { return table.flag(0); }), HasSubstr("must be 1 or 0"));
}

std::vector<std::string> listed(std::string_view text) {
  const test::Scratch scratch;
  ListReader list(scratch.write("list.txt", text));
  std::vector<std::string> paths;
  while (const auto path = list.next()) paths.push_back(*path);
  return paths;
}

TEST(List, TakesLinesOrAFileColumn) {
  EXPECT_THAT(listed("a, b.png\r\n\r\n \"c d.png\" \re;f.png"), ElementsAre("a, b.png", "c d.png", "e;f.png"));
  EXPECT_THAT(listed(utf16(u"é.png\r\n")), ElementsAre("é.png"));
  EXPECT_THAT(listed("score;File\n3;a.png\n4;\"b;c.png\"\n"), ElementsAre("a.png", "b;c.png"));
  EXPECT_THAT(listed(""), ElementsAre());
}

TEST(SampleName, TheFingerEndsAtTheLastUnderscore) {
  EXPECT_EQ(finger_of("set_a/101_3.png"), "101");
  EXPECT_EQ(finger_of("C:\\my_prints\\012_3_1.tif"), "012_3");
  EXPECT_EQ(finger_of("set_a/print.png"), std::nullopt);
  EXPECT_EQ(without_extension("a.b/c.d.png"), "a.b/c.d");
  EXPECT_EQ(without_extension("a.b/c"), "a.b/c");
}

}  // namespace
}  // namespace ridgeq::io
