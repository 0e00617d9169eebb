import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Stream pipelines with lambdas, boxing and collectors. */
public class Streams {
  private static final int ROUNDS = 18;
  private static final int ORDERS = 10_000;
  private static final int CUSTOMERS = 100;

  record Order(int customer, int quantity, int price) {
    long total() {
      return (long) quantity * price;
    }
  }

  static long query(List<Order> orders) {
    Map<Integer, Long> spending =
        orders.stream()
            .filter(order -> order.quantity() > 2)
            .collect(Collectors.groupingBy(Order::customer, Collectors.summingLong(Order::total)));
    long topTen = spending.values().stream().sorted(Comparator.reverseOrder()).limit(10).reduce(0L, Long::sum);
    long prices = orders.stream().map(Order::price).distinct().count();
    return topTen + prices + orders.stream().mapToInt(Order::quantity).map(quantity -> quantity * quantity).sum();
  }

  static long queryWithLoops(List<Order> orders) {
    long[] spending = new long[CUSTOMERS];
    BitSet prices = new BitSet();
    long result = 0;
    for (Order order : orders) {
      spending[order.customer()] += order.quantity() > 2 ? order.total() : 0;
      prices.set(order.price());
      result += order.quantity() * order.quantity();
    }
    Arrays.sort(spending);
    for (int i = CUSTOMERS - 10; i < CUSTOMERS; i++) {
      result += spending[i];
    }
    return result + prices.cardinality();
  }

  public static void main(String[] args) {
    List<Order> orders =
        IntStream.range(0, ORDERS).mapToObj(i -> new Order(i % CUSTOMERS, i % 7, i * 31 % 499)).toList();

    long start = System.nanoTime();
    long checksum = 0;
    for (int round = 0; round < ROUNDS; round++) {
      checksum += query(orders);
    }
    long elapsed = System.nanoTime() - start;

    long expected = ROUNDS * queryWithLoops(orders);
    if (checksum != expected) {
      throw new AssertionError(checksum + " should be " + expected);
    }
    System.out.println("Streams " + checksum + " " + elapsed);
  }
}
