// gc-stress-1: on
// java-flags: -Xverify:none

import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_INTERFACE;
import static org.objectweb.asm.Opcodes.ACC_NATIVE;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.V17;
import static org.objectweb.asm.Opcodes.V1_7;
import static support.Output.attempt;

import java.util.List;
import support.Assembly;
import support.Classes;
import support.Namespace;

/** What -Xverify:none waives, and what it does not. */
public class UnverifiedClasses {
  static final String OBJECT = "java/lang/Object";
  static final String RAN = "ldc ran, areturn";

  static Assembly plain() {
    return new Assembly(V17);
  }

  static void run(String label, Assembly made) {
    attempt(label, () -> Classes.run(made.link()));
  }

  static void waived() {
    for (String name : List.of("a.b", "a;b", "a/b", "[", "<a>")) {
      run("method " + name, plain().method("static " + name + "()Ljava/lang/Object;", RAN)
          .run("invokestatic T " + name + " ()Ljava/lang/Object;, areturn"));
      run("field " + name, plain().field(ACC_STATIC, name, "I").run("getstatic T " + name + " I, " + RAN));
    }
    run("class name", Assembly.aClass("a//b", OBJECT).run(RAN));
    run("flags", new Assembly(V17, ACC_PUBLIC | ACC_ABSTRACT | ACC_FINAL, OBJECT)
        .field(ACC_PUBLIC | ACC_PRIVATE, "f", "I")
        .method(ACC_ABSTRACT | ACC_PRIVATE, "f", "()V", null).run(RAN));
    run("duplicates", new Assembly(V17, ACC_PUBLIC, OBJECT, "java/lang/Cloneable", "java/lang/Cloneable")
        .field(0, "f", "I").field(0, "f", "I").method("f()V", "return").method("f()V", "return").run(RAN));
    run("code in a native method", plain().method(ACC_NATIVE, "f", "()V", "return").run(RAN));
    run("an empty range", plain().run("a: try a a b, " + RAN + ", b: athrow"));
    run("local variables", plain().run("a: " + RAN + ", b: var x.y V b b 99"));
    run("no stack map", plain().run("iconst_0, ifeq a, aconst_null, areturn, a: " + RAN));
    run("a wrong type", plain().method("static f(Ljava/lang/Integer;)Ljava/lang/Object;", "aload 0, areturn")
        .run("ldc ran, invokestatic T f (Ljava/lang/Integer;)Ljava/lang/Object;, areturn"));
    run("a handle to an interface in version 51", new Assembly(V1_7)
        .run("handle 6 java/util/List of ()Ljava/util/List; interface, areturn"));
  }

  static void kept() {
    int anInterface = ACC_PUBLIC | ACC_INTERFACE | ACC_ABSTRACT;
    run("a final superclass", new Assembly(V17, ACC_PUBLIC, "java/lang/String").run(RAN));
    run("an accessor", new Assembly(V17, ACC_PUBLIC, "jdk/internal/reflect/MagicAccessorImpl").run(RAN));
    run("a private field", plain().run("getstatic java/lang/System props Ljava/util/Properties;, areturn"));
    run("an interface's superclass", new Assembly(V17, anInterface, "java/lang/Number").run(RAN));
    run("an interface's constructor", new Assembly(V17, anInterface, OBJECT).constructor().run(RAN));
    run("an old interface's static method", new Assembly(V1_7, anInterface, OBJECT).run(RAN));
    run("an initialiser that is not static", plain().method(0, "<clinit>", "()V", "return").run(RAN));
    run("a narrow result", plain().method("static f()B", "sipush 300, ireturn")
        .run("invokestatic T f ()B, invokestatic java/lang/String valueOf (I)Ljava/lang/String;, areturn"));
    attempt("an indirect superinterface", () -> new Namespace(Assembly.anInterface("Far").method("f()V", "return"),
        Assembly.anInterface("Near", "Far"), Assembly.aClass("User", OBJECT, "Near")
            .run("aconst_null, invokespecial Far f ()V interface, " + RAN)).run("User"));
    attempt("a loading constraint", () -> {
      Assembly value = Assembly.aClass("Value", OBJECT);
      Namespace parent = new Namespace(value, Assembly.aClass("Base", OBJECT).method("f(LValue;)V", "return"));
      Namespace child =
          new Namespace(parent, value, Assembly.aClass("User", "Base").method("f(LValue;)V", "return").run(RAN));
      parent.loadClass("Value");
      child.loadClass("Value");
      return child.run("User");
    });
  }

  public static void main(String[] args) {
    waived();
    kept();
  }
}
