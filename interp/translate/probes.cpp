// Instructions inside the JDK's own methods that tell the VM what they do: linking, for regions and profiles, and
// java.util.concurrent's locking, for the lock profile.
#include "interp/handlers/instruments.h"
#include "interp/translate/translation.h"
#include "vm/instruments/profiles/locks.h"
#include "vm/instruments/profiles/profiling.h"

namespace peep::vm {
namespace {

constexpr std::string_view kOwnable = "java/util/concurrent/locks/AbstractOwnableSynchronizer";
constexpr std::string_view kReadWrite = "java/util/concurrent/locks/ReentrantReadWriteLock$Sync";

// These, and the others that are probed at their ends, are too long to be inlined.
bool tries_to_read(const Method& method) {
  return method.owner->name == kReadWrite && (method.name == "tryAcquireShared" || method.name == "tryReadLock");
}

void emit_probe(Assembler& code, LockProbe probe, uint16_t value, uint16_t lock) {
  Instruction& instruction = code.emit_aside(select::instrument(Instrument::lock_probe));
  instruction.a = value;
  instruction.b = lock;
  instruction.c = static_cast<int32_t>(probe);
}

}  // namespace

void Translation::probe_entry() {
  if (is_linking_method(method_)) code_.emit_aside(select::instrument(Instrument::begin_linking));
  if (!profiling.locks) return;
  if (tries_to_read(method_)) emit_probe(code_, LockProbe::read_attempt, 0, 0);
  if (method_.owner->name == kReadWrite && method_.name == "tryReleaseShared") {
    emit_probe(code_, LockProbe::read_release, 0, 0);
  }
  if (is_queueing_method(method_)) emit_probe(code_, LockProbe::queueing, 0, 0);
}

void Translation::probe_store(const Instruction& store) {
  if (profiling.locks && method_of_step().owner->name == kOwnable) {
    emit_probe(code_, LockProbe::owner_change, store.a, store.b);
  }
}

void Translation::probe_return(uint16_t result) {
  if (is_linking_method(method_)) code_.emit_aside(select::instrument(Instrument::end_linking));
  if (profiling.locks && tries_to_read(method_)) emit_probe(code_, LockProbe::read_result, result, 0);
}

}  // namespace peep::vm
