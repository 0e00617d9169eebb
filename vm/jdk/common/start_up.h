#pragma once

namespace peep::vm {

// Runs the class library's own start-up on the main thread. False if that failed, and has said why.
bool start_class_library();

}  // namespace peep::vm
