#pragma once

namespace peep::vm {
struct Class;
}

namespace peep::vm::suite {

// Sends a hash of the code on each of its lines, by which the tool can tell later which ones have been edited.
void send_line_prints(int socket, Class& cls);

}  // namespace peep::vm::suite
