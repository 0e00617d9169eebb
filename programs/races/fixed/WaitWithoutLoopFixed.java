/** WaitWithoutLoop, corrected. A woken buyer looks again. */
public class WaitWithoutLoopFixed {
  private static final Object shelf = new Object();
  private static int stock;

  private static void buy() {
    synchronized (shelf) {
      try {
        while (stock == 0) {
          shelf.wait();
        }
      } catch (InterruptedException e) {
        return;
      }
      stock--;
      assert stock >= 0 : "sold what was not there";
    }
  }

  public static void main(String[] args) {
    new Thread(WaitWithoutLoopFixed::buy, "buyer-1").start();
    new Thread(WaitWithoutLoopFixed::buy, "buyer-2").start();
    for (int delivery = 0; delivery < 2; delivery++) {
      synchronized (shelf) {
        stock++;
        shelf.notifyAll();
      }
    }
  }
}
