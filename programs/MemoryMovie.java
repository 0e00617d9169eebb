import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Random;

/**
 * A shop that runs slowly enough to watch, until Ctrl-C: {@code peep run --monitor programs/MemoryMovie.java}.
 *
 * <p>Pages die at once, carts live for a few seconds, and receipts leak.
 */
public class MemoryMovie {
  record Cart(int customer, long[] items) {}

  record Receipt(Receipt previous, long price, long tax, long time) {}

  private static final int OPEN_CARTS = 1500;
  private static final Deque<Cart> carts = new ArrayDeque<>();
  private static final Random random = new Random(1);
  private static Receipt receipts;

  public static void main(String[] args) throws InterruptedException {
    System.out.println("The shop is open. Ctrl-C closes it.");
    for (int customer = 0; ; customer++) {
      Cart cart = openCart(customer);
      String page = renderPage(cart);
      checkOut(cart);
      if (customer % 100 == 0) {
        send(page);
        Thread.sleep(100);
      }
    }
  }

  private static Cart openCart(int customer) {
    Cart cart = new Cart(customer, new long[200]);
    for (int i = 0; i < cart.items().length; i++) {
      cart.items()[i] = random.nextInt(10_000);
    }
    carts.addLast(cart);
    if (carts.size() > OPEN_CARTS) {
      carts.removeFirst();
    }
    return cart;
  }

  private static String renderPage(Cart cart) {
    StringBuilder page = new StringBuilder("Cart of customer ").append(cart.customer());
    for (long price : cart.items()) {
      page.append(", ").append(price);
    }
    return page.toString();
  }

  private static void checkOut(Cart cart) {
    for (int i = 0; i < 3; i++) {
      long price = cart.items()[i];
      receipts = new Receipt(receipts, price, price / 5, System.currentTimeMillis()); // The bug: none is ever dropped.
    }
  }

  private static void send(String page) {
    ByteBuffer.allocateDirect(2 * page.length()).asCharBuffer().put(page);
  }
}
