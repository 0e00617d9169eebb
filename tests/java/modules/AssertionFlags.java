// gc-stress-1: on
// java-flags: -ea -da:AssertionFlags$Off -esa -da:java.util... -ea:java.util.zip... -ea:java.util.Timer
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;

/** The most specific assertion flag wins, and method handles pass the class library's own assertions. */
public class AssertionFlags {
  static class Off {}

  static int counter = 3;

  public static void main(String[] args) throws Throwable {
    for (Class<?> type : List.of(AssertionFlags.class, Off.class, String.class, List.class, java.util.Timer.class,
        java.util.zip.CRC32.class, java.util.regex.Pattern.class, java.sql.Date.class)) {
      System.out.println(type.getName() + " " + type.desiredAssertionStatus());
    }
    MethodHandles.Lookup lookup = MethodHandles.lookup();
    System.out.println(lookup.findStaticGetter(AssertionFlags.class, "counter", int.class).invoke());
    System.out.println(lookup.findVirtual(List.class, "size", MethodType.methodType(int.class)).invoke(List.of(1)));

    // From its first such call, a loader applies the flags itself.
    ClassLoader loader = AssertionFlags.class.getClassLoader();
    loader.setClassAssertionStatus("Unrelated", false);
    System.out.println(AssertionFlags.class.desiredAssertionStatus() + " " + Off.class.desiredAssertionStatus());
  }
}
