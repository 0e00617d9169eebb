import static com.sun.squawk.VM.Stats.STAT_THREADS_ALLOCATED;
import static com.sun.squawk.VM.Stats.STAT_THREAD_SWITCH_COUNT;
import static support.Threads.start;

import java.lang.reflect.Method;
import java.util.List;
import support.Checks;
import support.Meter;
import support.Threads;

/** THREADS_ALLOCATED and THREAD_SWITCH_COUNT. */
public class ThreadsAndSwitches {
  static volatile boolean flag;

  static class Special extends Thread {}

  static void switches(String label, long count, Threads.Body work) throws Exception {
    Meter.expectChange(label, STAT_THREAD_SWITCH_COUNT, count, work);
  }

  static void yieldOften(int times) {
    for (int i = 0; i < times; i++) {
      Thread.yield();
    }
  }

  static void yieldInTurns(int times) throws InterruptedException {
    Thread other = start(() -> yieldOften(times));
    yieldOften(times);
    other.join();
  }

  static void notifyInTurns(int times) throws InterruptedException {
    Object lock = new Object();
    Thread other;
    synchronized (lock) {
      other =
          start(
              () -> {
                synchronized (lock) {
                  for (int i = 0; i < times; i++) {
                    lock.notify();
                    lock.wait();
                  }
                }
              });
      for (int i = 0; i < times; i++) {
        lock.wait();
        lock.notify();
      }
    }
    other.join();
  }

  static void spinUntilPreempted() throws InterruptedException {
    flag = false;
    Thread other = start(() -> flag = true);
    while (!flag) {}
    other.join();
  }

  public static void main(String[] args) throws Exception {
    Meter.expectChange(
        "unstarted threads",
        STAT_THREADS_ALLOCATED,
        3,
        () -> List.of(new Thread(), new Thread("named"), new Special()));
    Meter.expectChange("a started thread counts once", STAT_THREADS_ALLOCATED, 1, () -> start(() -> {}).join());
    Meter.expectChange("a group is not a thread", STAT_THREADS_ALLOCATED, 0, () -> new ThreadGroup("group"));

    Method reflected = Thread.class.getMethod("yield");
    switches("yielding alone", 0, () -> yieldOften(10));
    switches("sleeping alone", 0, () -> Thread.sleep(2));
    switches(
        "time slices ending alone",
        0,
        () -> {
          for (int i = 0; i < 1_000_000; i++) {
            flag = false;
          }
        });
    switches("a collection", 0, System::gc);
    switches("a call through native code", 0, () -> reflected.invoke(null));
    switches("there and back", 2, () -> start(() -> {}).join());
    switches("preemption", 2, ThreadsAndSwitches::spinUntilPreempted);
    // The last two let the other thread finish.
    switches("yielding in turns", 2 * 50 + 2, () -> yieldInTurns(50));
    switches("notifying in turns", 2 * 50 + 2, () -> notifyInTurns(50));
    Checks.finish();
  }
}
