#include "vm/classfile/bootstrap.h"

namespace peep::vm {

Bootstrap read_bootstrap(const ClassFile& file, unsigned index) {
  ByteReader reader(file.attribute("BootstrapMethods").value_or(Bytes{}));
  reader.u2();
  for (unsigned skipped = 0; skipped < index; ++skipped) {
    reader.u2();
    reader.take(size_t{2} * reader.u2());
  }
  Bootstrap bootstrap{reader.u2(), std::vector<uint16_t>(reader.u2())};
  for (uint16_t& argument : bootstrap.arguments) argument = reader.u2();
  return bootstrap;
}

}  // namespace peep::vm
