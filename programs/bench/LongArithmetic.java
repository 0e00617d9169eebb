/** 64-bit multiplication, division, shifts and comparisons. */
public class LongArithmetic {
  private static final long PRIME = 1_000_000_007L;
  private static final int LONGEST_CHAIN_BELOW_100_000 = 77_031;
  private static final int BASES = 150_000;

  static int collatzSteps(long n) {
    int steps = 0;
    while (n != 1) {
      n = (n & 1) == 0 ? n >> 1 : 3 * n + 1;
      steps++;
    }
    return steps;
  }

  static long modularPower(long base, long exponent) {
    long result = 1;
    for (; exponent > 0; exponent >>= 1) {
      if ((exponent & 1) != 0) {
        result = result * base % PRIME;
      }
      base = base * base % PRIME;
    }
    return result;
  }

  static long gcd(long a, long b) {
    while (b != 0) {
      long remainder = a % b;
      a = b;
      b = remainder;
    }
    return a;
  }

  public static void main(String[] args) {
    long start = System.nanoTime();
    long checksum = 0;
    int mostSteps = 0;
    for (long n = 1; n < 100_000; n++) {
      int steps = collatzSteps(n);
      if (steps > mostSteps) {
        mostSteps = steps;
        checksum = n;
      }
    }
    for (long base = 1; base <= BASES; base++) {
      long inverse = modularPower(base, PRIME - 2);
      checksum += base * inverse % PRIME + gcd(base * PRIME, base * inverse);
    }
    long elapsed = System.nanoTime() - start;

    // A number times its inverse is 1, and each greatest common divisor is the base.
    long expected = LONGEST_CHAIN_BELOW_100_000 + BASES + (long) BASES * (BASES + 1) / 2;
    if (checksum != expected) {
      throw new AssertionError(checksum + " should be " + expected);
    }
    System.out.println("LongArithmetic " + checksum + " " + elapsed);
  }
}
