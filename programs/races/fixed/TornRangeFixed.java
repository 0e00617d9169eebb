/** TornRange, corrected. The reader takes the lock too. */
public class TornRangeFixed {
  private int low = 0;
  private int high = 10;

  synchronized void shift(int distance) {
    low += distance;
    high += distance;
  }

  synchronized int width() {
    return high - low;
  }

  public static void main(String[] args) throws InterruptedException {
    TornRangeFixed range = new TornRangeFixed();
    Thread mover = new Thread(() -> range.shift(100), "mover");
    mover.start();
    int width = range.width();
    mover.join();
    assert width == 10 : "the width was " + width;
  }
}
