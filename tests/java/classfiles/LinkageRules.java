// gc-stress-1: on

import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_INTERFACE;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PROTECTED;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.V17;
import static support.Output.attempt;
import static support.Output.attemptWithPlainMessage;

import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.util.List;
import support.Assembly;
import support.Classes;
import support.Namespace;

/** The rules of JVMS 5.3.4 and 5.4 that only classes compiled apart, or by other means than javac, can break. */
public class LinkageRules {
  static final String OBJECT = "java/lang/Object";
  static final String TAKES_VALUE = "f(LValue;)V";

  static Assembly[] library() {
    Assembly base = Assembly.aClass("p/Base", OBJECT).constructor().method("f()V", "return")
        .method("static s()V", "return").method(ACC_ABSTRACT, "local", "()V", null)
        .method(ACC_PUBLIC | ACC_ABSTRACT, "none", "()V", null)
        .method(ACC_PROTECTED | ACC_STATIC, "kin", "()V", "return")
        .field(ACC_PUBLIC, "x", "I").field(ACC_PUBLIC | ACC_STATIC | ACC_FINAL, "y", "I")
        .field(ACC_PRIVATE, "own", "I");
    Assembly face = Assembly.anInterface("p/Face").method("static s()V", "return").method("d()V", "return");
    return new Assembly[] {base, face, Assembly.aClass("p/Sub", "p/Base"), new Assembly("p/Secret", V17, 0, OBJECT),
      new Assembly("p/Vague", V17, ACC_ABSTRACT, OBJECT),
      new Assembly("p/Shy", V17, ACC_ABSTRACT | ACC_INTERFACE, OBJECT),
      new Assembly("p/Trouble", V17, 0, "java/lang/Error")};
  }

  static void run(String label, Assembly user) {
    attemptWithPlainMessage(label, () -> new Namespace(library()).add(null, user).run("User"));
  }

  static void instructions() {
    for (String text : List.of("getstatic p/Sub x I", "aconst_null, getfield p/Sub y I",
        "iconst_0, putstatic p/Sub y I", "aconst_null, getfield p/Sub own I", "getstatic p/Sub x J",
        "invokestatic p/Sub f ()V", "invokestatic p/Sub kin ()V", "aconst_null, invokevirtual p/Sub s ()V",
        "aconst_null, invokeinterface p/Face s ()V", "invokestatic p/Face d ()V interface",
        "aconst_null, invokevirtual p/Face d ()V", "aconst_null, invokeinterface p/Sub f ()V",
        "invokestatic p/Face s ()V", "invokestatic p/Sub s ()V interface",
        "aconst_null, invokevirtual p/Sub local ()V", "aconst_null, invokespecial p/Sub none ()V",
        "aconst_null, invokespecial p/Face d ()V interface", "aconst_null, invokespecial p/Sub s ()V",
        "new p/Sub, invokespecial p/Sub <init> ()V",
        "aconst_null, invokeinterface p/Face clone ()Ljava/lang/Object;",
        "aconst_null, invokevirtual [Lp/Secret; clone ()Ljava/lang/Object;",
        "aconst_null, invokevirtual [I finalize ()V", "invokestatic User d ()V", "new p/Face")) {
      run(text, Assembly.aClass("User", "p/Sub", "p/Face").run(text + ", aconst_null, areturn"));
    }
  }

  static void supertypes() {
    for (String superclass : List.of("p/Secret", "p/Vague", "sun/net/www/MessageHeader")) {
      run(superclass, Assembly.aClass("User", superclass));
    }
    run("interfaces", Assembly.aClass("User", OBJECT, "sun/nio/ch/DirectBuffer", "p/Shy"));
    run("unexported interface", Assembly.aClass("User", OBJECT, "sun/nio/ch/DirectBuffer"));
    Assembly thrower = Assembly.aClass("User", OBJECT).run("aconst_null, areturn");
    thrower.writer.visitMethod(ACC_PUBLIC | ACC_ABSTRACT, "f", "()V", null, new String[] {"p/Trouble"});
    run("reflecting an inaccessible exception", thrower);
  }

  static void insideInterfaces() throws Throwable {
    run("Object's protected method", Assembly.anInterface("User")
        .run("aconst_null, invokespecial java/lang/Object finalize ()V, aconst_null, areturn"));
    Assembly face = Assembly.anInterface("Face").method(ACC_PRIVATE, "own", "()I", "bipush 7, ireturn")
        .method("static call(Ljava/lang/Object;)I", "aload 0, invokespecial Face own ()I interface, ireturn");
    Namespace loader = new Namespace(face, Assembly.aClass("Member", OBJECT, "Face").constructor());
    Method call = loader.loadClass("Face").getMethod("call", Object.class);
    Object member = loader.loadClass("Member").getConstructor().newInstance();
    for (int calls : new int[] {1, 3000}) {
      for (int i = 0; i < calls; i++) {
        Classes.call(call, member);
      }
      for (Object receiver : new Object[] {member, "a stranger"}) {
        attemptWithPlainMessage("invokespecial", () -> Classes.call(call, receiver));
      }
      attempt("invokespecial on null", () -> Classes.call(call, null));
    }
  }

  /** A class that was compiled before its supertypes got the method. */
  static void missingMethods() {
    Assembly face = Assembly.anInterface("Face").method(ACC_PUBLIC | ACC_ABSTRACT, "f", "()V", null);
    Assembly plain = new Assembly("Base", V17, ACC_ABSTRACT, OBJECT, "Near").constructor();
    Assembly repeating = new Assembly("Base", V17, ACC_ABSTRACT, OBJECT, "Near").constructor()
        .method(ACC_PUBLIC | ACC_ABSTRACT, "f", "()V", null);
    for (Assembly base : List.of(plain, repeating)) {
      for (String call : List.of("invokeinterface Face", "invokeinterface Near", "invokevirtual Base")) {
        Assembly user = Assembly.aClass("User", "Base").constructor()
            .run("new User, dup, invokespecial User <init> ()V, " + call + " f ()V, aconst_null, areturn");
        attemptWithPlainMessage(call,
            () -> new Namespace(face, Assembly.anInterface("Near", "Face"), base, user).run("User"));
      }
    }
  }

  /** Two loaders, each with a class Value of its own. */
  static void acrossLoaders(String label, List<Assembly> above, List<Assembly> below) {
    attempt(label, () -> {
      Namespace parent = new Namespace(above.toArray(Assembly[]::new)).add(null, Assembly.aClass("Value", OBJECT));
      Namespace child = new Namespace(parent, below.toArray(Assembly[]::new))
          .add(null, Assembly.aClass("Value", OBJECT));
      Class.forName("Value", false, parent);
      Class.forName("Value", false, child);
      Object result = child.run("User");
      return result instanceof MethodHandles.Lookup lookup
          ? lookup.findStaticGetter(parent.loadClass("Base"), "v", parent.loadClass("Value"))
          : result;
    });
  }

  static Assembly user(String superclass, String... interfaces) {
    return Assembly.aClass("User", superclass, interfaces).run("ldc linked, areturn");
  }

  static void constraints() {
    Assembly base = Assembly.aClass("Base", OBJECT).method(TAKES_VALUE, "return")
        .field(ACC_PUBLIC | ACC_STATIC, "v", "LValue;");
    Assembly face = Assembly.anInterface("Face").method(ACC_PUBLIC | ACC_ABSTRACT, "f", "(LValue;)V", null);
    Assembly withDefault = Assembly.anInterface("Default").method(TAKES_VALUE, "return");
    acrossLoaders("override", List.of(base), List.of(user("Base").method(TAKES_VALUE, "return")));
    acrossLoaders("no override", List.of(base), List.of(user("Base")));
    acrossLoaders("implementation", List.of(face), List.of(user(OBJECT, "Face").method(TAKES_VALUE, "return")));
    acrossLoaders("inherited implementation", List.of(base), List.of(face, user("Base", "Face")));
    acrossLoaders("inherited default", List.of(withDefault), List.of(face, user(OBJECT, "Default", "Face")));
    acrossLoaders("abstract", List.of(face),
        List.of(user(OBJECT, "Face").method(ACC_PUBLIC | ACC_ABSTRACT, "f", "(LValue;)V", null)));
    acrossLoaders("subinterface", List.of(face),
        List.of(Assembly.anInterface("User", "Face").method(TAKES_VALUE, "return").run("ldc linked, areturn")));
    for (String member : List.of("2 Base v LValue;", "5 Base f (LValue;)V")) {
      acrossLoaders("handle " + member, List.of(base),
          List.of(Assembly.aClass("User", OBJECT).run("handle " + member + ", areturn")));
    }
    acrossLoaders("lookup", List.of(base), List.of(Assembly.aClass("User", OBJECT).run(
        "invokestatic java/lang/invoke/MethodHandles lookup ()Ljava/lang/invoke/MethodHandles$Lookup;, areturn")));
  }

  public static void main(String[] args) throws Throwable {
    instructions();
    supertypes();
    insideInterfaces();
    missingMethods();
    constraints();
  }
}
