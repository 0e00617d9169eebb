#include "tools/launcher/class_cache.h"

#include <catch2/catch.hpp>

#include "tests/support/sandbox.h"

namespace peep::tools {
namespace {

void write_one_class(const std::filesystem::path& entry, const std::filesystem::path& /*scratch*/) {
  std::ofstream(entry / "A.class") << "first";
}

TEST_CASE("a compile that is under way is not swept up by another, and the first to finish wins") {
  const testing::TempFolder folder;
  const ClassCache cache(folder.path());
  cache.add("key", [&](const std::filesystem::path& entry, const std::filesystem::path& /*scratch*/) {
    cache.add("key", write_one_class);
    CHECK(std::ofstream(entry / "A.class") << "second");
  });
  CHECK(testing::read_file(cache.entry("key") / "A.class") == "first");
  CHECK(folder.entry_count() == 1);
}

TEST_CASE("a cache among other users' folders is used only while it is private") {
  const testing::TempFolder shared;
  const ClassCache cache = ClassCache::under_shared_folder(shared.path());
  cache.add("key", write_one_class);
  CHECK(cache.has("key"));
  std::filesystem::permissions(cache.entry("key").parent_path(), std::filesystem::perms::all);
  CHECK_FALSE(cache.has("key"));
  CHECK_THROWS_AS(cache.add("other", write_one_class), UnusableCache);
}

}  // namespace
}  // namespace peep::tools
