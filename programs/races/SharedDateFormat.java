import java.text.SimpleDateFormat;
import java.util.Date;
import java.util.Locale;

/** A SimpleDateFormat keeps the date that it is formatting in a field. */
public class SharedDateFormat {
  private static final SimpleDateFormat format = new SimpleDateFormat("yyyy-MM-dd", Locale.ROOT);

  private static String day(long millis) {
    return format.format(new Date(millis));
  }

  private static Runnable checker(long millis) {
    String expected = day(millis);
    return () -> {
      String actual = day(millis);
      assert actual.equals(expected) : expected + " came out as " + actual;
    };
  }

  public static void main(String[] args) throws InterruptedException {
    Thread first = new Thread(checker(0), "first");
    Thread second = new Thread(checker(1_000_000_000_000L), "second");
    first.start();
    second.start();
    first.join();
    second.join();
  }
}
