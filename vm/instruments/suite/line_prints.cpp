// An edit elsewhere renumbers a line's locals, constants, branch targets, lambdas and anonymous classes, so a print
// leaves all those numbers out.
#include "vm/instruments/suite/line_prints.h"

#include <map>

#include "stats/plumbing/text.h"
#include "stats/suite/protocol.h"
#include "vm/classfile/bootstrap.h"
#include "vm/classfile/bytecode.h"
#include "vm/instruments/profiles/lines.h"
#include "vm/instruments/suite/text_hash.h"
#include "vm/runtime/classes/class.h"

namespace peep::vm::suite {
namespace {

uint64_t add_number(uint64_t hash, uint64_t number) { return stats::scramble(hash ^ stats::scramble(number + 1)); }

uint64_t add_name(uint64_t hash, std::string_view name) {
  return hash_of_text(stats::without_serial_numbers(name), hash);
}

uint64_t add_member(uint64_t hash, const NameAndType& member) {
  return add_name(add_name(hash, member.name), member.descriptor);
}

uint64_t add_constant(uint64_t hash, const ClassFile& file, unsigned index) {
  const ConstantPool& pool = file.pool;
  switch (pool.tag(index)) {
    case ConstantTag::integer:
    case ConstantTag::float_:
    case ConstantTag::long_:
    case ConstantTag::double_:
      return add_number(hash, pool.number(index));
    case ConstantTag::string:
      return hash_of_text(pool.string(index), hash);
    case ConstantTag::class_:
      return add_name(hash, pool.class_name(index));
    case ConstantTag::field:
    case ConstantTag::method:
    case ConstantTag::interface_method:
      return add_member(add_constant(hash, file, pool.member(index).class_index), pool.member(index));
    case ConstantTag::method_handle:
      return add_constant(hash, file, pool.method_handle(index).member_index);
    case ConstantTag::invoke_dynamic:
      for (const uint16_t argument : read_bootstrap(file, pool.dynamic(index).bootstrap_index).arguments) {
        hash = add_constant(hash, file, argument);
      }
      return add_member(hash, pool.dynamic(index));
    default:
      return hash;
  }
}

uint64_t add_instruction(uint64_t hash, const ClassFile& file, const Bytecode& bytecode) {
  const Opcode opcode = bytecode.opcode;
  hash = add_number(add_number(hash, static_cast<uint8_t>(opcode)), bytecode.extra);
  if (opcode == Opcode::bipush || opcode == Opcode::sipush || opcode == Opcode::newarray) {
    return add_number(hash, bytecode.operand);
  }
  const bool names_constant = opcode == Opcode::ldc || opcode == Opcode::ldc2_w || opcode == Opcode::anewarray ||
                              opcode == Opcode::checkcast || opcode == Opcode::
      instanceof || opcode == Opcode::multianewarray || is_between(opcode, Opcode::getstatic, Opcode::new_);
  return names_constant ? add_constant(hash, file, bytecode.operand) : hash;
}

std::vector<stats::suite::LinePrint> line_prints_of(Method& method) {
  std::map<int32_t, uint64_t> hashes;
  const Body& body = method.current_body();
  const Bytes code = body.code_attribute().bytecode;
  for (uint32_t bci = 0; bci < code.size(); bci += decode(code, bci).length) {
    uint64_t& hash = hashes[describe_line(charged_line(body, bci)).number];
    hash = add_instruction(hash, method.owner->file(), decode(code, bci));
  }
  std::vector<stats::suite::LinePrint> prints;
  prints.reserve(hashes.size());
  for (const auto& [line, hash] : hashes) prints.push_back({line, static_cast<uint32_t>(hash)});
  return prints;
}

}  // namespace

void send_line_prints(int socket, Class& cls) {
  std::vector<std::string> fields{cls.java_name()};
  for (Method& method : cls.methods) {
    if (method.is(acc::kAbstract | acc::kNative)) continue;
    fields.emplace_back(method.name);
    fields.emplace_back(stats::bytes_of(line_prints_of(method)));
  }
  stats::send_message(socket, stats::suite::Topic::line_prints, stats::suite::pack_fields(fields));
}

}  // namespace peep::vm::suite
