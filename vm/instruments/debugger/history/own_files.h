// What a replica may do with the program's descriptors and mapped files: read them, at offsets of its own.
#pragma once

#include <sys/stat.h>

namespace peep::vm::debugger {

// Whether to open and read such a file takes nothing from anybody.
bool is_harmless_to_read(const struct stat& status);

// For a fork of the VM itself. Its other descriptors then lead nowhere, but for that one.
void cut_descriptors(int spared);
// For that too, once it has unmapped the VM's own pages.
void note_mapped_files();

// Comes before a replica runs any Java code. Returns false if a mapped file may not hold what the run saw in it: the
// program can write to the mapping, which the replica now cannot, or the file has changed since the VM's fork.
bool take_own_files();

}  // namespace peep::vm::debugger
