// Fused instructions. A family is every sequence that takes one operation from each of its lists, so it is declared
// by what is common and not case by case.
#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "interp/handlers/dispatch.h"
#include "interp/handlers/fusions.h"

namespace peep::vm {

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
    size_t index = 0;
    const Handler* next = run.data();
    const auto take = [&](std::span<const Handler> list) {
      const size_t found = std::ranges::find(list, *next++) - list.begin();
      index = index * list.size() + found;
      return found < list.size();
    };
    return (take(kLists.kHandlers) && ...) ? Fusion{kFused[index], sizeof...(kLists)} : Fusion{};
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
