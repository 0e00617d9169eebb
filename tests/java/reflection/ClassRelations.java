// gc-stress-1: on
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.lang.reflect.Field;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.List;

/** Inner classes, nests, records and sealed classes. */
public class ClassRelations {
  @Retention(RetentionPolicy.RUNTIME)
  @Target({ElementType.RECORD_COMPONENT, ElementType.TYPE_USE})
  @interface Tag {
    long value() default 1L << 40;
  }

  sealed interface Shape permits Point, Open {}

  record Point(@Tag int x, List<@Tag(2) String> names) implements Shape {}

  private static non-sealed class Open implements Shape {}

  protected enum Colour { RED {} }

  final Object inInitializer = new Object() {};

  static void describe(Class<?> type) {
    System.out.println(type.getName() + " '" + type.getSimpleName() + "' " + Integer.toHexString(type.getModifiers()));
    System.out.println("  in " + type.getDeclaringClass() + ", " + type.getEnclosingClass() + ", "
        + type.getEnclosingMethod());
    System.out.println("  below " + type.getSuperclass() + " " + Arrays.toString(type.getInterfaces()));
    System.out.println("  nest " + type.getNestHost() + " " + type.isNestmateOf(Point.class));
    System.out.println("  permits " + Arrays.toString(type.getPermittedSubclasses()) + ", record " + type.isRecord());
  }

  public static void main(String[] args) throws Exception {
    class Local {}
    for (Class<?> type : List.of(Shape.class, Point.class, Open.class, Open[][].class, Colour.class, Local.class,
        Colour.RED.getClass(), new ClassRelations().inInitializer.getClass(), Tag.class, int[].class, void.class)) {
      describe(type);
    }
    System.out.println(Arrays.toString(ClassRelations.class.getDeclaredClasses()));
    System.out.println(Arrays.toString(Local.class.getNestMembers()));

    for (RecordComponent component : Point.class.getRecordComponents()) {
      System.out.println(component + ": " + component.getAccessor() + ", " + component.getGenericType() + ", "
          + component.getAnnotatedType() + ", " + Arrays.toString(component.getAnnotations()));
    }
    System.out.println(Arrays.toString(Point.class.getDeclaredConstructors()[0].getParameters()));

    Field x = Point.class.getDeclaredField("x");
    x.setAccessible(true);
    try {
      x.set(new Point(1, null), 2);
    } catch (IllegalAccessException e) {
      System.out.println(e.getMessage());
    }
  }
}
