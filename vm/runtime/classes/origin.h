#pragma once

#include <cstdint>
#include <set>
#include <string>

namespace peep::vm {

struct Class;
struct Definition;

// Where classes came from: a module of the JDK, a jar or a folder. The name has no path, so it is the same on every
// machine.
struct Origin {
  enum class Maker : uint8_t { jdk, peep, user };

  std::string name;
  Maker maker;

  auto operator<=>(const Origin&) const = default;  // NOLINT(modernize-use-nullptr): a false finding
};

// For a class that is being defined. Origins are never freed.
const Origin& origin_for(const Class& cls, const Definition& definition);

const std::set<Origin>& origins();

}  // namespace peep::vm
