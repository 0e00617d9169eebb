#include "vm/instruments/debugger/commands/commands.h"

#include "vm/classfile/byte_reader.h"
#include "vm/runtime/exceptions/raise.h"

namespace peep::vm::debugger {

const Command* find_command(CommandSet set, uint8_t number) {
  for (const auto commands : {machine_commands(), type_commands(), object_commands(), thread_commands(),
                              changing_commands(), evaluating_commands()}) {
    for (const Command& command : commands) {
      if (command.set == set && command.number == number) return &command;
    }
  }
  return nullptr;
}

Reply answer_command(const Packet& packet) {
  Reader in(packet.body);
  Writer out;
  Error error = Error::none;
  const auto answer = [&] {
    try {
      find_command(packet.set, packet.command)->answer(in, out);
    } catch (const Refusal& refusal) {
      error = refusal.error;
    } catch (const FormatError&) {
      error = Error::absent_information;  // in an attribute that nothing else reads
    }
  };
  // Only a scratch copy can raise, and then for lack of room.
  if (!attempt(answer)) {
    take_exception();
    error = Error::out_of_memory;
  }
  return {error, error == Error::none ? out.take() : ""};
}

}  // namespace peep::vm::debugger
