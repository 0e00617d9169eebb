// jdk: 21+
import static support.Output.attemptWithMessage;
import static support.Output.show;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.locks.LockSupport;
import support.Threads;
import support.Virtual;

/** A virtual thread's identity, states, interrupts and end. */
public class VirtualLife {
  static final ThreadLocal<Integer> local = new ThreadLocal<>();
  static volatile boolean isReleased;

  static void identity() throws Exception {
    Thread[] seen = new Thread[2];
    Thread thread =
        Thread.ofVirtual()
            .name("named")
            .unstarted(
                () -> {
                  seen[0] = Thread.currentThread();
                  Thread.yield();
                  seen[1] = Thread.currentThread();
                });
    show("new", thread.getState(), thread.isAlive(), thread.isVirtual(), thread.isDaemon());
    thread.start();
    thread.join();
    show("ended", thread.getState(), thread.isAlive(), seen[0] == thread, seen[1] == thread);
    attemptWithMessage("again", () -> { thread.start(); return null; });
  }

  static void states() throws Exception {
    Thread parked = Virtual.startUntil(Thread.State.WAITING, () -> {
      while (!isReleased) {
        LockSupport.park("blocker");
      }
    });
    show("parked", LockSupport.getBlocker(parked), Thread.getAllStackTraces().containsKey(parked));
    isReleased = true;
    LockSupport.unpark(parked);
    show("joined", parked.join(Duration.ofMinutes(1)));

    Thread sleeper = Virtual.startUntil(Thread.State.TIMED_WAITING, () -> {
      attemptWithMessage("sleep", () -> { Thread.sleep(Duration.ofDays(1)); return null; });
      show("flag", Thread.currentThread().isInterrupted());
    });
    sleeper.interrupt();
    sleeper.join();
  }

  static void uncaught() throws Exception {
    Thread.ofVirtual()
        .uncaughtExceptionHandler((thread, thrown) -> show("uncaught", thread.isVirtual(), thrown))
        .start(() -> {
          Threads.nap();
          throw new IllegalStateException("late");
        })
        .join();
  }

  static int overflow(int depth) {
    if (depth == 1000) {
      Thread.yield();
    }
    return overflow(depth + 1) + 1;
  }

  static void locals() throws Exception {
    List<Future<Boolean>> results = new ArrayList<>();
    try (ExecutorService executor = Executors.newVirtualThreadPerTaskExecutor()) {
      for (int i = 0; i < 200; i++) {
        int own = i;
        results.add(executor.submit(() -> {
          local.set(own);
          Thread.sleep(1);
          Thread.yield();
          return local.get() == own;
        }));
      }
    }
    show("kept locals", results.stream().filter(Future::resultNow).count());
  }

  static void handOver() throws Exception {
    BlockingQueue<Integer> queue = new SynchronousQueue<>();
    Thread producer = Virtual.start(() -> {
      for (int i = 1; i <= 300; i++) {
        queue.put(i);
      }
    });
    Virtual.run(() -> {
      int sum = 0;
      for (int i = 0; i < 300; i++) {
        sum += queue.take();
      }
      show("sum", sum);
    });
    producer.join();
  }

  public static void main(String[] arguments) throws Exception {
    identity();
    states();
    uncaught();
    Virtual.run(() -> attemptWithMessage("overflow", () -> overflow(1)));
    locals();
    handOver();
    // They are daemons, so this one does not keep the VM alive.
    Virtual.start(LockSupport::park);
  }
}
