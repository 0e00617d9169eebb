// The roles that each JDK plays in its own way.
#include "vm/jdk/common/release.h"

namespace peep::vm {

constinit const Release* release = nullptr;

ThreadFields::ThreadFields(ClassName owner)
    : status(owner, "threadStatus"),
      priority(owner, "priority"),
      stack_size(owner, "stackSize"),
      is_daemon(owner, "daemon"),
      group(owner, "group") {}

int library::feature_release() { return release->facts.feature; }
int32_t library::jni_version() { return release->facts.jni_version; }
const Dialect& library::dialect() { return release->facts.dialect; }
bool library::unmounts_with_locks() { return release->facts.unmounts_with_locks; }
const KnownField<Object*>& library::mirror_protection_domain() { return release->facts.protection_domain; }
const KnownField<Object*>& library::mirror_signers() { return release->facts.signers; }

void library::complete_mirror(Object* mirror, Class& cls) { release->complete_mirror(mirror, cls); }
bool library::must_keep_frame(const Method& method) { return release->must_keep_frame(method); }
bool library::is_accessor(const Class& cls) { return release->is_accessor(cls); }
bool library::is_reserved_superclass(const Class& cls) { return release->is_reserved_superclass(cls); }
bool library::has_security_manager() { return release->has_security_manager(); }
bool library::was_stopped_unstarted(Object* java_thread) { return release->was_stopped_unstarted(java_thread); }
void library::note_stack_overflow() { release->note_stack_overflow(); }
bool library::is_virtual_thread(Object* object) { return release->is_virtual_thread(object); }

std::string library::describe_missing_field(const Class& named, const NameAndType& field) {
  return release->describe_missing_field(named, field);
}

std::string library::describe_seal_breach(Class& cls, Class& sealed, SealBreach breach) {
  return release->describe_seal_breach(cls, sealed, breach);
}

Object* library::dynamic_constant(const BootstrapCall& bootstrap) { return release->dynamic_constant(bootstrap); }

Object* library::call_site_adapter(const BootstrapCall& bootstrap, const Handle& appendix) {
  return release->call_site_adapter(bootstrap, appendix);
}

void* library::find_native_function(const Method& method, const Handle& symbol) {
  return release->find_native_function(method, symbol);
}

Object* library::new_direct_buffer(void* address, int64_t capacity) {
  return release->new_direct_buffer(address, capacity);
}

}  // namespace peep::vm
