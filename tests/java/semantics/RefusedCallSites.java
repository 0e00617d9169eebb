// jdk: 17-21
// java-flags: -Djava.security.manager=allow

import static support.Output.show;

import java.security.Permission;
import java.util.function.Consumer;
import java.util.zip.Adler32;

/** What is thrown while the parts of a call site are resolved becomes a BootstrapMethodError, which is remembered. */
@SuppressWarnings("removal")
public class RefusedCallSites {
  static boolean refuses;

  static Consumer<Adler32> link() {
    return sum -> {};
  }

  public static void main(String[] args) {
    SecurityManager manager = new SecurityManager() {
      @Override
      public void checkPermission(Permission permission) {}

      @Override
      public void checkPackageAccess(String name) {
        if (refuses && name.equals("java.util.zip")) {
          throw new SecurityException(name);
        }
      }
    };
    // Its own code must have nothing left to resolve.
    refuses = true;
    try {
      manager.checkPackageAccess("java.util.zip");
    } catch (SecurityException expected) {
      System.setSecurityManager(manager);
    }
    for (int i = 0; i < 2; i++) {
      try {
        show("linked", link() != null);
      } catch (RuntimeException | LinkageError e) {
        show("refused", e);
      }
      refuses = false;
    }
  }
}
