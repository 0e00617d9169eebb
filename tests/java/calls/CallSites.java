// gc-stress-1: on
import static support.Output.attempt;
import static support.Output.show;

/** One call site sees one, two and then many receiver classes, and null, in changing order. */
public class CallSites {
  interface Named {
    int id();
  }

  interface Other {
    default int padding() {
      return 0;
    }

    int other();
  }

  abstract static class Base implements Named {
    int twice() {
      return 2 * id();
    }
  }

  static class A extends Base {
    int field = 1;

    @Override
    public int id() {
      return field;
    }
  }

  static class B extends A {
    @Override
    public int id() {
      return 10 + super.id();
    }
  }

  static class Inherits extends B {}

  static class Locked extends Base {
    @Override
    public synchronized int id() {
      return Thread.holdsLock(this) ? 100 : -1;
    }
  }

  static class Reordered implements Other, Named {
    @Override
    public int other() {
      return -1;
    }

    @Override
    public int id() {
      return 1000;
    }
  }

  static class Unrelated {
    public int id() {
      return 10_000;
    }
  }

  static class Adopted extends Unrelated implements Named {}

  /** Loaded only after the sites have run hot without it. */
  static class Late extends A {
    static A make() {
      return new Late();
    }

    @Override
    public int id() {
      return 7;
    }

    @Override
    int twice() {
      return -7;
    }
  }

  static long throughInterface(Named... receivers) {
    long sum = 0;
    for (int i = 0; i < 30_000; i++) {
      sum += receivers[i % receivers.length].id();
    }
    return sum;
  }

  static long throughClass(Base... receivers) {
    long sum = 0;
    for (int i = 0; i < 30_000; i++) {
      sum += receivers[i % receivers.length].id() + receivers[i % receivers.length].twice();
    }
    return sum;
  }

  public static void main(String[] args) {
    A a = new A();
    show("one class", throughInterface(a), throughClass(a));
    attempt("null at an interface site", () -> throughInterface(a, null));
    attempt("null at a virtual site", () -> throughClass(a, null));
    show("a class loaded late", throughInterface(Late.make()), throughClass(a, Late.make()));
    show("two classes", throughInterface(a, new B()), throughClass(a, new B()));
    show(
        "many",
        throughInterface(a, new B(), new Inherits(), new Locked(), new Reordered(), new Adopted(), () -> 5),
        throughClass(a, new B(), new Inherits(), new Locked()));
    show("one again", throughInterface(a), throughClass(a));

    // Here one site reaches both native and Java methods.
    Object plain = new Object();
    for (Object o : new Object[] {plain, "text", new int[0], 12L, plain}) {
      show("hash is the identity hash", o.hashCode() == System.identityHashCode(o));
    }
  }
}
