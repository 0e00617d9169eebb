#pragma once

#include <string>
#include <vector>

namespace peep::vm {

// Brings the VM and the class library up, with the caller as the main thread. Prints the reason if it cannot.
bool boot(const std::vector<std::string>& arguments);

// DestroyJavaVM: waits for the program's threads, runs its shutdown hooks, and ends as `finish` does.
void shut_down();

}  // namespace peep::vm
