/** Two threads take turns through {@code wait} and {@code notify}. */
public class WaitNotify {
  private static final int TURNS = 100_000;

  private int turn;
  private long checksum;

  synchronized void play(int player) {
    for (int mine = player; mine < TURNS; mine += 2) {
      while (turn != mine) {
        try {
          wait();
        } catch (InterruptedException e) {
          throw new AssertionError(e);
        }
      }
      checksum = checksum * 31 + mine;
      turn++;
      notify();
    }
  }

  public static void main(String[] args) throws InterruptedException {
    WaitNotify game = new WaitNotify();
    Thread other = new Thread(() -> game.play(1));
    long start = System.nanoTime();
    other.start();
    game.play(0);
    other.join();
    long elapsed = System.nanoTime() - start;

    long expected = 0;
    for (int turn = 0; turn < TURNS; turn++) {
      expected = expected * 31 + turn;
    }
    if (game.checksum != expected) {
      throw new AssertionError(game.checksum + " should be " + expected);
    }
    System.out.println("WaitNotify " + game.checksum + " " + elapsed);
  }
}
