#include "tests/gc/mock_vm.h"

template class peep::gc::Heap<peep::gc::test::MockModel>;

namespace peep::gc::test {

MockVm::MockVm(const HeapOptions& options) : heap(*this, options) {}

MockVm::~MockVm() = default;

Ref MockVm::make(const Shape& shape) {
  const auto index = static_cast<size_t>(std::find(shapes.begin() + 1, shapes.end(), shape) - shapes.begin());
  if (index == shapes.size()) {
    shapes.push_back(shape);
  }
  std::byte* memory = try_allocate(shape.bytes());
  if (memory == nullptr) {
    memory = heap.allocate(shape.bytes());
  }
  const Ref object = ref_of(memory);
  if (object != Ref::null) {
    header(object).id = next_id_++;
    header(object).shape = static_cast<uint16_t>(index);
  }
  return object;
}

bool MockVm::prepend(size_t root, const Shape& shape) {
  const Ref object = make(shape);
  if (object == Ref::null) {
    return false;
  }
  store(object, 0, roots[root]);
  roots[root] = object;
  return true;
}

void MockVm::store(Ref object, size_t index, Ref value) {
  *slot(object, index) = value;
  remember(slot(object, index));
}

void MockVm::attach(Ref owner, Ref value) {
  header(owner).has_attached_root = true;
  attached_roots[id_of(owner)] = value;
}

std::vector<Id> MockVm::ids(Ref from) const {
  std::vector<Id> found;
  heap.walk(from, [&](Ref object) { found.push_back(id_of(object)); });
  return found;
}

}  // namespace peep::gc::test
