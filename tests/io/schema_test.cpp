// The schema's machinery, on keys of the test's own.

#include "io/config/schema.hpp"

#include <gmock/gmock.h>

#include "io/config/config.hpp"
#include "io/config/edition.hpp"
#include "io/config/numbers.hpp"
#include "io/config/structure.hpp"
#include "io/config/toml_syntax.hpp"
#include "io/config/writer.hpp"
#include "tests/io/config_fixture.hpp"

namespace maxton::io {
namespace {

using testing::ElementsAre;

const Key& rules() {
  static const Key kRepeat{.name = "repeat",
                           .kind = Kind::table,
                           .keys = {{.name = "count", .kind = Kind::integer, .required = true}}};
  static const Key kRules{
      .kind = Kind::table,
      .keys = {{.name = "corners", .dimension = Dimension::length, .count = Count::pairs},
               {.name = "heading", .count = Count::three, .choices = {"up"}},
               {.name = "closed", .kind = Kind::boolean, .fallback = "true"},
               {.name = "gap",
                .dimension = Dimension::length,
                .count = Count::one_or_three,
                .fallback = R"("1 mm")"},
               {.name = "style",
                .kind = Kind::choice,
                .choices = {"plain", "dotted"},
                .fallback = R"("plain")"},
               {.name = "width", .only_if = {"style", {"plain"}}},
               {.name = "parts", .kind = Kind::table_list, .keys = {{.name = "mass"}, kRepeat}}}};
  return kRules;
}

Node read(std::string_view inline_table) {
  Node root = parse_value(inline_table).value();
  complete(root, rules(), {});
  convert_numbers(root, {});
  return root;
}

std::string counted(std::string_view inline_table) {
  return write_config(read(inline_table), [](const Node& value, const Node& table) {
    return counted_meaning(value, table, Edition::current);
  });
}

TEST(Schema, ReadsPointsFlagsAndWordsForNumbers) {
  const Node root = read("{corners = [[0, '2 mm'], [1, 3]], heading = 'up', width = 2}");
  EXPECT_THAT(root["corners"].points(), ElementsAre(Vec3{0, 2e-3, 0}, Vec3{1, 3, 0}));
  EXPECT_TRUE(root["heading"].is_choice());
  EXPECT_TRUE(root["closed"].flag());
  EXPECT_THAT(read("{heading = [1, 0, 2]}")["heading"].numbers(), ElementsAre(1, 0, 2));
}

TEST(Schema, WritesNestedTablesUnderTheirEntry) {
  EXPECT_EQ(counted("{parts = [{mass = 1}, {repeat = {count = 2}}]}"),
            "\n[[parts]]\nmass = 1 \n\n[[parts]]\n\n[parts.repeat]\ncount = 2\n");
}

TEST(Schema, DefaultsDoNotCountHoweverTheyAreSpelled) {
  EXPECT_EQ(counted("{}"), "");
  EXPECT_EQ(counted("{closed = true, style = 'plain', gap = [0.001, '1 mm', '1000 um']}"), "");
  EXPECT_NE(counted("{gap = [0.001, 0.001, 0.002]}"), "");
  EXPECT_NE(counted("{closed = false}"), "");
}

TEST(Schema, NamesWhatIsWrong) {
  for (const Mistake& mistake : std::vector<Mistake>{
           {"{corners = [1, 2]}", "corners.0: is 1, but the key takes a list of lists of two"},
           {"{corners = [[1, 2, 3]]}", "corners.0: is [1, 2, 3]"},
           {"{corners = []}", "corners: is []"},
           {"{corners = [[1, '2 s']]}", "corners.0.1: \"2 s\" is a time"},
           {"{heading = 'down'}", "must be \"up\", or a list of three values"},
           {"{closed = 'yes'}", "must be true or false"},
           {"{style = 'dotted', width = 1}", "applies only with style = \"plain\""},
           {"{parts = {mass = 1}}", "must be a list of tables, [{ mass, repeat }]"},
           {"{parts = [{repeat = {}}]}", "parts.0.repeat.count: is missing"},
       }) {
    EXPECT_THAT([&] { read(mistake.input); },
                testing::ThrowsMessage<InputError>(testing::HasSubstr(mistake.message)));
  }
}

}  // namespace
}  // namespace maxton::io
