import com.sun.squawk.VM;
import java.util.Arrays;

/** Five threads compete for five locks. The counters show how often one had to wait for another. */
public class DiningPhilosophers {
  private static final int SEATS = 5;
  private static final int MEALS = 2_000;

  static class Fork {
    int uses;
  }

  public static void main(String[] args) throws InterruptedException {
    Fork[] forks = new Fork[SEATS];
    Arrays.setAll(forks, seat -> new Fork());

    int threads = VM.Stats.getThreadsAllocatedCount();
    int contended = VM.Stats.getContendedMonitorEnterCount();
    int monitors = VM.Stats.getMonitorsAllocatedCount();
    int switches = VM.Stats.getThreadSwitchCount();

    Thread[] philosophers = new Thread[SEATS];
    for (int seat = 0; seat < SEATS; seat++) {
      // Taking the lower-numbered fork first rules out a deadlock.
      int next = (seat + 1) % SEATS;
      Fork first = forks[Math.min(seat, next)];
      Fork second = forks[Math.max(seat, next)];
      philosophers[seat] = new Thread(() -> dine(first, second));
      philosophers[seat].start();
    }
    for (Thread philosopher : philosophers) {
      philosopher.join();
    }

    threads = VM.Stats.getThreadsAllocatedCount() - threads;
    contended = VM.Stats.getContendedMonitorEnterCount() - contended;
    monitors = VM.Stats.getMonitorsAllocatedCount() - monitors;
    switches = VM.Stats.getThreadSwitchCount() - switches;
    System.out.println("Forks picked up:   " + Arrays.stream(forks).mapToInt(fork -> fork.uses).sum());
    System.out.println("Threads made:      " + threads);
    System.out.println("Contended entries: " + contended);
    System.out.println("Real monitors:     " + monitors);
    System.out.println("Thread switches:   " + switches);
  }

  private static void dine(Fork first, Fork second) {
    for (int meal = 0; meal < MEALS; meal++) {
      synchronized (first) {
        synchronized (second) {
          first.uses++;
          second.uses++;
          Thread.yield(); // Eat slowly, so that the neighbours find the forks taken.
        }
      }
      Thread.yield();
    }
  }
}
