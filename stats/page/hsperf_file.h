// HotSpot's performance data, version 2.0: the file /tmp/hsperfdata_USER/PID, which jps and jstat map.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "stats/plumbing/mapped_file.h"

namespace peep::stats {

enum class HsperfUnit : uint8_t { bytes = 2, ticks = 3, events = 4, text = 5, hertz = 6 };

struct HsperfText {
  const char* name;
  std::string_view value;
};

struct HsperfNumber {
  const char* name;
  HsperfUnit unit;
  int64_t value;
};

// Destroying it leaves the file, as a forked child must.
class HsperfFile {
 public:
  // Also clears the files of dead VMs. Null if the folder is not safe to use, by HotSpot's rules.
  static std::unique_ptr<HsperfFile> open(std::span<const HsperfText> texts, std::span<const HsperfNumber> numbers);

  // The same numbers as at first, in the same order. Each is stored whole, but the format has no lock over all.
  void post(std::span<const HsperfNumber> numbers);

  void remove_file() const;

 private:
  HsperfFile(Descriptor folder, MappedFile file, std::vector<size_t> offsets)
      : folder_(std::move(folder)), file_(std::move(file)), offsets_(std::move(offsets)) {}

  Descriptor folder_;
  MappedFile file_;
  std::vector<size_t> offsets_;
};

}  // namespace peep::stats
