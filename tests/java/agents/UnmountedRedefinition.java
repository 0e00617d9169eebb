// jdk: 21+
// agent: on
// gc-stress: 200
import static support.Output.show;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import support.Agent;
import support.Threads;

/** Virtual threads that are parked in old bodies, and in code that has copies of them. */
public class UnmountedRedefinition {
  static class Subject {
    static int number() {
      return 1;
    }

    static int pause(Semaphore gate) {
      if (gate != null) {
        gate.acquireUninterruptibly();
      }
      return "old".length() + 10 * number();
    }
  }

  static class Second {
    static int number() {
      return 2;
    }

    static int pause(Semaphore gate) {
      return -1;
    }
  }

  static long work(Semaphore gate) {
    return Subject.pause(gate) + 100L * Subject.number();
  }

  public static void main(String[] args) throws InterruptedException {
    for (int i = 0; i < 5000; i++) {
      work(null);
    }
    Semaphore gate = new Semaphore(0);
    AtomicLong sum = new AtomicLong();
    List<Thread> threads = new ArrayList<>();
    for (int i = 0; i < 50; i++) {
      threads.add(Thread.startVirtualThread(() -> sum.addAndGet(work(gate))));
    }
    threads.forEach(thread -> Threads.awaitState(thread, Thread.State.WAITING));
    for (int i = 0; i < 3; i++) {
      Agent.redefine(Subject.class, Second.class);
      System.gc();
    }
    gate.release(threads.size());
    for (Thread thread : threads) {
      thread.join();
    }
    show("sum", sum, work(null));
  }
}
