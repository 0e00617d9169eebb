// What redefinitions leave behind: replaced versions and retired translations. Each stays while a frame runs it.
#pragma once

namespace peep::vm {

struct Class;

void note_old_code_of(Class& cls);
// For a class that is being unloaded.
void forget_old_code_of(Class& cls);

// Frees all of it that is out of use. Every frame must stand at a site, as for a collection.
void discard_old_code();

}  // namespace peep::vm
