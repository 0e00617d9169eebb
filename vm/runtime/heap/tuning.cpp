#include "vm/runtime/heap/tuning.h"

#include "vm/runtime/heap/collector.h"

namespace peep::vm {

const gc::Tuning& heap_tuning() { return heap->sizing().tuning(); }

void tune_heap(const gc::Tuning& tuning) { heap->tune(tuning); }

size_t trim_heap() { return heap->trim(); }

void check_heap() { heap->verify(); }

gc::Boundaries heap_boundaries() { return heap->boundaries(); }

Object* object_covering(Ref position) { return object_at(heap->object_covering(position)); }

size_t initial_heap_bytes() { return heap->sizing().initial_bytes(); }

size_t live_heap_bytes() { return heap->sizing().live_bytes(); }

}  // namespace peep::vm
