// Turns a fault that is found while reading a class file into the Java error that it names.
#pragma once

#include <utility>

#include "vm/classfile/byte_reader.h"
#include "vm/runtime/exceptions/raise.h"

namespace peep::vm {

template <class Action>
decltype(auto) raising_format_errors(Action&& action) {
  FormatError fault;
  try {
    return action();
  } catch (FormatError& error) {
    fault = std::move(error);  // raising runs Java code, which must not happen in a catch block
  }
  raise(library::error_for(fault), fault.message);
}

}  // namespace peep::vm
