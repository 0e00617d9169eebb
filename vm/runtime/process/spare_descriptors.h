// A program that has used up its descriptors is just the one that somebody wants to ask, and to have a report of.
// So the VM holds a few back for itself.
#pragma once

namespace peep::vm {

// Also raises the limit on descriptors as far as it may go, as HotSpot does.
void set_descriptors_aside();

// Frees them for a scope in which no Java code runs. Those that are still in use at its end come back after a later
// one.
class FreedDescriptors {
 public:
  FreedDescriptors();
  ~FreedDescriptors();
  FreedDescriptors(const FreedDescriptors&) = delete;
  FreedDescriptors& operator=(const FreedDescriptors&) = delete;
};

}  // namespace peep::vm
