// gc-stress-1: on

import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_INTERFACE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.V17;
import static support.Output.attemptWithPlainMessage;

import java.util.List;
import support.Assembly;
import support.Namespace;

/** Who may extend a sealed type, and the words in which the others are refused. */
public class SealedRules {
  static final String OBJECT = "java/lang/Object";

  static void check(String label, Assembly sealed, Assembly user) {
    String name = user.name.replace('/', '.');
    attemptWithPlainMessage(label, () -> new Namespace(sealed, user).loadClass(name));
    attemptWithPlainMessage("  in another loader", () -> new Namespace(new Namespace(sealed), user).loadClass(name));
  }

  static void checkEachKind(String base, String user, int flags, String listed) {
    String label = String.join(" ", base, user, String.valueOf(flags), listed);
    Assembly aClass = Assembly.aClass(base, OBJECT);
    Assembly anInterface = Assembly.anInterface(base);
    aClass.writer.visitPermittedSubclass(listed);
    anInterface.writer.visitPermittedSubclass(listed);
    check(label, aClass, new Assembly(user, V17, flags, base));
    check(label, anInterface, new Assembly(user, V17, flags, OBJECT, base));
    check(label, anInterface, new Assembly(user, V17, flags | ACC_INTERFACE | ACC_ABSTRACT, OBJECT, base));
  }

  public static void main(String[] args) {
    for (String base : List.of("Base", "p/q/Base")) {
      for (String user : List.of("User", "p/q/User")) {
        for (int flags : new int[] {0, ACC_PUBLIC}) {
          checkEachKind(base, user, flags, user);
          checkEachKind(base, user, flags, "Other");
        }
      }
    }
    Assembly outsider = Assembly.aClass("User", OBJECT, "java/lang/constant/ConstantDesc");
    attemptWithPlainMessage("a named module's", () -> new Namespace(outsider).loadClass("User"));
  }
}
