#include "vm/instruments/races/finals.h"

#include "vm/instruments/subject/references.h"
#include "vm/runtime/events.h"
#include "vm/runtime/objects/shape.h"
#include "vm/runtime/threads/time_slice.h"

namespace peep::vm::races {
namespace {

// Many publications can lead to one large structure. Within a slice no other thread changes it, so one walk serves all.
struct Forgiven {
  BehindFinals objects{};
  Time until = 0;
  int walks = 0;
  uint64_t slice = 0;
};
Forgiven* forgiven = nullptr;

}  // namespace

void honour_finals(const Variable& variable, Time written) {
  constexpr int kMostWalksInSlice = 16;
  const Ref value = variable.type == Type::reference ? *reinterpret_cast<Ref*>(variable.address) : Ref::null;
  if (value == Ref::null) return;
  if (forgiven == nullptr) {
    forgiven = new Forgiven;
    events::objects_moving.listen([](const gc::Fates& /*fates*/) { *forgiven = {}; });
  }
  if (forgiven->slice != slices_begun()) *forgiven = {.slice = slices_begun()};
  if (written > forgiven->until) {
    forgiven->objects = {};
    forgiven->until = ++forgiven->walks < kMostWalksInSlice ? written : UINT64_MAX;
  }
  forgiven->objects.visit_from(object_at(value), [](Object* object) {
    change_stretch(object->address<std::byte>(0), shaped_size(object), [](Cell cell, uintptr_t /*address*/) {
      return !is_release(cell) && shadow().accesses[cell].time() <= forgiven->until ? 0 : cell;
    });
  });
}

}  // namespace peep::vm::races
