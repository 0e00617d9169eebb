// jdk: 17-21
// java-flags: -XX:+UseG1GC -Djava.security.manager=allow
// gc-stress: off

import java.security.Permission;

/** A subscriber need not be allowed to start the thread that delivers its notifications. */
@SuppressWarnings("removal")
public class RestrictedGcListener {
  public static void main(String[] args) throws Exception {
    System.setSecurityManager(new SecurityManager() {
      @Override
      public void checkPermission(Permission permission) {
        if (permission.getName().startsWith("modifyThread") && Thread.currentThread().getName().equals("main")) {
          super.checkPermission(permission);
        }
      }
    });
    GcNotifications.main(args);
  }
}
