import java.util.List;

/** Lines and methods whose counts come in several parts. A comment names each line that a test looks for. */
public class Totals {
  private static final List<String> WORDS = List.of("one", "two", "three");
  static Object sink;

  public static void main(String[] args) {
    for (int i = 0; i < 300; i++) {
      isWord("three");
      sink = new long[20]; // single
      sink = new Object[][] {{new byte[56], new short[28]}, {new int[14], new float[14], new double[7]}}; // mixed
    }
  }

  static boolean isWord(String text) {
    return WORDS.contains(text);
  }
}
