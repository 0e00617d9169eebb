#pragma once

#include <span>
#include <string>

namespace peep::vm {

class Release;

std::span<const Release* const> known_releases();

// Makes the JDK whose launcher has loaded this library the `release`, and returns its home. Any launcher can be pointed
// at Peep, so this throws std::runtime_error for one that it cannot run on.
std::string adopt_launchers_jdk();

}  // namespace peep::vm
