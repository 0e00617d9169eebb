import static support.Output.show;
import static support.Threads.start;

import java.util.concurrent.Callable;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** Threads that never yield or block must not starve the rest. Every case hangs without preemption. */
public class Preemption {
  static volatile boolean running, stop;
  static volatile int ball;
  static volatile long wide;
  static volatile Object sink;
  static int guarded, published;

  static void outlast(String label, Runnable spinner, Callable<?> meanwhile) throws Exception {
    running = stop = false;
    Thread t =
        start(
            () -> {
              running = true;
              spinner.run();
            });
    while (!running) {}
    Object result = meanwhile.call();
    stop = true;
    t.join();
    show(label, result);
  }

  static String nap() throws InterruptedException {
    Thread.sleep(5);
    return "woke";
  }

  static void branch(int depth) {
    if (!stop && depth > 0) {
      branch(depth - 1);
      branch(depth - 1);
    }
  }

  static class Spinning {
    static {
      while (!stop) {}
    }

    static void touch() {}
  }

  public static void reflectedSpin() {
    while (!stop) {}
  }

  public static void main(String[] args) throws Exception {
    Runnable spin =
        () -> {
          while (!stop) {}
        };
    outlast("empty loop", spin, Preemption::nap);
    outlast(
        "conditional back edge",
        () -> {
          do {} while (!stop);
        },
        Preemption::nap);
    outlast(
        "switch loop",
        () -> {
          for (int s = 0; ; ) {
            switch (s) {
              case 0:
                s = 1;
                continue;
              case 1:
                s = stop ? 2 : 0;
                continue;
              default:
                return;
            }
          }
        },
        Preemption::nap);
    outlast("recursion without loops", () -> branch(200), Preemption::nap);
    outlast(
        "exception loop",
        () -> {
          while (true) {
            try {
              ball = 1 / (stop ? 1 : 0);
              return;
            } catch (ArithmeticException e) {
            }
          }
        },
        Preemption::nap);
    outlast(
        "inside a monitor",
        () -> {
          synchronized (Preemption.class) {
            spin.run();
          }
        },
        Preemption::nap);
    outlast("inside a static initializer", () -> Spinning.touch(), Preemption::nap);
    outlast(
        "inside a reflective call",
        () -> {
          try {
            Preemption.class.getMethod("reflectedSpin").invoke(null);
          } catch (Exception e) {
            throw new AssertionError(e);
          }
        },
        Preemption::nap);
    outlast("timed park beside a spinner", spin, () -> new SynchronousQueue<>().poll(5, TimeUnit.MILLISECONDS));
    outlast(
        "collection beside a spinner",
        spin,
        () -> {
          for (int i = 0; i < 5000; i++) {
            sink = new byte[4096];
          }
          System.gc();
          return "collected";
        });
    outlast(
        "volatile long is never torn",
        () -> {
          while (!stop) {
            wide = ~wide;
          }
        },
        () -> {
          for (int i = 0; i < 200_000; i++) {
            long seen = wide;
            if (seen != 0 && seen != -1) {
              return false;
            }
          }
          return true;
        });
    Thread polling =
        start(
            () -> {
              while (!Thread.currentThread().isInterrupted()) {}
              published = 42;
            });
    polling.interrupt();
    while (polling.isAlive()) {}
    show("spinning on interrupt and on isAlive", published);

    ball = 0;
    Thread partner =
        start(
            () -> {
              for (int i = 1; i < 12; i += 2) {
                while (ball != i) {}
                ball = i + 1;
              }
            });
    for (int i = 0; i < 12; i += 2) {
      while (ball != i) {}
      ball = i + 1;
    }
    partner.join();
    show("ping-pong", ball);

    AtomicInteger atomic = new AtomicInteger();
    Object lock = new Object();
    Thread[] adders = new Thread[4];
    for (int i = 0; i < adders.length; i++) {
      adders[i] =
          start(
              () -> {
                for (int n = 0; n < 20_000; n++) {
                  atomic.incrementAndGet();
                  synchronized (lock) {
                    int seen = guarded;
                    for (int k = 0; k < 3; k++) {}
                    guarded = seen + 1;
                  }
                }
              });
    }
    for (Thread t : adders) {
      t.join();
    }
    show("no lost updates", atomic + " " + guarded);
  }
}
