// jdk: 21+
// preview: on

import static support.Output.attempt;
import static support.Output.show;

import java.util.List;
import java.util.stream.Stream;
import support.Garbage;
import support.Threads;

/** Scoped values on platform threads. After a StackOverflowError the VM must find the bindings among the frames. */
public class ScopedValues {
  static final ScopedValue<String> NAME = ScopedValue.newInstance();
  static final ScopedValue<Integer> DEPTH = ScopedValue.newInstance();
  static int mistakes;

  static String name() {
    return NAME.orElse("unbound");
  }

  static void nesting() throws Exception {
    attempt("unbound", NAME::get);
    ScopedValue.where(NAME, "outer").run(() -> {
      ScopedValue.where(NAME, "inner").where(DEPTH, 1).run(() -> show("inner", name(), DEPTH.get()));
      attempt("throwing", () -> ScopedValue.where(NAME, "thrower").call(() -> 1 / (name().length() - 7)));
      show("outer", name(), Garbage.collect(0), name(), DEPTH.isBound());
    });
    show("after", name());
  }

  /** More than the thread's cache holds. */
  static int bindAll(List<ScopedValue<Integer>> keys, int bound) {
    if (bound == keys.size()) {
      return Stream.generate(() -> keys).limit(50).flatMap(List::stream).mapToInt(ScopedValue::get).sum();
    }
    int[] sum = {0};
    ScopedValue.where(keys.get(bound), bound).run(() -> sum[0] = bindAll(keys, bound + 1));
    return sum[0];
  }

  static void eachThreadHasItsOwn() throws InterruptedException {
    List<Thread> threads = Stream.of("a", "b", "c").map(own -> Threads.start(() -> {
      check(!NAME.isBound());
      ScopedValue.where(NAME, own).run(() -> {
        for (int i = 0; i < 200; i++) {
          Thread.yield();
          check(NAME.get().equals(own));
        }
      });
    })).toList();
    for (Thread thread : threads) {
      thread.join();
    }
  }

  static synchronized void check(boolean holds) {
    mistakes += holds ? 0 : 1;
  }

  /** Returns the deepest level at which there was room to look at the value. */
  static int overflow(int depth) {
    int[] deepest = {0};
    try {
      ScopedValue.where(DEPTH, depth + 1).run(() -> deepest[0] = overflow(depth + 1));
    } catch (StackOverflowError e) {
      deepest[0] = depth;
    }
    check(DEPTH.get() == depth && NAME.get().equals("kept"));
    return deepest[0];
  }

  /** Shifts the stack, so that it overflows at another place in the library each time. */
  static int overflowBelow(int padding) {
    return padding == 0 ? overflow(0) : overflowBelow(padding - 1);
  }

  static int recurse() {
    return recurse() + 1;
  }

  static void overflows() {
    ScopedValue.where(NAME, "kept").where(DEPTH, 0).run(() -> {
      // Links what the deep frames will need.
      check(DEPTH.get() == 0 && NAME.get().equals("kept"));
      attempt("plain", ScopedValues::recurse);
      show("still", name());
      for (int padding = 0; padding < 24; padding++) {
        check(overflowBelow(padding) > 10);
      }
    });
    attempt("with no bindings", ScopedValues::recurse);
    show("at the end", name(), DEPTH.isBound());
  }

  public static void main(String[] args) throws Exception {
    nesting();
    show("many", bindAll(Stream.generate(ScopedValue::<Integer>newInstance).limit(40).toList(), 0));
    ScopedValue.where(NAME, "main's").call(() -> {
      eachThreadHasItsOwn();
      return null;
    });
    Thread small = new Thread(null, ScopedValues::overflows, "small", 256 << 10);
    small.start();
    small.join();
    show("mistakes", mistakes);
  }
}
