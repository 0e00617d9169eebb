#include "tools/bench/reference_jdk.h"

#include <stdexcept>

#include "stats/plumbing/descriptor.h"
#include "stats/plumbing/environment.h"
#include "tools/plumbing/locations.h"
#include "tools/plumbing/run_process.h"

namespace peep::tools::bench {
namespace {

constexpr int kVersion = 25;

std::optional<Jdk> jdk25_at(const std::filesystem::path& home) {
  const std::optional<Jdk> jdk = jdk_at(home);
  return jdk && jdk->feature() == kVersion ? jdk : std::nullopt;
}

}  // namespace

Jdk find_or_install_jdk25() {
  if (const auto home = stats::environment_variable("PEEP_JDK25_HOME")) {
    if (const auto jdk = jdk25_at(*home)) return *jdk;
    throw std::runtime_error("PEEP_JDK25_HOME is " + *home + ", which is not a JDK 25");
  }
  if (const auto jdk = installed_jdk(kVersion)) return *jdk;

  const std::filesystem::path prefix = cache_folder() / "jdk25";
  const std::filesystem::path home = prefix / "lib/jvm";
  if (!jdk25_at(home) && find_on_path("micromamba")) {
    stats::print_message("installing conda-forge's openjdk=25 in " + prefix.string());
    run_process({"micromamba", "create", "--yes", "--quiet", "--prefix", prefix, "--override-channels", "--channel",
                 "conda-forge", "openjdk=25"});
  }
  if (const auto jdk = jdk25_at(home)) return *jdk;
  throw std::runtime_error(
      "the benchmarks compare with a JDK 25, and none was found. Install one under /usr/lib/jvm, name one in "
      "PEEP_JDK25_HOME, or put a working micromamba on PATH so that conda-forge's can be fetched.");
}

}  // namespace peep::tools::bench
