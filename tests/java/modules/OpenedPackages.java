// javac-flags: --add-exports java.base/jdk.internal.misc=ALL-UNNAMED
// gc-stress-1: on
// java-flags: --add-opens=java.base/java.util=ALL-UNNAMED
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import jdk.internal.misc.VM;

/** --add-opens opens just the package that it names, and bytecode cannot use one that is not exported. */
public class OpenedPackages {
  static void show(Callable<?> action) {
    try {
      System.out.println(action.call());
    } catch (Throwable e) {
      System.out.println(e.toString().replaceAll("@(0x)?\\p{XDigit}+", "@"));
    }
  }

  static Object read(Object object, String name) throws Exception {
    Field field = object.getClass().getDeclaredField(name);
    field.setAccessible(true);
    return field.get(object);
  }

  public static void main(String[] args) {
    List<String> list = new ArrayList<>(List.of("a", "b"));
    show(() -> read(list, "size"));
    show(() -> read("text", "hash"));
    show(() -> MethodHandles.privateLookupIn(ArrayList.class, MethodHandles.lookup())
        .findVarHandle(ArrayList.class, "size", int.class).get(list));
    show(() -> MethodHandles.privateLookupIn(String.class, MethodHandles.lookup()));
    show(() -> VM.isBooted());
  }
}
