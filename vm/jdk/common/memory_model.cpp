#include "vm/jdk/common/memory_model.h"

#include <algorithm>

#include "vm/jdk/common/patterns.h"

namespace peep::vm::landmarks {
namespace {

constexpr const char* kAccessingClass = "jdk/internal/misc/Unsafe";
const KnownClass accessing_class{kAccessingClass};

const ClassPattern atomic_classes{"java/util/concurrent/atomic/Atomic*"};
const ClassPattern blocking_classes{"java/util/concurrent/locks/*"};
const ClassPattern lock_free_classes{"java/util/concurrent/*"}, class_values{"java/lang/ClassValue*"};

// docs/races.md lists these.
const ClassPattern unguarded_classes[] = {"java/util/Abstract*",
                                          "java/util/Array*",
                                          "java/util/BitSet*",
                                          "java/util/Collections*",
                                          "java/util/EnumMap*",
                                          "java/util/RegularEnumSet*",
                                          "java/util/JumboEnumSet*",
                                          "java/util/HashMap*",
                                          "java/util/HashSet",
                                          "java/util/IdentityHashMap*",
                                          "java/util/WeakHashMap*",
                                          "java/util/Linked*",
                                          "java/util/PriorityQueue*",
                                          "java/util/Tree*",
                                          "java/util/TimSort",
                                          "java/util/ComparableTimSort",
                                          "java/util/DualPivotQuicksort",
                                          "java/util/Calendar",
                                          "java/util/GregorianCalendar",
                                          "java/util/IntSummaryStatistics",
                                          "java/util/LongSummaryStatistics",
                                          "java/util/DoubleSummaryStatistics",
                                          "java/util/Scanner",
                                          "java/util/SplittableRandom",
                                          "java/util/StringJoiner",
                                          "java/util/StringTokenizer",
                                          "java/util/regex/Matcher",
                                          "java/util/zip/CRC32",
                                          "java/util/zip/Adler32",
                                          "java/lang/AbstractStringBuilder",
                                          "java/nio/Buffer",
                                          "java/nio/ByteBuffer",
                                          "java/nio/CharBuffer",
                                          "java/nio/Heap*",
                                          "java/nio/Direct*",
                                          "java/security/MessageDigest*",
                                          "sun/security/provider/DigestBase",
                                          "java/text/Format",
                                          "java/text/DateFormat",
                                          "java/text/SimpleDateFormat",
                                          "java/text/NumberFormat",
                                          "java/text/DecimalFormat",
                                          "java/text/DigitList",
                                          "java/text/MessageFormat"};

const ClassPattern conduits[] = {"*/misc/Unsafe",
                                 "jdk/internal/misc/ScopedMemoryAccess",
                                 "java/lang/invoke/VarHandle*",
                                 "java/lang/reflect/Field",
                                 "*FieldAccessorImpl",
                                 "java/lang/StringBuilder",
                                 "java/lang/StringBuffer",
                                 "java/lang/StringConcatHelper",
                                 "java/util/ImmutableCollections",
                                 "java/lang/Iterable",
                                 "java/util/Collection",
                                 "java/util/Comparator*",
                                 "java/util/Iterator",
                                 "java/util/List",
                                 "java/util/Map",
                                 "java/util/Set",
                                 "java/util/Objects",
                                 "java/util/Optional*",
                                 "java/util/Spliterator*",
                                 "java/util/function/*",
                                 "java/util/stream/*"};

// These call toString or iterate. The rest of String is its own business: an interned string's bytes are anyone's.
const MethodPattern conduit_methods[] = {{"java/lang/String", "valueOf", "(Ljava/lang/Object;*"},
                                         {"java/lang/String", "join", "*Iterable;)Ljava/lang/String;"},
                                         {"java/io/PrintStream", "print*", "(Ljava/lang/Object;)V"}};

// The first two are what TreeMap's views remember of their sizes. A buffer's address is final in all but name.
const FieldPattern caches[] = {
    {"*$EntrySetView", "size", "I"},       {"*$EntrySetView", "sizeModCount", "I"},
    {"java/util/*", "keySet", "*"},        {"java/util/*", "values", "Ljava/util/Collection;"},
    {"java/util/*", "entrySet", "*"},      {"java/util/TreeMap", "navigableKeySet", "*"},
    {"java/util/TreeMap$*", "*View", "*"}, {"java/util/TreeMap", "descendingMap", "*"},
    {"java/nio/Buffer", "address", "J"}};

const MethodPattern unsafe_accesses{kAccessingClass, "*", "(Ljava/lang/Object;J*"};
const MethodPattern unsafe_fences{kAccessingClass, "*Fence"};
const MethodPattern copies_array{"java/lang/System", "arraycopy"};
const MethodPattern fills_array{"java/util/Arrays", "fill"};

constexpr const char* kStampedLock = "java/util/concurrent/locks/StampedLock";
const MethodPattern optimistic_reads{kStampedLock, "*OptimisticRead"};
const MethodPattern validations[] = {{kStampedLock, "validate"}, {kStampedLock, "*Lock"}};
const MethodPattern class_finders[] = {{"java/lang/Class", "forName", "(Ljava/lang/String;*"},
                                       {"java/lang/invoke/MethodHandles$Lookup", "ensureInitialized"}};
const MethodPattern clones_object{"java/lang/Object", "clone"};
const KnownClass group_class{"java/lang/ThreadGroup"};
const ClassPattern reference_handlers{"java/lang/ref/Reference$ReferenceHandler"};

MemoryCall unsafe_call(const NameAndType& callee) {
  using enum MemoryCall::Kind;
  const Method* method = accessing_class->declared_method(callee.name, callee.descriptor);
  if (method != nullptr && unsafe_fences.matches(*method)) return {fence};
  if (method == nullptr || !method->is(acc::kNative) || !unsafe_accesses.matches(*method)) return {};
  if (callee.name.starts_with("get")) return {get, method->result};
  const Type operand = type_of(callee.descriptor.substr(callee.descriptor.find('J') + 1));
  if (callee.name.starts_with("put")) return {put, operand};
  return callee.name.starts_with("compareAnd") ? MemoryCall{compare, operand} : MemoryCall{};
}

}  // namespace

Sharing sharing_of(const Method& method) {
  const Class& cls = *method.owner;
  if (method.is_hidden() || atomic_classes.matches(cls) || matches_any(conduits, cls) ||
      matches_any(conduit_methods, method))
    return Sharing::conduit;
  if ((lock_free_classes.matches(cls) && !blocking_classes.matches(cls)) || class_values.matches(cls))
    return Sharing::lock_free;
  return matches_any(unguarded_classes, cls) ? Sharing::unguarded : Sharing::own_business;
}

bool is_racy_by_design(const Field& field) {
  return field.is(acc::kStatic) || !matches_any(unguarded_classes, *field.owner) ||
         std::ranges::any_of(caches, [&](const FieldPattern& cache) {
           return matches_pattern(cache.owner, field.owner->name) && cache.selects(field);
         });
}

bool hands_over_in_linkage(const Method& method) { return class_values.matches(*method.owner); }

bool is_atomic_variable(const Class& cls) { return atomic_classes.matches(cls); }

bool is_unsafe(const Class& cls) { return accessing_class.is(cls); }

Mode mode_of_unsafe_method(std::string_view name) {
  const auto has = [&](std::string_view part) { return name.find(part) != std::string_view::npos; };
  if (has("Fence")) return {.acquires = !name.starts_with("store"), .releases = !name.starts_with("load")};
  const bool is_update = has("And");
  const bool is_weaker = has("Plain") || has("Opaque") || has("Acquire") || has("Release");
  const bool is_volatile = has("Volatile") || (is_update && !is_weaker);
  return {.is_atomic = is_volatile || is_weaker,
          .acquires = is_volatile || has("Acquire"),
          .releases = is_volatile || has("Release"),
          .is_update = is_update,
          .is_narrow = has("Boolean") || has("Byte") || has("Short") || has("Char")};
}

MemoryCall memory_call(std::string_view class_name, const NameAndType& method) {
  using enum MemoryCall::Kind;
  if (class_name == accessing_class.internal_name()) return unsafe_call(method);
  if (copies_array.matches(class_name, method)) return {copy};
  if (fills_array.matches(class_name, method)) return {parameter_count(method.descriptor) == 2 ? fill : fill_range};
  const bool is_clone =
      class_name.starts_with('[') ? method.name == "clone" : clones_object.matches(class_name, method);
  return {is_clone ? clone : none};
}

bool overrides_clone(const Class& cls) {
  const auto is_clone = [](const Method& method) {
    return method.name == "clone" && method.descriptor == "()Ljava/lang/Object;";
  };
  return cls.super != nullptr && (std::ranges::any_of(cls.methods, is_clone) || overrides_clone(*cls.super));
}

bool begins_optimistic_read(const Method& method) { return optimistic_reads.matches(method); }

bool ends_optimistic_read(const Method& method) { return matches_any(validations, method); }

bool returns_initialized_class(const Method& method) { return matches_any(class_finders, method); }

bool is_thread_group(const Class& cls) { return cls.display[1] != nullptr && group_class.is(*cls.display[1]); }

bool is_reference_handler(Object* java_thread) { return reference_handlers.matches(java_thread->cls()); }

}  // namespace peep::vm::landmarks
