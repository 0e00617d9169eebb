// A service thread that is started where nothing may be allocated, and so makes its own java.lang.Thread.
#pragma once

namespace peep::vm {

struct Object;
struct Thread;

// Starts a daemon that runs `body`, which never returns. This touches no Java object.
Thread& start_nameless_service_thread(void (*body)());

// For that thread, before it runs any Java code that could ask for it.
void adopt_thread_object(Object* java_thread);

}  // namespace peep::vm
