// gc-stress: off

import static support.Checks.expectEqual;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import support.Checks;
import support.Threads;

/** Threads that wait in their handler, for their group's lock or for their own take no C stack each. */
public class EndingThreadsHoldNoFiber {
  static final int THREADS = 2000;

  public static void main(String[] args) throws Exception {
    ThreadGroup group = new ThreadGroup("ending");
    Object door = new Object();
    List<Thread> threads = new ArrayList<>();
    long before = addressSpaceMiB();
    synchronized (group) {
      synchronized (door) {
        for (int i = 0; i < THREADS; i++) {
          Thread thread = new Thread(group, () -> {
            throw new IllegalStateException();
          });
          thread.setUncaughtExceptionHandler((failed, thrown) -> {
            synchronized (door) {
              door.notify();
            }
          });
          thread.start();
          threads.add(thread);
        }
        expectStacksOfNone("in their handler", threads, before);
      }
      // Later JDKs take no lock to leave a group.
      if (Runtime.version().feature() == 17) {
        for (Thread thread : threads) {
          while (!thread.getStackTrace()[0].getClassName().equals("java.lang.ThreadGroup")) {
            Thread.yield();
          }
        }
        expectStacksOfNone("leaving their group", threads, before);
      }
    }
    for (Thread thread : threads) {
      thread.join();
    }
    expectEqual("threads left", group.activeCount(), 0);
    Checks.finish();
  }

  static void expectStacksOfNone(String place, List<Thread> threads, long before) throws Exception {
    threads.forEach(thread -> Threads.awaitState(thread, Thread.State.BLOCKED));
    expectEqual("whole MiB for each thread " + place, (addressSpaceMiB() - before) / THREADS, 0);
  }

  static long addressSpaceMiB() throws Exception {
    return Long.parseLong(Files.readString(Path.of("/proc/self/statm")).split(" ")[0]) / 256;
  }
}
