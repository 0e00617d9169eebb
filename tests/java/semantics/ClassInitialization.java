import static support.Output.attempt;
import static support.Output.show;

import java.util.ArrayList;
import java.util.List;
import java.util.Vector;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import support.Action;

/** What triggers initialization, in what order, and what failure, recursion and other threads observe. */
public class ClassInitialization {
  static final List<String> log = new Vector<>();

  static int note(String event) {
    log.add(event);
    return 1;
  }

  static void step(String label, Action action) {
    attempt(label, action);
    show("  initialized", log);
    log.clear();
  }

  static int fail(RuntimeException e) {
    throw e;
  }

  interface Plain {
    int P = note("Plain");
  }

  interface Root {
    int R = note("Root");

    default void r() {}
  }

  interface Rich extends Root {
    int Q = note("Rich");

    default void q() {}
  }

  interface Upper {
    int U = note("Upper");

    default void u() {}
  }

  interface Lower extends Upper {
    int L = note("Lower");
  }

  static class Base {
    static int shared = note("Base");
  }

  static class Derived extends Base implements Plain, Rich {
    static final String CONSTANT = "c";

    static {
      note("Derived");
    }
  }

  static class Named {
    static {
      note("Named");
    }
  }

  static class Stored {
    static int x = note("Stored");
  }

  static class Ping {
    static int a = 1, b = Pong.c + 10;
  }

  static class Pong {
    static int c = Ping.a + Ping.b + 100;
  }

  static class Early {
    static final Early ONE = new Early();
    static int late = 5;
    final int saw = late;
  }

  static class Broken {
    static int x = note("Broken") + fail(new IllegalStateException());

    static int call() {
      return 0;
    }
  }

  static class BrokenChild extends Broken {
    static {
      note("BrokenChild");
    }
  }

  static class Fatal {
    static int x;

    static {
      if (x == 0) {
        throw new AssertionError();
      }
    }
  }

  static final CountDownLatch leftIn = new CountDownLatch(1), rightIn = new CountDownLatch(1);

  static int pause(CountDownLatch entered) {
    entered.countDown();
    try {
      Thread.sleep(60);
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
    return 1;
  }

  static class Slow {
    static int value = note("Slow") + pause(leftIn) + Partner.value;
  }

  static class Partner {
    static int value = note("Partner") + Slow.value + 40;
  }

  static class SlowFailure {
    static int value = pause(rightIn) + fail(new IllegalStateException());
  }

  static <T> FutureTask<T> fork(Callable<T> c) {
    FutureTask<T> f = new FutureTask<>(c);
    new Thread(f).start();
    return f;
  }

  public static void main(String[] args) throws Exception {
    step(
        "constant, array, literal, instanceof",
        () ->
            Derived.CONSTANT + new Derived[1].length + Derived.class.isInterface() + ((Object) "" instanceof Derived));
    step("inherited static", () -> Derived.shared);
    step("new", () -> new Derived() != null);
    step("interface field", () -> Derived.P);
    step("subinterface field", () -> Lower.L);
    step(
        "forName lazily",
        () -> Class.forName("ClassInitialization$Named", false, ClassInitialization.class.getClassLoader()) != null);
    step("forName", () -> Class.forName("ClassInitialization$Named") != null);
    step("value before putstatic", () -> Stored.x = note("value") + 1);
    step("cycle", () -> Ping.b + " " + Pong.c);
    step("instance made early", () -> Early.ONE.saw + " " + new Early().saw);
    step(
        "failure",
        () -> {
          try {
            return Broken.x;
          } catch (ExceptionInInitializerError e) {
            return e.getCause().getClass();
          }
        });
    for (int i = 0; i < 2; i++) {
      step("failed class again", () -> Broken.call());
    }
    step("child of failed class", () -> new BrokenChild());
    for (int i = 0; i < 2; i++) {
      step("errors are not wrapped", () -> Fatal.x);
    }

    Callable<Integer> read = () -> Slow.value;
    List<FutureTask<Integer>> readers = new ArrayList<>(List.of(fork(read)));
    leftIn.await();
    for (int i = 0; i < 3; i++) {
      readers.add(fork(read));
    }
    Thread.currentThread().interrupt();
    show(
        "waiting for a cycle on another thread",
        Slow.value + " " + Partner.value + ", interrupt kept " + Thread.interrupted());
    for (FutureTask<Integer> f : readers) {
      show("reader", f.get());
    }
    show("  initialized", log);
    FutureTask<Integer> failing = fork(() -> SlowFailure.value);
    rightIn.await();
    attempt("waiter on a failing initializer", () -> SlowFailure.value);
    try {
      failing.get();
    } catch (ExecutionException e) {
      show("its initiator", e.getCause().getClass().getName());
    }
  }
}
