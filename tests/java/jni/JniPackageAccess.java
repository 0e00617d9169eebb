// jdk: 17-21
// java-flags: -Djava.security.manager=allow
// gc-stress-1: on

import static support.Output.attempt;

import java.security.Permission;
import support.Assembly;
import support.Classes;
import support.Namespace;
import support.NativeLibrary;

/** In JNI_OnLoad, FindClass is checked against the protection domain of the class that loads the library. */
@SuppressWarnings("removal")
public class JniPackageAccess {
  static class Manager extends SecurityManager {
    @Override
    public void checkPermission(Permission permission) {}

    @Override
    public void checkPackageAccess(String name) {
      if (name.equals("support")) {
        throw new SecurityException(name);
      }
    }
  }

  public static void main(String[] args) {
    Namespace loader = new Namespace(Assembly.aClass("User", "java/lang/Object")
        .run("ldc path, invokestatic java/lang/System getProperty (Ljava/lang/String;)Ljava/lang/String;,"
            + "invokestatic java/lang/System load (Ljava/lang/String;)V, ldc loaded, areturn"));
    System.setProperty("path", NativeLibrary.path());
    Manager manager = new Manager();
    // Resolves what the manager and this test need while that is still free.
    attempt("the manager", () -> {
      loader.loadClass("support.NativeLibrary");
      Classes.bytesOf("JniPackageAccess");
      manager.checkPackageAccess("support");
      return null;
    });
    System.setSecurityManager(manager);
    attempt("load", () -> loader.run("User"));
  }
}
