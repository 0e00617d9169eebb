/** The writer holds the lock and the reader does not, so it can see one end moved without the other. */
public class TornRange {
  private int low = 0;
  private int high = 10;

  synchronized void shift(int distance) {
    low += distance;
    high += distance;
  }

  int width() {
    return high - low;
  }

  public static void main(String[] args) throws InterruptedException {
    TornRange range = new TornRange();
    Thread mover = new Thread(() -> range.shift(100), "mover");
    mover.start();
    int width = range.width();
    mover.join();
    assert width == 10 : "the width was " + width;
  }
}
