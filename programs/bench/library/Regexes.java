import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Matches, searches, splits and rewrites the lines of a log. */
public class Regexes {
  private static final int ROUNDS = 12 * Integer.getInteger("scale", 1);

  private static final Pattern LINE = Pattern.compile("(\\d{4})-(\\d\\d)-(\\d\\d) (INFO|WARN|ERROR) \\[(\\w+)] (.*)");
  private static final Pattern ADDRESS = Pattern.compile("[a-z.]+@[a-z]+\\.(?:org|com)");
  private static final Pattern SEPARATOR = Pattern.compile("[ ,;]+");
  private static final Pattern NUMBER = Pattern.compile("\\b\\d+\\b");

  public static void main(String[] args) {
    String[] levels = {"INFO", "WARN", "ERROR"};
    String[] lines = new String[1_000];
    for (int i = 0; i < lines.length; i++) {
      lines[i] = String.format("2020-%02d-%02d %s [worker_%d] sent %d bytes, twice; to a.reader@example.org",
          1 + i % 12, 1 + i % 28, levels[i % levels.length], i % 8, i * 37);
    }

    long start = System.nanoTime();
    long checksum = 0;
    for (int round = 0; round < ROUNDS; round++) {
      for (String line : lines) {
        Matcher parts = LINE.matcher(line);
        Matcher address = ADDRESS.matcher(line);
        if (!parts.matches() || !address.find()) {
          throw new AssertionError(line);
        }
        checksum += parts.group(4).length() + address.start() + SEPARATOR.split(parts.group(6)).length;
        checksum += NUMBER.matcher(line).replaceAll("#").length();
      }
    }
    System.out.println("Regexes " + checksum + " " + (System.nanoTime() - start));
  }
}
