// Showing class files to agents, as classes are loaded and when an agent asks for them again.
#pragma once

namespace peep::vm::jvmti {

// Call them after any change to what an environment wants.
void review_class_file_hooks();
void review_native_prefixes();

}  // namespace peep::vm::jvmti
