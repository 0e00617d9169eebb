#include "vm/reporting/profile_report.h"

#include <fmt/core.h>

#include "vm/profile/allocations.h"
#include "vm/profile/bytecodes.h"
#include "vm/profile/locks.h"
#include "vm/profile/profiling.h"
#include "vm/profile/throws.h"
#include "vm/profile/time.h"
#include "vm/reporting/json_list.h"

namespace peep::vm {
namespace {

constexpr std::string_view kNextRow = ",\n    ";

// Lists only the methods and stacks that some row names.
class ProfileWriter {
 public:
  std::string write() {
    JsonList profiles(",\n  ");
    // The exit's own collection comes last, so that it is in no other profile.
    if (profiling.time) profiles.add(R"("time": )" + time_rows());
    if (profiling.locks) profiles.add(R"("locks": )" + lock_rows());
    if (profiling.bytecodes) profiles.add(R"("bytecodes": )" + bytecode_rows());
    if (profiling.throws) profiles.add(R"("throws": )" + throw_rows());
    if (profiling.allocations) profiles.add(R"("alloc": )" + allocation_rows());
    return ",\n  \"methods\": " + methods_.array() + ",\n  \"stacks\": " + stacks_.array() +
           ",\n  \"profiles\": " + profiles.object();
  }

 private:
  int method_index(MethodId id) {
    const auto [found, is_new] = method_indices_.try_emplace(id, method_indices_.size());
    if (is_new) {
      const MethodRecord& method = method_record(id);
      methods_.add(fmt::format(R"({{"class": {}, "name": {}, "descriptor": {}, "file": {}}})",
                               stats::json_string(method.owner), stats::json_string(method.name),
                               stats::json_string(method.descriptor), stats::json_string(method.file)));
    }
    return found->second;
  }

  int stack_index(StackId stack) {
    if (stack == kNoStack) return -1;
    if (const auto found = stack_indices_.find(stack); found != stack_indices_.end()) return found->second;
    const StackNode node = stack_node(stack);
    const int parent = stack_index(node.parent);
    stacks_.add(fmt::format("[{}, {}]", parent, method_index(node.method)));
    return stack_indices_.emplace(stack, stack_indices_.size()).first->second;
  }

  std::string row(PlaceId id, std::string_view members) {
    const Place& place = place_of(id);
    std::string text = fmt::format(R"({{"stack": {}, "line": {}, )", stack_index(place.stack), place.line);
    if (place.via != kNoMethod && (place.is_linkage == 0 || place.via != kGeneratedCode)) {
      text += fmt::format(R"("via": {}, )", method_index(place.via));
    }
    if (place.is_linkage != 0) text += R"("linkage": true, )";
    return text.append(members) + "}";
  }

  std::string site(MethodId method, int line) {
    return fmt::format(R"({{"method": {}, "line": {}}})", method_index(method), line);
  }

  static std::string quoted(NameId name) { return stats::json_string(name_text(name)); }

  std::string allocation_rows() {
    count_live_objects();
    JsonList rows(kNextRow);
    for (const auto& [key, counts] : lasting<AllocationRows>()) {
      rows.add(row(key.place, fmt::format(R"("class": {}, "objects": {}, "bytes": {}, "survived_objects": {}, )"
                                          R"("survived_bytes": {}, "live_objects": {}, "live_bytes": {})",
                                          quoted(key.cls), counts.allocated.objects, counts.allocated.bytes,
                                          counts.survived.objects, counts.survived.bytes, counts.live.objects,
                                          counts.live.bytes)));
    }
    return rows.array();
  }

  std::string bytecode_rows() {
    JsonList rows(kNextRow);
    for (const auto& [place, work] : finish_bytecodes()) {
      if (work.bytecodes == 0 && work.calls == 0) continue;
      rows.add(row(place, fmt::format(R"("bytecodes": {}, "calls": {})", work.bytecodes, work.calls)));
    }
    return rows.array();
  }

  std::string throw_rows() {
    JsonList rows(kNextRow);
    for (const auto& [key, count] : lasting<ThrowRows>()) {
      if (count == 0) continue;
      std::string members = fmt::format(R"("class": {}, "throws": {})", quoted(key.cls), count);
      if (key.catcher != kNoMethod) members += R"(, "catch": )" + site(key.catcher, key.catch_line);
      rows.add(row(key.place, members));
    }
    return rows.array();
  }

  std::string lock_rows() {
    finish_locks();
    JsonList rows(kNextRow);
    for (const auto& [key, counts] : lasting<LockRows>()) {
      std::string members = fmt::format(
          R"("class": {}, "kind": "{}", "acquisitions": {}, "blocked": {}, "held_nanos": {})", quoted(key.cls),
          key.kind == LockKind::monitor ? "monitor" : "lock", counts.acquisitions, counts.blocked, counts.held_nanos);
      if (key.waiter != LockKey::kNone) members += R"(, "waiter": )" + quoted(key.waiter);
      if (key.holder != LockKey::kNone) members += R"(, "holder": )" + quoted(key.holder);
      if (key.holder_place != LockKey::kNone) {
        const Place& held_at = place_of(key.holder_place);
        if (held_at.stack != kNoStack) members += R"(, "holder_site": )" + site(held_at.charged_method(), held_at.line);
      }
      rows.add(row(key.place, members));
    }
    return rows.array();
  }

  std::string time_rows() {
    take_time_sample();
    JsonList rows(kNextRow);
    for (const auto& [place, spent] : lasting<TimeRows>()) {
      rows.add(row(place, fmt::format(R"("samples": {}, "nanos": {})", spent.samples, spent.nanos)));
    }
    return rows.array();
  }

  std::unordered_map<int32_t, int> method_indices_, stack_indices_;
  JsonList methods_{kNextRow}, stacks_{kNextRow};
};

}  // namespace

std::string finish_profile_report() { return ProfileWriter().write(); }

}  // namespace peep::vm
