import java.util.Arrays;

/** Loops over integer arrays: a sieve, a sort and a dynamic-programming table. */
public class IntArrays {
  private static final int ROUNDS = 5;
  private static final int PRIMES_BELOW_A_MILLION = 78_498;
  private static final int LENGTH = 2_000;

  static int countPrimes(int limit) {
    boolean[] composite = new boolean[limit];
    int count = 0;
    for (int n = 2; n < limit; n++) {
      if (!composite[n]) {
        count++;
        for (int multiple = 2 * n; multiple < limit; multiple += n) {
          composite[multiple] = true;
        }
      }
    }
    return count;
  }

  static void insertionSort(int[] values) {
    for (int i = 1; i < values.length; i++) {
      int value = values[i];
      int j = i - 1;
      while (j >= 0 && values[j] > value) {
        values[j + 1] = values[j];
        j--;
      }
      values[j + 1] = value;
    }
  }

  static int editDistance(int[] a, int[] b) {
    int[][] cost = new int[a.length + 1][b.length + 1];
    for (int i = 0; i <= a.length; i++) {
      for (int j = 0; j <= b.length; j++) {
        if (i == 0 || j == 0) {
          cost[i][j] = i + j;
        } else {
          int replace = cost[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
          cost[i][j] = Math.min(replace, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
        }
      }
    }
    return cost[a.length][b.length];
  }

  public static void main(String[] args) {
    long start = System.nanoTime();
    long checksum = 0;
    for (int round = 0; round < ROUNDS; round++) {
      checksum += countPrimes(1_000_000);

      int[] values = new int[LENGTH];
      for (int i = 0; i < LENGTH; i++) {
        values[i] = i * 773 % LENGTH; // A permutation, since 773 is prime.
      }
      insertionSort(values);
      for (int i = 0; i < LENGTH; i++) {
        checksum += values[i] == i ? 1 : 0;
      }

      // Two runs of distinct values, offset by 50, differ by 50 deletions and 50 insertions.
      checksum += editDistance(Arrays.copyOfRange(values, 0, 500), Arrays.copyOfRange(values, 50, 550));
    }
    long elapsed = System.nanoTime() - start;

    long expected = (long) ROUNDS * (PRIMES_BELOW_A_MILLION + LENGTH + 100);
    if (checksum != expected) {
      throw new AssertionError(checksum + " should be " + expected);
    }
    System.out.println("IntArrays " + checksum + " " + elapsed);
  }
}
