/** Static calls and returns, with little else. */
public class Recursion {
  private static final int FIBONACCI = 33;
  private static final int ACKERMANN = 7;
  private static final int ACKERMANN_ROUNDS = 3;
  private static final int DISCS = 21;

  static int fibonacci(int n) {
    return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
  }

  static int ackermann(int m, int n) {
    if (m == 0) {
      return n + 1;
    }
    return n == 0 ? ackermann(m - 1, 1) : ackermann(m - 1, ackermann(m, n - 1));
  }

  static int hanoi(int discs, int from, int to, int spare) {
    if (discs == 0) {
      return 0;
    }
    return hanoi(discs - 1, from, spare, to) + 1 + hanoi(discs - 1, spare, to, from);
  }

  public static void main(String[] args) {
    long start = System.nanoTime();
    long checksum = fibonacci(FIBONACCI) + hanoi(DISCS, 0, 1, 2);
    for (int round = 0; round < ACKERMANN_ROUNDS; round++) {
      checksum += ackermann(3, ACKERMANN);
    }
    long elapsed = System.nanoTime() - start;

    long binet = Math.round(Math.pow((1 + Math.sqrt(5)) / 2, FIBONACCI) / Math.sqrt(5));
    long expected = binet + ((1L << DISCS) - 1) + ACKERMANN_ROUNDS * ((8L << ACKERMANN) - 3);
    if (checksum != expected) {
      throw new AssertionError(checksum + " should be " + expected);
    }
    System.out.println("Recursion " + checksum + " " + elapsed);
  }
}
