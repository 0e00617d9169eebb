// gc-stress-1: on
import static support.Output.attemptWithMessage;
import static support.Output.show;

import java.lang.reflect.RecordComponent;
import java.util.EnumSet;
import java.util.List;

/** The generated members and class file attributes of records, enums and sealed types. */
public class RecordsEnumsSealed {
  sealed interface Shape permits Circle, Box, Special {}

  record Circle(double radius) implements Shape {
    Circle {
      if (radius < 0) {
        throw new IllegalArgumentException("radius " + radius);
      }
    }
  }

  record Box<T>(byte a, char b, long c, float d, boolean e, T content) implements Shape {}

  enum Special implements Shape {
    POINT,
    PLANE {
      @Override
      double area() {
        return Double.POSITIVE_INFINITY;
      }
    };

    double area() {
      return 0;
    }
  }

  static Box<String> box(String content) {
    return new Box<>((byte) -1, 'b', 1L << 40, 0.5f, true, content);
  }

  public static void main(String[] args) {
    show(
        "record",
        box("x"),
        box("x").hashCode(),
        box(null).hashCode(),
        box("x").equals(box("x")),
        box("x").equals(box(null)));
    show("reals", new Circle(Double.NaN).equals(new Circle(Double.NaN)), new Circle(0.0).equals(new Circle(-0.0)));
    attemptWithMessage("compact constructor", () -> new Circle(-1));
    for (RecordComponent part : Box.class.getRecordComponents()) {
      show("component", part, part.getGenericType(), part.getAccessor().getName());
    }
    show("enum", Special.values(), Special.valueOf("PLANE").area(), EnumSet.complementOf(EnumSet.of(Special.POINT)));
    attemptWithMessage("unknown constant", () -> Special.valueOf("LINE"));
    for (Class<?> type : List.of(Shape.class, Circle.class, Special.class, Special.PLANE.getClass())) {
      show(type.getName(), type.isSealed(), type.isRecord(), type.isEnum(), type.getPermittedSubclasses());
    }
    for (Shape shape : List.of(new Circle(2), box("y"), Special.POINT)) {
      show("pattern", shape instanceof Circle circle && circle.radius() > 1 ? circle : shape.getClass());
    }
  }
}
