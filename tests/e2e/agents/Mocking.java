import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.verify;
import static org.mockito.Mockito.when;

import java.util.StringJoiner;

/** Mocks a final class whose method a hot loop has inlined, and one of the JDK's. */
public class Mocking {
  static int total(Price price, int turns) {
    int total = 0;
    for (int i = 0; i < turns; i++) {
      total += price.of("abc");
    }
    return total;
  }

  public static void main(String[] args) {
    System.out.println(total(new Price(), 5000));
    Price mocked = mock(Price.class);
    when(mocked.of("abc")).thenReturn(7);
    System.out.println(total(mocked, 3) + " " + total(new Price(), 5000) + " " + mocked.of("other"));
    verify(mocked).of("other");
    StringJoiner joiner = mock(StringJoiner.class);
    when(joiner.length()).thenReturn(42);
    System.out.println(joiner.length() + " " + new StringJoiner(",").add("real").length());
  }
}
