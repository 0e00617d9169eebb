// Fused instructions. A family is every sequence that takes one operation from each of its lists, so it is declared
// by what is common and not case by case.
#pragma once

#include <array>
#include <cassert>
#include <cstdint>
#include <span>

#include "interp/handlers/dispatch.h"
#include "interp/handlers/fusions.h"

namespace peep::vm {

// Finds a handler's place in a list, which is asked many times for each instruction that is optimised.
class HandlerIndex {
 public:
  explicit HandlerIndex(std::span<const Handler> list) : list_(list) {
    assert(list.size() < UINT8_MAX);
    places_.fill(list.size());
    for (size_t place = 0; place < list.size(); ++place) places_[slot_of(list[place])] = place;
  }

  // The list's size if it is not there.
  size_t find(Handler handler) const { return places_[slot_of(handler)]; }

 private:
  size_t slot_of(Handler handler) const {
    size_t slot = reinterpret_cast<uintptr_t>(handler) * 0x9E3779B97F4A7C15 >> 55;
    while (places_[slot] != list_.size() && list_[places_[slot]] != handler) slot = (slot + 1) % places_.size();
    return slot;
  }

  std::span<const Handler> list_;
  std::array<uint8_t, 512> places_{};
};

template <class... Operations>
struct AnyOf {
  static constexpr std::array<Handler, sizeof...(Operations)> kHandlers{handle<Operations>...};

  template <class... More>
  constexpr AnyOf<Operations..., More...> operator|(AnyOf<More...> /*more*/) const {
    return {};
  }
};

template <auto... kLists>
class Family {
 public:
  // Empty unless the run starts with one of the family's sequences.
  static Fusion match(std::span<const Handler> run) {
    if (run.size() < sizeof...(kLists)) return {};
    static const HandlerIndex indices[] = {HandlerIndex(kLists.kHandlers)...};
    size_t index = 0, taken = 0;
    const auto take = [&](size_t choices) {
      const size_t found = indices[taken].find(run[taken]);
      index = index * choices + found;
      ++taken;
      return found < choices;
    };
    return (take(kLists.kHandlers.size()) && ...) ? Fusion{kFused[index], sizeof...(kLists)} : Fusion{};
  }

 private:
  template <class... Chosen>
  static constexpr void enumerate(Handler*& out, Sequence<Chosen...> /*chosen*/) {
    *out++ = handle<Chosen...>;
  }
  template <class... Chosen, class... Operations, class... Later>
  static constexpr void enumerate(Handler*& out, Sequence<Chosen...> /*chosen*/, AnyOf<Operations...> /*list*/,
                                  Later... later) {
    const std::initializer_list<int> in_order{(enumerate(out, Sequence<Chosen..., Operations>{}, later...), 0)...};
    static_cast<void>(in_order);
  }
  static constexpr auto make_table() {
    std::array<Handler, (kLists.kHandlers.size() * ...)> table{};
    Handler* out = table.data();
    enumerate(out, Sequence<>{}, kLists...);
    return table;
  }

  static constexpr auto kFused = make_table();
};

// The first of the families that matches.
template <class... Families>
Fusion match_any(std::span<const Handler> run) {
  Fusion found;
  static_cast<void>(((found = Families::match(run)) || ...));
  return found;
}

}  // namespace peep::vm
