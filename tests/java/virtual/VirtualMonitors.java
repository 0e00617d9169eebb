// jdk: 21+
// java-flags: -Djdk.virtualThreadScheduler.parallelism=4
import static support.Output.attemptWithMessage;
import static support.Output.show;

import java.util.ArrayList;
import java.util.List;
import support.Garbage;
import support.Threads;
import support.Virtual;

/** Monitors work alike whether or not a virtual thread unmounts for them. */
public class VirtualMonitors {
  static final Object lock = new Object();
  static int count;
  static boolean isSet;

  static void joinAll(List<Thread> threads) throws InterruptedException {
    for (Thread thread : threads) {
      thread.join();
    }
  }

  static void increment() {
    for (int i = 0; i < 20; i++) {
      synchronized (lock) {
        synchronized (lock) {
          int seen = count;
          Thread.yield();
          count = seen + 1;
        }
      }
    }
  }

  static void exclusion() throws Exception {
    List<Thread> threads = new ArrayList<>();
    for (int i = 0; i < 30; i++) {
      threads.add(i % 10 == 0 ? Threads.start(VirtualMonitors::increment) : Virtual.start(VirtualMonitors::increment));
    }
    joinAll(threads);
    show("count", count);
  }

  static void ownership() throws Exception {
    Thread entrant;
    synchronized (lock) {
      Virtual.run(() -> {
        show("another's", Thread.holdsLock(lock));
        attemptWithMessage("notify", () -> { lock.notify(); return null; });
      });
      entrant = Virtual.startUntil(Thread.State.BLOCKED, () -> {
        synchronized (lock) {
          Thread.sleep(1);
          show("its own", Thread.holdsLock(lock), Thread.currentThread().isInterrupted());
        }
      });
      Garbage.collect(0);
      show("blocked in", entrant.getStackTrace()[0].getClassName());
    }
    entrant.join();
  }

  static Thread startWaiting(Object monitor, long millis) {
    return Virtual.startUntil(millis == 0 ? Thread.State.WAITING : Thread.State.TIMED_WAITING, () -> {
      synchronized (monitor) {
        synchronized (monitor) {
          attemptWithMessage("wait", () -> { monitor.wait(millis); return "returned"; });
        }
        show("then", Thread.holdsLock(monitor), Thread.currentThread().isInterrupted());
      }
    });
  }

  static void waits() throws Exception {
    for (long millis : new long[] {0, 1_000_000}) {
      Garbage.leaveGap();
      Object monitor = new Object();
      Thread notified = startWaiting(monitor, millis);
      Garbage.collect(0);
      synchronized (monitor) {
        monitor.notify();
        show("notified", notified.getState());
      }
      notified.join();

      Thread interrupted = startWaiting(monitor, millis);
      synchronized (monitor) {
        interrupted.interrupt();
        Threads.awaitState(interrupted, Thread.State.BLOCKED);
      }
      interrupted.join();

      Thread both = startWaiting(monitor, millis);
      synchronized (monitor) {
        monitor.notifyAll();
        both.interrupt();
      }
      both.join();
    }
    Virtual.run(() -> {
      synchronized (lock) {
        lock.wait(5);
        show("timed out", Thread.holdsLock(lock));
        Thread.currentThread().interrupt();
        attemptWithMessage("interrupted first", () -> { lock.wait(); return null; });
      }
    });
  }

  static void turns() throws Exception {
    count = 0;
    List<Thread> threads = new ArrayList<>();
    for (int i = 0; i < 3; i++) {
      int own = i;
      Threads.Body body = () -> {
        for (int round = 0; round < 50; round++) {
          synchronized (lock) {
            while (count % 3 != own) {
              lock.wait();
            }
            count++;
            lock.notifyAll();
          }
        }
      };
      threads.add(own == 0 ? Threads.start(body) : Virtual.start(body));
    }
    joinAll(threads);
    show("turns", count);
  }

  /** The rivals are never switched out but inside the lock. */
  static void noStarvation(int platformRivals, int virtualRivals) throws Exception {
    isSet = false;
    Threads.Body hog = () -> {
      for (boolean isSeen = false; !isSeen; ) {
        synchronized (lock) {
          Thread.yield();
          isSeen = isSet;
        }
      }
    };
    List<Thread> threads = new ArrayList<>();
    for (int i = 0; i < platformRivals + virtualRivals; i++) {
      threads.add(i < platformRivals ? Threads.start(hog) : Virtual.start(hog));
    }
    Threads.nap();
    Virtual.run(() -> {
      synchronized (lock) {
        isSet = true;
      }
    });
    joinAll(threads);
    show("set", isSet);
  }

  public static void main(String[] arguments) throws Exception {
    exclusion();
    ownership();
    waits();
    turns();
    noStarvation(1, 0);
    noStarvation(3, 0);
    noStarvation(1, 2);
  }
}
