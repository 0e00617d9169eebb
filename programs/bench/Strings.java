import java.util.Locale;

/** Writes comma-separated text, then splits, searches and parses it. */
public class Strings {
  private static final int ROUNDS = 17;
  private static final int LINES = 1_000;
  private static final String[] BIRDS = {"Dunlin", "Sanderling", "Little Stint", "Knot"};

  static String write() {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < LINES; i++) {
      text.append(i).append(", ").append(BIRDS[i % BIRDS.length]).append(",ring-").append(3 * i).append('\n');
    }
    return text.toString();
  }

  static long read(String text) {
    long sum = 0;
    for (String line : text.split("\n")) {
      String[] fields = line.split(",");
      sum += Integer.parseInt(fields[0]) + Integer.parseInt(fields[2].substring(fields[2].indexOf('-') + 1));
      String slug = fields[1].trim().toLowerCase(Locale.ROOT).replace(' ', '-');
      if (slug.equals("little-stint") || slug.endsWith("ling")) {
        sum++;
      }
      for (int i = 0; i < slug.length(); i++) {
        sum += slug.charAt(i) == 'n' ? 1 : 0;
      }
    }
    return sum;
  }

  public static void main(String[] args) {
    long start = System.nanoTime();
    long checksum = 0;
    for (int round = 0; round < ROUNDS; round++) {
      checksum += read(write());
    }
    long elapsed = System.nanoTime() - start;

    // Every four lines hold two matching names and six of the letter n.
    long expected = ROUNDS * (4L * LINES * (LINES - 1) / 2 + LINES / 4 * (2 + 6));
    if (checksum != expected) {
      throw new AssertionError(checksum + " should be " + expected);
    }
    System.out.println("Strings " + checksum + " " + elapsed);
  }
}
