#include "interp/listing/instruction_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <iterator>
#include <span>
#include <vector>

#include "interp/instructions/select.h"
#include "interp/listing/bytecode_text.h"
#include "stats/plumbing/text.h"
#include "vm/classfile/bytecode.h"
#include "vm/runtime/classes/class.h"
#include "vm/runtime/library.h"

namespace peep::vm {
namespace {

using Role = Operand::Role;

constexpr std::string_view kStorageNames[] = {"bit",   "int8",   "uint8",  "uint16",
                                              "int16", "bits32", "bits64", "reference"};
static_assert(std::size(kStorageNames) == kStorageVariants);
constexpr std::string_view kDispatchNames[] = {"receiver", "handle", "static", "special", "virtual"};
static_assert(std::size(kDispatchNames) == variant_for(Dispatch::virtual_member) + 1);
constexpr std::string_view kConditionSigns[] = {"==", "!=", "<", ">=", ">", "<=", "!>=", "!<", "!<=", "!>"};
static_assert(std::size(kConditionSigns) == BranchTest::kConditions);

std::string mnemonic_of(const Declaration& declaration, unsigned variant) {
  switch (declaration.variants) {
    case Variants::by_opcode:
      return fmt::format("{}.{}", declaration.name, info(opcode_of_variant(variant)).name);
    case Variants::by_storage:
      return fmt::format("{}.{}", declaration.name, kStorageNames[variant]);
    case Variants::by_dispatch:
      return fmt::format("{}.{}", declaration.name, kDispatchNames[variant]);
    case Variants::by_test: {
      const BranchTest test = test_of_variant(variant);
      return fmt::format("{}{}.{}", declaration.name, test.is_backward ? "_back" : "", primitive_name(test.type));
    }
    default:
      return std::string(declaration.name);
  }
}

template <class Layout = Instruction>
const Layout& laid_out_at(const Code& code, uint32_t offset) {
  return *reinterpret_cast<const Layout*>(code.words.data() + offset / sizeof(uint64_t));
}

std::string register_text(uint64_t index) { return fmt::format("r{}", index); }

// Collects the operands by their roles, and puts them in the order of an assignment.
class InstructionWriter {
 public:
  InstructionWriter(const Code& code, uint32_t offset, const Declaration& declaration, unsigned variant)
      : code_(code), offset_(offset), declaration_(declaration), variant_(variant) {}

  std::string text() {
    if (declaration_.is_call) {
      add_call();
    } else {
      add_fields();
    }
    std::string separator = ", ";
    if (declaration_.variants == Variants::by_test) {
      separator = fmt::format(" {} ", kConditionSigns[static_cast<size_t>(test_of_variant(variant_).condition)]);
      if (inputs_.size() == 1) inputs_.emplace_back("0");
    }
    std::string line = mnemonic_of(declaration_, variant_);
    if (!result_.empty()) line += " " + result_ + " =";
    if (!inputs_.empty()) line += fmt::format(" {}", fmt::join(inputs_, separator));
    if (!stored_.empty()) line += " = " + stored_;
    return line + numbers_ + targets_;
  }

 private:
  template <class Layout = Instruction>
  const Layout& fields() const {
    return laid_out_at<Layout>(code_, offset_);
  }

  // Every instruction that names a constant pool entry has a site of its own.
  const Code::Site& site() const { return code_.site_at(&fields()); }
  const Body& body() const { return *code_.scopes[site().scope].body; }
  const ConstantPool& pool() const { return body().version.pool(); }
  // Quickening has overwritten the instruction's own copy.
  unsigned pool_index_in_bytecode() const { return decode(body().code_attribute().bytecode, site().bci).operand; }

  // A field that the layout lacks is declared unused, and is never read.
  void add_fields() {
    const Operands& operands = declaration_.operands;
    if (operands.a.role != Role::unused) add(operands.a, fields().a);
    if (operands.b.role != Role::unused) add(operands.b, fields().b);
    if (operands.c.role != Role::unused) add(operands.c, static_cast<uint32_t>(fields().c));
    if (operands.x.role != Role::unused) add(operands.x, fields<WideInstruction>().x);
    if (operands.divisor.role != Role::unused) add(operands.divisor, fields<DivisionInstruction>().divisor);
    add(operands.table, 0);
  }

  void add(const Operand& operand, uint64_t value) {
    switch (operand.role) {
      case Role::result:
        result_ = register_text(value);
        break;
      case Role::input:
        inputs_.push_back(register_text(value));
        break;
      case Role::stored:
        stored_ = register_text(value);
        break;
      case Role::constant:
        inputs_.push_back(literal_text(constant_type(), {value}));
        break;
      case Role::target:
        targets_ = fmt::format(" -> {}", target(value));
        break;
      case Role::pool_index:
        inputs_.push_back(named_constant(value));
        break;
      case Role::field_offset:
        inputs_.push_back(fmt::format("{}@{}", field_name(), value));
        break;
      case Role::address:
        inputs_.push_back("&" + named_constant(pool_index_in_bytecode()));
        break;
      case Role::class_id:
        inputs_.push_back(cached_class(value));
        break;
      case Role::class_address:
        inputs_.push_back(class_text(reinterpret_cast<const Class*>(value)->name));
        break;
      case Role::cases_by_index:
      case Role::cases_by_key:
        add_cases(operand.role == Role::cases_by_key);
        break;
      case Role::number:
        numbers_ += fmt::format(" {}={}", operand.name, static_cast<int32_t>(value));
        break;
      case Role::callee:  // only a call has one
      case Role::constant_type:
      case Role::internal:
      case Role::unused:
        break;
    }
  }

  Type constant_type() const {
    if (declaration_.variants == Variants::by_test) return test_of_variant(variant_).type;
    if (declaration_.variants == Variants::by_opcode) return type_of(info(opcode_of_variant(variant_)).pops.substr(1));
    return declaration_.operands.b.role == Role::constant_type ? static_cast<Type>(fields().b) : Type::i;
  }

  uint32_t target(uint32_t distance) const { return offset_ + distance; }

  std::string named_constant(unsigned index) const {
    const Opcode operation = site().operation;
    if (operation == pseudo::kOwnMirror) return class_text(body().method.owner->name);
    const bool is_appendix = operation == pseudo::kCallSiteAppendix || operation == pseudo::kPolymorphicAppendix;
    return (is_appendix ? "appendix of " : "") + constant_text(pool(), index);
  }

  // The load that unboxes a dynamic constant has no site, and names no field.
  std::string field_name() const {
    return site().offset == offset_ ? stats::escape_for_terminal(pool().member(pool_index_in_bytecode()).name) : "";
  }

  static std::string cached_class(uint32_t id) { return id != 0 ? class_text(class_table[id]->name) : "no class"; }

  void add_cases(bool has_keys) {
    const auto& instruction = fields<SwitchInstruction>();
    const int32_t* targets = instruction.table() + (has_keys ? instruction.count : 0);
    std::string cases;
    for (uint32_t i = 0; i < instruction.count; ++i) {
      const int64_t key = has_keys ? instruction.table()[i] : int64_t{instruction.low} + i;
      cases += fmt::format(", {} -> {}", key, target(targets[i]));
    }
    targets_ = cases + ", else" + targets_;
  }

  void add_call() {
    const auto& call = fields<CallInstruction>();
    const Operands& operands = declaration_.operands;
    const std::string_view descriptor = called_descriptor(call.tail.constant);
    if (descriptor.empty() || return_descriptor(descriptor) != "V") result_ = register_text(call.tail.result);

    unsigned count = call.key;
    if (operands.key.name != operand::kArgumentCount.name) {
      count = operands.target.role == Role::callee ? call.target->argument_count : parameter_count(descriptor) + 1;
    }
    std::vector<std::string> arguments;
    std::ranges::transform(std::span(call.argument_list(count), count), std::back_inserter(arguments), register_text);
    const std::string callee = operands.target.role == Role::callee
                                   ? member_text(call.target->owner->name, call.target->name)
                                   : constant_text(pool(), call.tail.constant);
    inputs_.push_back(fmt::format("{}({})", callee, fmt::join(arguments, ", ")));
    if (operands.key.role == Role::class_id) inputs_.back() += " for " + cached_class(call.key);
  }

  // Empty for the class of a new array.
  std::string_view called_descriptor(unsigned index) const {
    if (pool().tag(index) == ConstantTag::class_) return {};
    return pool().tag(index) == ConstantTag::invoke_dynamic ? pool().dynamic(index).descriptor
                                                            : pool().member(index).descriptor;
  }

  const Code& code_;
  uint32_t offset_;
  const Declaration& declaration_;
  unsigned variant_;
  std::string result_, stored_, numbers_, targets_;
  std::vector<std::string> inputs_;
};

Form form_at(const Code& code, uint32_t offset, Handler handler) {
  if (is_handler_of(Op::unquickened_load, handler))
    return select::unquickened(code.site_at(&laid_out_at(code, offset)).operation);
  if (const std::optional<Form> form = identify(handler)) return *form;
  assert(handler == library::intrinsic(*laid_out_at<CallInstruction>(code, offset).target));
  return Op::call_intrinsic;
}

}  // namespace

std::string instruction_text(const Code& code, const Outline& outline, const Outline::Entry& entry) {
  const Handler handler = entry.own_handler != nullptr ? entry.own_handler : laid_out_at(code, entry.offset).run;
  const auto extension = std::ranges::find(outline.extensions, handler, &Extension::handler);
  if (extension != outline.extensions.end()) {
    return InstructionWriter(code, entry.offset, (*extension)->declaration, 0).text();
  }
  const Form form = form_at(code, entry.offset, handler);
  return InstructionWriter(code, entry.offset, form.declaration(), form.variant).text();
}

std::string mnemonic(Form form) { return mnemonic_of(form.declaration(), form.variant); }

}  // namespace peep::vm
