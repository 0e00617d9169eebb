// jdk: 25+
// preview: on
// java-flags: -Djdk.virtualThreadScheduler.parallelism=2
import static support.Output.attemptWithMessage;
import static support.Output.show;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.StructuredTaskScope;
import java.util.concurrent.atomic.AtomicInteger;
import support.Garbage;
import support.Virtual;

/** Scoped values follow a virtual thread from carrier to carrier, and pass to the tasks that it forks. */
public class VirtualScopes {
  static final ScopedValue<String> name = ScopedValue.newInstance();

  static boolean staysBound(String own) throws InterruptedException {
    boolean isSame = true;
    for (int i = 0; i < 5; i++) {
      isSame &= name.get().equals(own);
      Thread.sleep(1);
    }
    return isSame;
  }

  static String fork() throws InterruptedException {
    try (var scope = StructuredTaskScope.open()) {
      var plain = scope.fork(() -> name.get() + Garbage.collect(1));
      var rebound = scope.fork(() -> ScopedValue.where(name, "inner").call(name::get));
      scope.join();
      return plain.get() + " " + rebound.get();
    }
  }

  static Object fail() throws InterruptedException {
    try (var scope = StructuredTaskScope.open()) {
      scope.fork(() -> { Thread.sleep(1_000_000); return 1; });
      scope.fork(() -> { throw new IllegalStateException("one task"); });
      return scope.join();
    }
  }

  public static void main(String[] arguments) throws Exception {
    AtomicInteger right = new AtomicInteger();
    List<Thread> threads = new ArrayList<>();
    for (int i = 0; i < 20; i++) {
      String own = "thread " + i;
      threads.add(Virtual.start(() -> {
        if (ScopedValue.where(name, own).call(() -> staysBound(own)) && !name.isBound()) {
          right.incrementAndGet();
        }
      }));
    }
    for (Thread thread : threads) {
      thread.join();
    }
    show("right", right.get());
    show("forked", ScopedValue.where(name, "outer").call(VirtualScopes::fork));
    attemptWithMessage("failed", VirtualScopes::fail);
  }
}
