import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** Fills, searches, walks and empties hash maps with boxed and string keys. */
public class HashMaps {
  private static final int ROUNDS = 5;
  private static final int KEYS = 30_000;
  private static final int WORDS = 1_000;

  static long boxedKeys() {
    Map<Integer, Integer> map = new HashMap<>();
    for (int i = 0; i < KEYS; i++) {
      map.put(i * 7919, i);
    }
    long sum = 0;
    for (int i = 0; i < 2 * KEYS; i++) {
      sum += map.getOrDefault(i * 7919, 0);
    }
    for (int i = 0; i < KEYS; i += 2) {
      map.remove(i * 7919);
    }
    return sum + map.size();
  }

  static long countWords(String[] words) {
    Map<String, Integer> counts = new HashMap<>();
    for (int i = 0; i < KEYS; i++) {
      counts.merge(words[i % WORDS], 1, Integer::sum);
    }
    long squares = 0;
    for (Map.Entry<String, Integer> entry : counts.entrySet()) {
      squares += entry.getValue() * entry.getValue();
    }
    return squares;
  }

  public static void main(String[] args) {
    String[] words = new String[WORDS];
    Arrays.setAll(words, i -> "word" + i);

    long start = System.nanoTime();
    long checksum = 0;
    for (int round = 0; round < ROUNDS; round++) {
      checksum += boxedKeys() + countWords(words);
    }
    long elapsed = System.nanoTime() - start;

    long expected = ROUNDS * ((long) KEYS * (KEYS - 1) / 2 + KEYS / 2 + (long) KEYS * KEYS / WORDS);
    if (checksum != expected) {
      throw new AssertionError(checksum + " should be " + expected);
    }
    System.out.println("HashMaps " + checksum + " " + elapsed);
  }
}
