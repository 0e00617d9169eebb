// gc-stress-1: on
import static java.lang.invoke.MethodHandles.Lookup.ClassOption.NESTMATE;
import static java.lang.invoke.MethodHandles.Lookup.ClassOption.STRONG;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.ref.WeakReference;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.function.Supplier;
import support.Classes;

/** Lookup.defineHiddenClass: names, class data, nests, stack traces and unloading. */
public class HiddenClasses {
  private static String secret() { return "secret"; }

  static class Template implements Supplier<String> {
    static final Object DATA = classData();
    final int fixed = 1;

    static Object classData() {
      try {
        return MethodHandles.classData(MethodHandles.lookup(), "_", String.class);
      } catch (IllegalAccessException e) {
        return e;
      }
    }

    public String get() {
      return DATA + " " + secret() + " " + new Throwable().getStackTrace()[0].getMethodName();
    }
  }

  static String plain(Object text) { return text.toString().replaceAll("0x\\p{XDigit}+", "0x"); }

  static void exercise(Lookup lookup) throws Exception {
    Class<?> type = lookup.lookupClass();
    System.out.println(plain(type.getName() + " " + type.isHidden() + " " + type.getNestHost() + " "
        + type.getCanonicalName() + " " + Array.newInstance(type, 0).getClass().getName()));
    Supplier<?> instance = (Supplier<?>) type.getDeclaredConstructor().newInstance();
    try {
      System.out.println(instance.get());
    } catch (IllegalAccessError e) {
      System.out.println("not a nestmate");
    }
    try {
      Class.forName(type.getName());
    } catch (ClassNotFoundException e) {
      System.out.println("cannot be found by name");
    }
    Field fixed = type.getDeclaredField("fixed");
    fixed.setAccessible(true);
    try {
      fixed.setInt(instance, 2);
    } catch (IllegalAccessException e) {
      System.out.println("final is trusted");
    }
  }

  public static void main(String[] args) throws Exception {
    byte[] bytes = Classes.bytesOf("HiddenClasses$Template");
    Lookup lookup = MethodHandles.lookup();
    exercise(lookup.defineHiddenClassWithClassData(bytes, "data", true, NESTMATE));
    exercise(lookup.defineHiddenClass(bytes, false));

    WeakReference<Class<?>> weak = new WeakReference<>(lookup.defineHiddenClass(bytes, false).lookupClass());
    WeakReference<Class<?>> strong = new WeakReference<>(lookup.defineHiddenClass(bytes, false, STRONG).lookupClass());
    System.gc();
    System.out.println("unloaded: " + weak.refersTo(null) + " " + strong.refersTo(null));

    System.out.println(lookup.defineClass(bytes) == Template.class);
    try {
      lookup.defineClass(bytes);
    } catch (LinkageError e) {
      System.out.println(e.getClass());
    }
  }
}
