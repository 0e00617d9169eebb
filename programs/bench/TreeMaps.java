import java.util.TreeMap;

/** Inserts keys in scattered order, searches for neighbours, and drains the map in order. */
public class TreeMaps {
  private static final int ROUNDS = 2;
  private static final int KEYS = 30_000;

  static long round() {
    TreeMap<Integer, Integer> map = new TreeMap<>();
    for (int i = 0; i < KEYS; i++) {
      int value = i * 7919 % KEYS; // A permutation, since 7919 is prime.
      map.put(2 * value, value);
    }
    long sum = 0;
    for (int i = 0; i < KEYS; i++) {
      sum += map.floorEntry(2 * i + 1).getValue();
    }
    for (int rank = 0; !map.isEmpty(); rank++) {
      sum += (long) rank * map.pollFirstEntry().getValue();
    }
    return sum;
  }

  public static void main(String[] args) {
    long start = System.nanoTime();
    long checksum = 0;
    for (int round = 0; round < ROUNDS; round++) {
      checksum += round();
    }
    long elapsed = System.nanoTime() - start;

    // The sum of the values and, if they came out in order, of their squares.
    long last = KEYS - 1;
    long expected = ROUNDS * (last * KEYS / 2 + last * KEYS * (2 * last + 1) / 6);
    if (checksum != expected) {
      throw new AssertionError(checksum + " should be " + expected);
    }
    System.out.println("TreeMaps " + checksum + " " + elapsed);
  }
}
