#include "vm/classfile/annotations.h"

namespace peep::vm {
namespace {

class IndexFinder {
 public:
  explicit IndexFinder(Bytes contents) : start_(contents.data()), reader_(contents) {}

  std::vector<size_t> find(std::string_view attribute_name) {
    if (attribute_name == "AnnotationDefault") {
      element_value(0);
    } else {
      const unsigned lists = attribute_name.ends_with("ParameterAnnotations") ? reader_.u1() : 1;
      for (unsigned list = 0; list < lists; ++list) annotations(attribute_name.ends_with("TypeAnnotations"));
    }
    return std::move(offsets_);
  }

 private:
  static constexpr unsigned kMostNesting = 1000;  // spares the C stack

  void index() { offsets_.push_back(reader_.take(2).data() - start_); }

  void annotations(bool have_targets) {
    for (unsigned left = reader_.u2(); left > 0; --left) {
      if (have_targets) skip_target();
      annotation(0);
    }
  }

  // JVMS tables 4.7.20-A and 4.7.20.2. The other kinds of target are for code.
  void skip_target() {
    const uint8_t kind = reader_.u1();
    if (kind <= 0x01 || kind == 0x16) {
      reader_.u1();
    } else if (kind < 0x13 || kind > 0x15) {
      reader_.u2();
    }
    reader_.take(size_t{2} * reader_.u1());
  }

  void annotation(unsigned depth) {
    index();
    for (unsigned left = reader_.u2(); left > 0; --left) {
      index();
      element_value(depth);
    }
  }

  void element_value(unsigned depth) {
    if (depth == kMostNesting) throw FormatError{"Annotations nest too deeply"};
    const uint8_t tag = reader_.u1();
    if (tag == '@') return annotation(depth + 1);
    if (tag == '[') {
      for (unsigned left = reader_.u2(); left > 0; --left) element_value(depth + 1);
      return;
    }
    if (tag == 'e') index();
    index();
  }

  const uint8_t* start_;
  ByteReader reader_;
  std::vector<size_t> offsets_;
};

}  // namespace

std::vector<size_t> find_annotation_indices(std::string_view attribute_name, Bytes contents) {
  return IndexFinder(contents).find(attribute_name);
}

}  // namespace peep::vm
