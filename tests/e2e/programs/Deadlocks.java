import java.util.concurrent.Phaser;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;

/** Two daemon threads that each take one thing and then want the other's. */
final class Deadlocks {
  static final Phaser bothHoldOne = new Phaser(2);

  static final class Hen {
    static {
      bothHoldOne.arriveAndAwaitAdvance();
      Egg.touch();
    }

    static void touch() {}
  }

  static final class Egg {
    static {
      bothHoldOne.arriveAndAwaitAdvance();
      Hen.touch();
    }

    static void touch() {}
  }

  static Consumer<Runnable> monitor() {
    Object lock = new Object();
    return inside -> {
      synchronized (lock) {
        inside.run();
      }
    };
  }

  static Consumer<Runnable> lock(boolean timed) {
    ReentrantLock lock = new ReentrantLock();
    return inside -> {
      try {
        if (timed) {
          lock.tryLock(1, TimeUnit.HOURS);
        } else {
          lock.lock();
        }
      } catch (InterruptedException e) {
        throw new AssertionError(e);
      }
      inside.run();
    };
  }

  static Runnable nest(Consumer<Runnable> outer, Consumer<Runnable> inner) {
    return () ->
        outer.accept(
            () -> {
              bothHoldOne.arriveAndAwaitAdvance();
              inner.accept(() -> {});
            });
  }

  static Thread start(String name, Runnable body) {
    Thread thread = new Thread(body, name);
    thread.setDaemon(true);
    thread.start();
    return thread;
  }

  static void form(String kind) throws InterruptedException {
    Consumer<Runnable> one = monitor();
    Consumer<Runnable> other = kind.equals("monitors") ? monitor() : lock(kind.equals("timed"));
    Thread first = start("first", kind.equals("classes") ? Hen::touch : nest(one, other));
    start("second", kind.equals("classes") ? Egg::touch : nest(other, one));
    // Threads take turns in order, so this is more than the two need. Each unpark makes one of them block again.
    for (int turn = 0; turn < 1000; turn++) {
      Thread.yield();
      LockSupport.unpark(first);
    }
    System.out.println("carried on");
  }
}
