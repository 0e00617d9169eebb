import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.concurrent.Callable;
import peep.Region;

/** Prints the objects, its own and linkage's, that the first use of each kind of member allocates. */
public class Reflecting {
  public int number;

  public static int first(int one, String other) {
    return one;
  }

  public static void main(String[] args) throws Exception {
    Method method = Reflecting.class.getMethod("first", int.class, String.class);
    Field field = Reflecting.class.getField("number");
    Constructor<?> constructor = Reflecting.class.getConstructor();
    measure(() -> method.invoke(null, 1, ""));
    measure(() -> field.getInt(new Reflecting()));
    measure(constructor::newInstance);
  }

  static void measure(Callable<?> use) throws Exception {
    Region region = Region.open("first use");
    use.call();
    region.close();
    System.out.println(region.objects() + " " + region.linkageObjects());
  }
}
