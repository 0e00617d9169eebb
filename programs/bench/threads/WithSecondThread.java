import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.concurrent.locks.LockSupport;

/** Runs another program's main beside an idle thread. The race detector does nothing until one has been started. */
public class WithSecondThread {
  public static void main(String[] args) throws ReflectiveOperationException {
    Thread idle = new Thread(LockSupport::park, "idle");
    idle.setDaemon(true);
    idle.start();
    Method main = Class.forName(args[0]).getMethod("main", String[].class);
    main.invoke(null, (Object) Arrays.copyOfRange(args, 1, args.length));
  }
}
