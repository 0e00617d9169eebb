// jdk: 17-21
// java-flags: -Xint -Djava.security.manager=allow

import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_NATIVE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_RECORD;
import static org.objectweb.asm.Opcodes.V17;
import static support.Output.attempt;
import static support.Output.show;

import java.lang.reflect.Method;
import java.security.Permission;
import java.security.ProtectionDomain;
import java.util.List;
import support.Action;
import support.Assembly;
import support.Classes;
import support.Namespace;

/** Wherever the VM finds a class for code that has a protection domain, the security manager has its say. */
@SuppressWarnings("removal")
public class PackageAccess {
  static final String OBJECT = "java/lang/Object";
  static final String FOR_NAME = "invokestatic java/lang/Class forName (Ljava/lang/String;)Ljava/lang/Class;";

  static int questions;
  static boolean refuses = true;

  static class Manager extends SecurityManager {
    @Override
    public void checkPermission(Permission permission) {}

    @Override
    public void checkPackageAccess(String name) {
      if (name.equals("closed")) {
        questions++;
        if (refuses) {
          throw new SecurityException(name);
        }
      }
    }
  }

  static Namespace withClosedPackage(Assembly... users) {
    return new Namespace(users).add(new ProtectionDomain(null, null),
        Assembly.aClass("closed/Thing", OBJECT).constructor().method("static f()V", "return"),
        Assembly.aClass("closed/Trouble", "java/lang/Error"), Assembly.anInterface("closed/Face"));
  }

  static Assembly user(String name, String text) {
    return Assembly.aClass(name, OBJECT).run(text + ", ldc done, areturn");
  }

  static void ask(String label, Action action) {
    questions = 0;
    attempt(label, action);
    show("  questions", questions);
  }

  static void everywhere(String verdict) {
    for (String text : List.of("ldc closed/Thing.class", "ldc [[Lclosed/Thing;.class", "new closed/Thing",
        "invokestatic closed/Thing f ()V", "iconst_0, anewarray closed/Thing", "ldc x, instanceof closed/Face",
        "aconst_null, instanceof closed/Face", "ldc (Lclosed/Thing;)V", "handle 6 closed/Thing f ()V",
        "ldc closed.Thing, " + FOR_NAME, "ldc [Lclosed.Thing;, " + FOR_NAME,
        "ldc closed/Thing.class, ldc [Lclosed/Thing;.class")) {
      ask(verdict + text, () -> withClosedPackage(user("User", text)).run("User"));
    }
    Assembly thrower = user("User", "nop");
    thrower.writer.visitMethod(ACC_PUBLIC | ACC_ABSTRACT, "f", "()V", null, new String[] {"closed/Trouble"});
    Assembly record = new Assembly("User", V17, ACC_PUBLIC | ACC_FINAL | ACC_RECORD, "java/lang/Record");
    record.writer.visitRecordComponent("x", "Lclosed/Thing;", null);
    List<Assembly> users =
        List.of(Assembly.aClass("User", "closed/Thing"), Assembly.aClass("User", OBJECT, "closed/Face"),
        Assembly.aClass("User", OBJECT).method("f(Lclosed/Trouble;)V", "aload 1, athrow"),
        new Assembly("User", 49, ACC_PUBLIC, OBJECT).method("f()V", "aconst_null, checkcast closed/Trouble, athrow"),
        Assembly.aClass("User", OBJECT).method(ACC_NATIVE, "f", "()Lclosed/Thing;", null),
        Assembly.aClass("User", OBJECT).field(0, "x", "[Lclosed/Thing;"), thrower, record);
    for (Assembly user : users) {
      ask(verdict + "declaration " + users.indexOf(user), () -> {
        Class<?> type = withClosedPackage(user).loadClass("User");
        type.getDeclaredFields();
        type.getDeclaredMethods();
        return type.getRecordComponents() != null;
      });
    }
  }

  public static void main(String[] args) throws Throwable {
    String mention = "ldc closed/Thing.class";
    Namespace early = withClosedPackage(user("Before", mention), user("SameDomain", mention))
        .add(new ProtectionDomain(null, null), user("OtherDomain", mention), Assembly.aClass("Hot", OBJECT).method(
            "static f(Z)V", "iload 0, ifeq end, " + mention + ", pop, end: frame I, return"));
    early.run("Before");
    Method hot = early.loadClass("Hot").getMethod("f", boolean.class);
    for (int i = 0; i < 3000; i++) {
      Classes.call(hot, false);
    }

    // The manager's own code must have nothing left to resolve, or it would be asked about that, without end.
    Manager manager = new Manager();
    attempt("the manager", () -> {
      manager.checkPackageAccess("closed");
      return null;
    });
    System.setSecurityManager(manager);
    ask("reached before by this domain", () -> early.run("SameDomain"));
    ask("reached before by another", () -> early.run("OtherDomain"));
    ask("and again", () -> early.run("OtherDomain"));
    ask("not yet reached in hot code", () -> Classes.call(hot, true));
    everywhere("refused: ");
    refuses = false;
    ask("a refusal is not remembered", () -> early.run("OtherDomain"));
    everywhere("allowed: ");
    System.gc();
    ask("consent is", () -> Classes.call(hot, true));
  }
}
