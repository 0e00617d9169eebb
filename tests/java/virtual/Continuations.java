// jdk: 21+
// javac-flags: --add-exports java.base/jdk.internal.vm=ALL-UNNAMED
// java-flags: --add-exports java.base/jdk.internal.vm=ALL-UNNAMED -esa
import static support.Output.attemptWithMessage;
import static support.Output.ownFrames;
import static support.Output.show;

import java.util.Arrays;
import jdk.internal.vm.Continuation;
import jdk.internal.vm.ContinuationScope;
import support.Garbage;
import support.Threads;
import support.Virtual;

/** The JDK's continuations used directly, with its own assertions on. */
public class Continuations {
  static final ContinuationScope outer = new ContinuationScope("outer");
  static final ContinuationScope inner = new ContinuationScope("inner");
  static final Object lock = new Object();

  static void generator() throws Exception {
    long[] value = new long[1];
    Continuation numbers = new Continuation(outer, () -> {
      for (long one = 1, other = 1; one < 10; other += one, one = other - one) {
        value[0] = one;
        Continuation.yield(outer);
      }
    });
    for (numbers.run(); !numbers.isDone(); ) {
      show("next", value[0], Arrays.stream(numbers.getStackTrace()).map(StackTraceElement::getMethodName).toList());
      Garbage.collect(0);
      Threads.start(numbers::run).join();
    }
    attemptWithMessage("after its end", () -> { numbers.run(); return null; });
  }

  static void nested() {
    Continuation parent = new Continuation(outer, () -> {
      Continuation child = new Continuation(inner, () -> {
        Continuation.yield(inner);
        show("child", "between");
        Continuation.yield(outer);
        show("child", ownFrames(new Throwable()));
      });
      child.run();
      show("parent", child.isDone());
      child.run();
      show("parent", child.isDone());
    });
    parent.run();
    Garbage.collect(0);
    show("both have yielded", Arrays.stream(parent.getStackTrace()).filter(frame -> frame.getModuleName() == null).count());
    parent.run();
    show("done", parent.isDone());
  }

  static void throwing() {
    Continuation failing = new Continuation(outer, () -> {
      Continuation.yield(outer);
      throw new IllegalStateException("out");
    });
    failing.run();
    attemptWithMessage("throwing", () -> { failing.run(); return null; });
    show("done", failing.isDone(), Continuation.getCurrentContinuation(outer));
    attemptWithMessage("outside", () -> Continuation.yield(outer));
  }

  static void tryToYield(String label) {
    attemptWithMessage(label, () -> Continuation.yield(outer));
  }

  static void pins() {
    Continuation pinned = new Continuation(outer, () -> {
      tryToYield("under the caller's lock");
      synchronized (lock) {
        tryToYield("in that lock again");
      }
      synchronized (new Object()) {
        tryToYield("in its own");
      }
      Continuation.pin();
      tryToYield("critical");
      show("is pinned", Continuation.isPinned(outer));
      Continuation.unpin();
      attemptWithMessage("unpin", () -> { Continuation.unpin(); return null; });
      StackWalker.getInstance().walk(frames -> { tryToYield("under a native frame"); return null; });
      tryToYield("free");
    });
    synchronized (lock) {
      while (!pinned.isDone()) {
        pinned.run();
      }
    }
  }

  static void withinVirtualThread() throws Exception {
    Virtual.run(() -> {
      Thread self = Thread.currentThread();
      Continuation guest = new Continuation(inner, () -> {
        Threads.nap();
        Continuation.yield(inner);
        Thread.yield();
        show("same thread", Thread.currentThread() == self);
      });
      guest.run();
      Threads.nap();
      guest.run();
      show("done", guest.isDone());
    });
  }

  public static void main(String[] arguments) throws Exception {
    generator();
    nested();
    throwing();
    pins();
    withinVirtualThread();
  }
}
