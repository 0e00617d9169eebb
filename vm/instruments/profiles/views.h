// The live monitor's views that cost the VM something. Each opens when it is first asked for.
#pragma once

namespace peep::vm {

struct Class;

// A live monitor that was killed never closes its views.
void close_forgotten_views();

// The class is being unloaded.
void forget_collected(const Class& cls);

}  // namespace peep::vm
