// gc-stress-1: on
import java.lang.reflect.Proxy;
import java.util.List;

/** The modules, loaders and packages of the JDK's own classes, the earliest included. */
public class BootModules {
  interface Hidden {}

  static void find(String name, ClassLoader loader) {
    try {
      System.out.println(Class.forName(name, false, loader).getModule());
    } catch (ClassNotFoundException e) {
      System.out.println(e);
    }
  }

  public static void main(String[] args) {
    for (Class<?> type : List.of(Object.class, Class.class, int.class, void.class, byte[].class, String[][].class,
        java.util.logging.Level.class, java.sql.Date[].class)) {
      System.out.println(type + ": " + type.getModule() + ", " + type.getPackage());
    }
    System.out.println(BootModules[].class.getModule() == ClassLoader.getSystemClassLoader().getUnnamedModule());
    find("java.util.logging.Handler", null);
    find("java.sql.Time", null);
    find("java.sql.Time", ClassLoader.getPlatformClassLoader());
    find("[Lno.Such;", null);
    find("int", null);

    for (Class<?> type : List.of(Runnable.class, Hidden.class)) {
      Object proxy = Proxy.newProxyInstance(BootModules.class.getClassLoader(), new Class<?>[] {type}, (p, m, a) -> 7);
      System.out.println(proxy.getClass().getModule().getName() + " " + proxy.hashCode());
    }
    System.out.println(List.of(Package.getPackages()).contains(Object.class.getPackage()));
  }
}
