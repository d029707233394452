#include <cstdlib>

#include "io/config/reference.hpp"
#include "io/config/sweep.hpp"
#include "io/config/text.hpp"
#include "tests/io/config_fixture.hpp"

namespace maxton::io {
namespace {

using ShippedFiles = ConfigTest;

TEST_F(ShippedFiles, ExamplesDescribeThemselvesAndResolveToConfigsThatLoadAgain) {
  int examples = 0;
  for (const auto& entry : std::filesystem::directory_iterator("configs")) {
    if (entry.path().extension() != ".toml") continue;
    SCOPED_TRACE(entry.path().string());
    EXPECT_THAT(read_text(entry), testing::StartsWith("# "));
    const Config config = Sweep(entry, {}).load(0);
    EXPECT_EQ(load_copy(config.portable).resolved, config.resolved);
    ++examples;
  }
  EXPECT_GT(examples, 0);
}

TEST_F(ShippedFiles, ReferencePageMatchesTheKeys) {
  constexpr const char* kPage = "docs/config.md";
  constexpr std::string_view kEndOfProse = "-->\n";
  const std::string page = read_text(kPage);
  const std::string fresh =
      page.substr(0, page.find(kEndOfProse) + kEndOfProse.size()) + key_reference();
  if (std::getenv("MAXTON_UPDATE_DOCS") != nullptr) std::ofstream(kPage) << fresh;
  EXPECT_EQ(read_text(kPage), fresh) << "Run again with MAXTON_UPDATE_DOCS=1.";
}

}  // namespace
}  // namespace maxton::io
