// The one place that knows which instruments there are. A VM with none only has to define these two.
#pragma once

namespace peep::vm {

// Both throw std::runtime_error. This comes first of all, and finds what is wrong with the options.
void configure_instruments();
// The heap and the first thread exist, but no class or object does.
void start_instruments();

}  // namespace peep::vm
