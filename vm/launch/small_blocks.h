// libjvm.so's own `new` and `delete`. Translating a method makes and frees dozens of small vectors, so the VM's thread
// keeps freed blocks on lists by size, which is several times as quick as malloc's own cache.
#pragma once

namespace peep::vm {

// For the calling OS thread. Every other goes straight to malloc.
void keep_small_blocks();

}  // namespace peep::vm
