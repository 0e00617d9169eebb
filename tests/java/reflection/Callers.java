// gc-stress-1: on
import java.lang.StackWalker.Option;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.security.AccessControlContext;
import java.security.AccessControlException;
import java.security.AccessController;
import java.security.Permission;
import java.security.Permissions;
import java.security.PrivilegedAction;
import java.security.ProtectionDomain;
import java.util.Arrays;
import java.util.stream.Stream;

/** What caller-sensitive methods, stack walkers and access control see of the stack. */
@SuppressWarnings("removal")
public class Callers {
  static final StackWalker WALKER = StackWalker.getInstance(Option.RETAIN_CLASS_REFERENCE);

  static class Callee {
    static Class<?> caller() { return WALKER.getCallerClass(); }
  }

  static class Context extends SecurityManager {
    String classes() { return Arrays.toString(getClassContext()); }
  }

  static long depth(int more) { return more == 0 ? WALKER.walk(Stream::count) : depth(more - 1); }

  static boolean isAllowed() {
    Permission grantedToClassPath = new RuntimePermission("exitVM");
    try {
      AccessController.getContext().checkPermission(grantedToClassPath);
      return true;
    } catch (AccessControlException e) {
      return false;
    }
  }

  public static void main(String[] args) throws Throwable {
    Method lookup = MethodHandles.class.getMethod("lookup");
    Method caller = Callee.class.getDeclaredMethod("caller");
    for (int i = 0; i < 20; i++) { // long enough for the library to generate accessors
      System.out.println(lookup.invoke(null) + " " + caller.invoke(null));
    }
    MethodType type = MethodType.methodType(Class.class);
    System.out.println(MethodHandles.lookup().findStatic(Callee.class, "caller", type).invoke());
    System.out.println(MethodHandles.lookup()
        .findStatic(Class.class, "forName", type.appendParameterTypes(String.class)).invoke("Callers"));
    System.out.println(Context.class.getDeclaredMethod("classes").invoke(new Context()));

    System.out.println(depth(0) + " " + depth(7) + " " + depth(1000));
    Runnable walk = () -> WALKER.forEach(frame -> System.out.println(
        frame + " " + frame.getByteCodeIndex() + " " + frame.getDescriptor() + " " + frame.getMethodType()));
    walk.run();

    AccessControlContext powerless =
        new AccessControlContext(new ProtectionDomain[] {new ProtectionDomain(null, new Permissions())});
    PrivilegedAction<Boolean> check = Callers::isAllowed;
    PrivilegedAction<Boolean> checkAfresh = () -> AccessController.doPrivileged(check);
    System.out.println(isAllowed() + " " + AccessController.doPrivileged(check, powerless) + " "
        + AccessController.doPrivileged(checkAfresh, powerless));
    PrivilegedAction<Thread> spawn = () -> new Thread(() -> System.out.println("inherited " + isAllowed()));
    AccessController.doPrivileged(spawn, powerless).start();
  }
}
