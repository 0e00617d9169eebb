#include "vm/runtime/library/objects.h"

#include "vm/classfile/names.h"
#include "vm/runtime/classes/class.h"

namespace peep::vm {
namespace {

constexpr std::string_view kReference = "java/lang/ref/Reference", kSoftReference = "java/lang/ref/SoftReference";

library::Box box_for(std::string_view descriptor, std::string_view class_name) {
  return {type_of(descriptor), KnownClass(class_name), KnownOffset(class_name, "value", descriptor)};
}

const library::Box all_boxes[] = {
    box_for("I", "java/lang/Integer"), box_for("J", "java/lang/Long"),      box_for("Z", "java/lang/Boolean"),
    box_for("D", "java/lang/Double"),  box_for("C", "java/lang/Character"), box_for("F", "java/lang/Float"),
    box_for("B", "java/lang/Byte"),    box_for("S", "java/lang/Short"),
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
const KnownField<Array*> string_value{names::kString, "value", "[B"};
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
