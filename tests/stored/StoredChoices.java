/** Exits with 7 only after a spurious wake-up, a stale read, and another that is kept. */
public class StoredChoices {
  static int first;
  static int second;

  public static void main(String[] args) throws InterruptedException {
    Thread writer = new Thread(() -> {
      first = 1;
      second = 1;
    });
    writer.start();
    Thread.sleep(1000);
    Object lock = new Object();
    long start = System.nanoTime();
    synchronized (lock) {
      lock.wait(1000);
    }
    boolean wokeEarly = System.nanoTime() - start < 500_000_000;
    int seen = 0;
    for (int i = 0; i < 100; i++) {
      seen += second;
    }
    System.exit(wokeEarly && first == 0 && first == 1 && seen == 0 ? 7 : 0);
  }
}
