#include "vm/instruments/explore/perspective.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "vm/instruments/subject/names.h"
#include "vm/instruments/subject/scaffolding.h"
#include "vm/jdk/common/apart.h"
#include "vm/jdk/common/landmarks.h"
#include "vm/jdk/common/memory_model.h"
#include "vm/runtime/library.h"

namespace peep::vm::explore {
namespace {

using Depth = Perspective::Depth;

constexpr size_t kMostCalls = 100;

std::string bare_position(Position position) {
  constexpr std::string_view kPrefix = "\tat ";
  const std::string line = format_position(position);
  return line.substr(kPrefix.size(), line.size() - kPrefix.size() - 1);
}

Depth depth_within(const Method& method) {
  if (library::is_linkage(method) || ApartMethods::contain(method)) return Depth::linkage;
  if (is_users(*method.owner)) return Depth::closed;
  const landmarks::Sharing sharing = landmarks::sharing_of(method);
  if (sharing == landmarks::Sharing::conduit) return Depth::variable;
  return sharing == landmarks::Sharing::unguarded ? Depth::open : Depth::closed;
}

}  // namespace

Perspective::Perspective(const Actor& actor) : Perspective(calls_of(actor, kMostCalls)) {}

Perspective::Perspective(const std::vector<Position>& calls) {
  const auto is_subjects = [](Position at) { return is_subject(author_of(*at.method->owner)); };
  const auto own = std::ranges::find_if(calls, is_subjects);
  if (own == calls.end()) return;
  depth = Depth::own;
  const Position* innermost = nullptr;
  for (auto at = calls.begin(); at != own; ++at) {
    const Method& method = *at->method;
    depth = std::max(depth, depth_within(method));
    is_update |= landmarks::is_unsafe(*method.owner) && landmarks::mode_of_unsafe_method(method.name).is_update;
    if (method.is_hidden() || landmarks::is_plumbing(*method.owner)) continue;
    callee = &method;
    if (innermost == nullptr) innermost = &*at;
  }
  // A method reference has no line of its own.
  const auto line =
      std::find_if(own, calls.end(), [&](Position at) { return is_subjects(at) && !at.method->is_hidden(); });
  if (line != calls.end()) program_place = bare_position(*line);
  const bool shows_jdk = innermost != nullptr && (depth == Depth::open || program_place.empty());
  place = shows_jdk ? bare_position(*innermost) : std::exchange(program_place, {});
}

std::string Perspective::call() const {
  if (callee == nullptr) return "";
  const std::string owner = name_class(*callee->owner);
  return callee->is_constructor() ? "new " + owner : fmt::format("{}.{}", owner, callee->name);
}

std::vector<Position> visible_calls(const Actor& actor) {
  return calls_of(actor, kMostCalls, [](const Method& method) { return !method.is_hidden(); });
}

}  // namespace peep::vm::explore
