// Every JDK frees an upcall stub in the same way, though JDK 17 cannot make one here.
#include "vm/host/foreign/upcall.h"
#include "vm/runtime/calls/builtin.h"

namespace peep::vm {
namespace {

bool free_stub_at(int64_t address) { return free_upcall_stub(reinterpret_cast<void*>(address)); }

constexpr BuiltinMethod kUpcallStubMethods[] = {builtin<do_nothing>("registerNatives"),
                                                builtin<free_stub_at>("freeUpcallStub0")};
const BuiltinClass upcall_stub_builtins("jdk/internal/foreign/abi/UpcallStubs", kUpcallStubMethods);

}  // namespace
}  // namespace peep::vm
