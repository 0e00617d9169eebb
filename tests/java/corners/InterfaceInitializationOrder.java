import static support.Output.show;

/** A class initialises its superinterfaces that have default methods, parent first; an interface initialises none. */
public class InterfaceInitializationOrder {
  static int note(String name) {
    show("initialising", name);
    return 1;
  }

  interface Grandparent {
    int VALUE = note("Grandparent");

    default void a() {}
  }

  interface NoDefaults extends Grandparent {
    int VALUE = note("NoDefaults");
  }

  interface Parent extends NoDefaults {
    int VALUE = note("Parent");

    default void b() {}
  }

  interface Second {
    int VALUE = note("Second");

    default void c() {}
  }

  static class Base {
    static {
      note("Base");
    }
  }

  static class Child extends Base implements Parent, Second {
    static {
      note("Child");
    }
  }

  interface Untouched {
    int VALUE = note("Untouched");

    default void d() {}
  }

  interface Alone extends Untouched {
    int OWN = note("Alone");
  }

  public static void main(String[] args) {
    show("class", new Child().getClass());
    show("interface", Alone.OWN);
  }
}
