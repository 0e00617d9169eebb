// Start-up fills some megabytes with classes and code. By default each page of that would cost a system call and a
// fault.
#pragma once

namespace peep::vm {

// Must come before the VM's OS thread is made, which would otherwise get an arena of its own.
void grow_c_heap_in_large_steps();

// For what it has grown by since, and goes on growing by.
void back_c_heap_with_huge_pages();

}  // namespace peep::vm
