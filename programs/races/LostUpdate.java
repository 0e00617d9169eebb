/** Two threads add to a plain field. An increment is a read and then a write, so one can undo the other. */
public class LostUpdate {
  private static final int ROUNDS = 1_000;
  private static int count;

  private static void increment() {
    count++;
  }

  private static void work() {
    for (int round = 0; round < ROUNDS; round++) {
      increment();
    }
  }

  public static void main(String[] args) throws InterruptedException {
    Thread first = new Thread(LostUpdate::work, "first");
    Thread second = new Thread(LostUpdate::work, "second");
    first.start();
    second.start();
    first.join();
    second.join();
    assert count == 2 * ROUNDS : "counted " + count;
  }
}
