import static com.sun.squawk.VM.Stats.STAT_FIRST_COUNT_STAT;
import static com.sun.squawk.VM.Stats.STAT_WAIT_TIME;
import static com.sun.squawk.VM.Stats.STAT_WALL_TIME;
import static support.Checks.expect;
import static support.Checks.expectBetween;
import static support.Checks.expectEqual;
import static support.Output.attempt;
import static support.Threads.start;

import com.sun.squawk.VM;
import java.util.concurrent.locks.LockSupport;
import support.Checks;
import support.Meter;
import support.Threads;

/** WALL_TIME, WAIT_TIME and FIRST_COUNT_STAT. */
public class Clocks {
  static volatile boolean stop;

  static void sleepBesideSpinner() throws InterruptedException {
    stop = false;
    Thread spinner =
        start(
            () -> {
              while (!stop) {}
            });
    Thread.sleep(20);
    stop = true;
    spinner.join();
  }

  /** A busy machine can eat into one pause before the VM goes idle, so this takes the best of many. */
  static void checkIdle(String label, Threads.Body pauseFor50Millis) throws Exception {
    long best = 0;
    for (int attempt = 0; attempt < 100 && best < 40; attempt++) {
      long started = System.nanoTime();
      long before = VM.Stats.getTotalWaitTime();
      pauseFor50Millis.run();
      long idle = VM.Stats.getTotalWaitTime() - before;
      expectBetween(label + " is within the time elapsed", idle, 0, (System.nanoTime() - started) / 1_000_000 + 1);
      best = Math.max(best, idle);
    }
    expect(label + " counts as idle", best >= 40);
  }

  public static void main(String[] args) throws Exception {
    long earlier = System.currentTimeMillis();
    long[] values = Meter.sample();
    expectBetween("wall time", values[STAT_WALL_TIME], earlier, System.currentTimeMillis());

    checkIdle("a sleep", () -> Thread.sleep(50));
    checkIdle(
        "two sleeps at once",
        () -> {
          Thread other = start(() -> Thread.sleep(50));
          Thread.sleep(50);
          other.join();
        });
    checkIdle(
        "many short parks",
        () -> {
          for (int i = 0; i < 100; i++) {
            LockSupport.parkNanos(500_000);
          }
        });
    Meter.expectChange("sleeping while another thread runs", STAT_WAIT_TIME, 0, Clocks::sleepBesideSpinner);
    Meter.expectChange("collecting", STAT_WAIT_TIME, 0, System::gc);
    expectEqual("the divider", Meter.sample()[STAT_FIRST_COUNT_STAT], 0);
    Checks.finish();
  }
}
