/** LostUpdate, corrected. Each increment holds the lock of the class. */
public class LostUpdateFixed {
  private static final int ROUNDS = 1_000;
  private static int count;

  private static synchronized void increment() {
    count++;
  }

  private static void work() {
    for (int round = 0; round < ROUNDS; round++) {
      increment();
    }
  }

  public static void main(String[] args) throws InterruptedException {
    Thread first = new Thread(LostUpdateFixed::work, "first");
    Thread second = new Thread(LostUpdateFixed::work, "second");
    first.start();
    second.start();
    first.join();
    second.join();
    assert count == 2 * ROUNDS : "counted " + count;
  }
}
