// gc-stress-1: on
import static support.Output.flags;
import static support.Output.show;

import java.io.Serializable;
import java.util.List;
import java.util.function.UnaryOperator;

/** instanceof, casts and array stores, with deep hierarchies, interfaces and arrays at the same sites. */
public class CastsAndStores {
  interface Mark {}

  interface SubMark extends Mark {}

  static class D1 {}

  static class D2 extends D1 {}

  static class D3 extends D2 implements SubMark {}

  static class D4 extends D3 {}

  static class D5 extends D4 {}

  static class D6 extends D5 {}

  static class D7 extends D6 {}

  static class D8 extends D7 {}

  static class D9 extends D8 {}

  static class D10 extends D9 {}

  static class Sibling extends D9 {}

  static final Object[] VALUES = {
    null,
    new Object(),
    "text",
    new D2(),
    new D8(),
    new D10(),
    new Sibling(),
    new int[0],
    new byte[0],
    new boolean[0],
    new int[0][],
    new Object[0],
    new D10[0],
    new SubMark[0],
    new String[0][],
    new D3[0][]
  };
  static final List<UnaryOperator<Object>> CASTS =
      List.of(
          o -> (D1) o,
          o -> (D10) o,
          o -> (Mark) o,
          o -> (Serializable) o,
          o -> (byte[]) o,
          o -> (Object[]) o,
          o -> (Mark[]) o,
          o -> (Cloneable[]) o,
          o -> (Mark[][]) o);

  static char outcome(Runnable action) {
    try {
      action.run();
      return '.';
    } catch (ClassCastException e) {
      return 'C';
    } catch (ArrayStoreException e) {
      return 'S';
    }
  }

  public static void main(String[] args) {
    Object[][] arrays = {
      new Object[1], new D9[1], new D10[1], new Mark[1], new Cloneable[1], new int[1][], new Object[1][], new Mark[1][]
    };
    // The second round finds whatever the first has cached.
    for (int round = 0; round < 2; round++) {
      for (Object o : VALUES) {
        StringBuilder outcomes = new StringBuilder();
        CASTS.forEach(cast -> outcomes.append(outcome(() -> cast.apply(o))));
        for (Object[] array : arrays) {
          outcomes.append(outcome(() -> array[0] = o));
        }
        for (Object[] array : arrays) {
          outcomes.append(flags(array.getClass().getComponentType().isInstance(o)));
        }
        String classes = flags(o instanceof D1, o instanceof D8, o instanceof D9, o instanceof D10, o instanceof String);
        String interfaces =
            flags(o instanceof Mark, o instanceof SubMark, o instanceof Cloneable, o instanceof Serializable);
        String arrayTypes =
            flags(
                o instanceof int[],
                o instanceof byte[],
                o instanceof Object[],
                o instanceof Mark[],
                o instanceof Serializable[],
                o instanceof Object[][]);
        show(o == null ? "null" : o.getClass().getName(), classes, interfaces, arrayTypes, outcomes);
      }
    }
  }
}
