import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the baseline was made from. It runs no code of the JDK's, whose updates could change its counts. */
class StoredTest {
  private static final RuntimeException[] NONE = {};
  private static Object sink;

  @BeforeAll
  static void prepare() {
    sink = new long[4];
  }

  @Test
  void copies() {
    int[] numbers = new int[10];
    sink = numbers.clone();
  }

  @ParameterizedTest
  @ValueSource(strings = {"plain", "zwölf = 12, [or so]"})
  void keeps(String text) {
    sink = new Object[] {text, NONE};
  }
}
