// gc-stress-1: on
import static support.Output.ownFrames;
import static support.Output.show;

/** Getters, setters and empty methods may be inlined, but still check for null, initialise and narrow. */
public class TrivialCallees {
  static class Bean {
    byte small = -3;
    long wide;
    Object object;

    byte small() {
      return small;
    }

    long wide() {
      return wide;
    }

    void wide(long value) {
      wide = value;
    }

    void object(Object value) {
      object = value;
    }

    void nothing() {}

    int constant() {
      return 4;
    }

    Bean self() {
      return this;
    }

    long wideOf(Bean other) {
      return other.wide;
    }
  }

  static class Lazy {
    static {
      show("initialising", "Lazy");
    }

    static void nothing() {}
  }

  static void trace(Runnable call) {
    try {
      call.run();
      show("returned", "normally");
    } catch (NullPointerException e) {
      show("null", ownFrames(e));
    }
  }

  public static void main(String[] args) {
    Bean real = new Bean();
    for (Bean bean : new Bean[] {real, real, null, real}) {
      trace(() -> bean.wide(bean == null ? 0 : bean.wide() + (1L << 40)));
      trace(() -> bean.object("text"));
      trace(() -> bean.nothing());
      trace(() -> show("constant", bean.constant()));
      trace(() -> show("getters", bean.self().small(), bean.wide(), bean.object));
      trace(() -> show("another's field", real.wideOf(bean)));
    }
    Lazy.nothing();
    Lazy.nothing();
    show("done", real.wide);
  }
}
