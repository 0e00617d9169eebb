#include "vm/runtime/library/objects.h"

#include "vm/classfile/names.h"
#include "vm/runtime/classes/class.h"

namespace peep::vm {
namespace {

constexpr std::string_view kReference = "java/lang/ref/Reference", kSoftReference = "java/lang/ref/SoftReference";

const library::Box all_boxes[] = {
    {Type::i, KnownClass("java/lang/Integer")},   {Type::j, KnownClass("java/lang/Long")},
    {Type::z, KnownClass("java/lang/Boolean")},   {Type::d, KnownClass("java/lang/Double")},
    {Type::c, KnownClass("java/lang/Character")}, {Type::f, KnownClass("java/lang/Float")},
    {Type::b, KnownClass("java/lang/Byte")},      {Type::s, KnownClass("java/lang/Short")},
};

struct ReferenceClass {
  gc::Strength strength;
  KnownClass cls;
};

const ReferenceClass reference_classes[] = {
    {gc::Strength::soft, KnownClass(kSoftReference)},
    {gc::Strength::weak, KnownClass("java/lang/ref/WeakReference")},
    {gc::Strength::final, KnownClass("java/lang/ref/FinalReference")},
    {gc::Strength::phantom, KnownClass("java/lang/ref/PhantomReference")},
};

const KnownMethod<void(Object*)> finalize_method{names::kObject, "finalize", "()V"};

}  // namespace

const KnownClass object_class{names::kObject};
const KnownClass cloneable_interface{names::kCloneable};
const KnownClass serializable_interface{names::kSerializable};

const KnownClass string_class{names::kString};
const KnownField<Array*> string_value{names::kString, "value"};
const KnownField<int8_t> string_coder{names::kString, "coder"};

const KnownField<Object*> reference_referent{kReference, "referent"};
const KnownField<Object*> reference_next{kReference, "next"};
const KnownField<Object*> reference_discovered{kReference, "discovered"};
const KnownField<int64_t> soft_timestamp{kSoftReference, "timestamp"};
const KnownStatic<int64_t> soft_clock{kSoftReference, "clock"};

const KnownMethod<void(Object*)> add_finalizer{"java/lang/ref/Finalizer", "register", "(Ljava/lang/Object;)V"};

std::span<const library::Box> library::boxes() { return all_boxes; }

gc::Strength library::strength_of(const Class& cls) {
  for (const auto& [strength, known] : reference_classes) {
    if (known.is(cls)) return strength;
  }
  return gc::Strength::none;
}

const Method* library::declared_finalizer(Class& cls) {
  const Method* method = cls.declared_method(finalize_method.name, finalize_method.descriptor);
  return method != nullptr && !method->is(acc::kStatic) ? method : nullptr;
}

}  // namespace peep::vm
