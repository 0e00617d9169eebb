/** A woken buyer assumes that the item is still there, but another may have taken it. */
public class WaitWithoutLoop {
  private static final Object shelf = new Object();
  private static int stock;

  private static void buy() {
    synchronized (shelf) {
      try {
        if (stock == 0) {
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
    new Thread(WaitWithoutLoop::buy, "buyer-1").start();
    new Thread(WaitWithoutLoop::buy, "buyer-2").start();
    for (int delivery = 0; delivery < 2; delivery++) {
      synchronized (shelf) {
        stock++;
        shelf.notifyAll();
      }
    }
  }
}
