#pragma once

namespace peep::vm {

// The rules for class files on which HotSpot's releases disagree. Each JDK's folder sets them for its own.
struct Dialect {
  // Before version 49. A class in a descriptor always may.
  bool old_class_name_may_end_in_slash = true;
  // Whether <init> and <clinit> need an initialiser's descriptor in every NameAndType, or only in a declaration or a
  // Methodref.
  bool checks_every_initializer_name = true;
  // Whether the lenient check lets a static or special handle name an interface's method before version 52.
  bool waives_old_interface_handles = true;
  // Whether invokespecial's owner counts as an interface by what it is, rather than by the tag of the constant.
  bool looks_at_special_owner = false;
  // Whether a class of the boot loader's that an agent has changed needs right stack maps. If not, HotSpot does not
  // verify it at all, and Peep infers its types.
  bool needs_stack_maps_in_boot_classes = false;
};

}  // namespace peep::vm
