// Methods of the JDK that count as linkage though they load nothing, since what they cost depends on where files lie or
// on what ran earlier. Each folder lists those that its JDKs must have, in an apart.cpp. A list holds on any JDK that
// has them.
//
// What is apart can hide a regression, so list the innermost method that will do. It must not run the program's code at
// length, and it is never inlined. A native method cannot be listed: list its caller.
#pragma once

#include <initializer_list>
#include <string_view>

#include "vm/runtime/library/expectation.h"

namespace peep::vm {

struct Method;

class ApartMethods {
 public:
  // Each is a name and perhaps a descriptor, both as in patterns.h: "parse*", or "<init>:(Ljava/io/File;*".
  ApartMethods(ClassName owner, std::initializer_list<std::string_view> methods);

  static bool contain(const Method& method);
};

// What a look-up in a thread's table costs depends on every ThreadLocal that has been made. To count that apart slows a
// program down, so it is only on request, before the first thread.
void count_thread_local_tables_apart();

}  // namespace peep::vm
