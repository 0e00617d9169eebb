import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Sorts values of five classes by instanceof and casts, against classes, interfaces and an array, and stores them. */
public class TypeTests {
  private static final int ROUNDS = 4_000 * Integer.getInteger("scale", 1);

  static int weight(Object value) {
    if (value instanceof Map<?, ?> map) {
      return map.size();
    } else if (value instanceof Collection<?> collection) {
      return collection.size();
    } else if (value instanceof Object[] array) {
      return array.length;
    } else if (value instanceof Number number) {
      return number.intValue();
    }
    return ((CharSequence) value).length();
  }

  public static void main(String[] args) {
    Object[] samples = {"text", 7, new ArrayList<>(List.of(1, 2)), Map.of(1, 2), new String[3]};
    Random random = new Random(1);
    Object[] values = new Object[1_000];
    for (int i = 0; i < values.length; i++) {
      values[i] = samples[random.nextInt(samples.length)];
    }
    Comparable<?>[] ordered = new Comparable<?>[values.length];

    long start = System.nanoTime();
    long checksum = 0;
    for (int round = 0; round < ROUNDS; round++) {
      int count = 0;
      for (Object value : values) {
        checksum += weight(value);
        if (value instanceof Comparable<?> comparable) {
          ordered[count++] = comparable;
        }
      }
      checksum += count;
    }
    System.out.println("TypeTests " + checksum + " " + (System.nanoTime() - start));
  }
}
