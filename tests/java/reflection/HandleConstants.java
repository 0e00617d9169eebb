import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PROTECTED;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.H_INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.H_INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.H_INVOKESTATIC;
import static org.objectweb.asm.Opcodes.H_INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.V17;
import static support.Output.attempt;
import static support.Output.attemptWithPlainMessage;
import static support.Output.show;

import java.util.ArrayList;
import java.util.List;
import support.Assembly;
import support.Namespace;

/** Each kind of method handle constant against each kind of member, and the order of its errors. */
public class HandleConstants {
  static final String OBJECT = "java/lang/Object";
  static final String HANDLE = "java/lang/invoke/MethodHandle";

  static Assembly[] library() {
    Assembly base = Assembly.aClass("p/Base", OBJECT).constructor()
        .method(ACC_PRIVATE, "<init>", "(I)V", "aconst_null, athrow")
        .method("f()V", "return").method("static s()V", "return")
        .method("static absent(LAbsent;)V", "return").method("static secret(Lp/Secret;)V", "return")
        .method(ACC_PRIVATE, "own", "()V", "return").method(ACC_PRIVATE, "own", "(LAbsent;)V", "return")
        .method(ACC_PROTECTED, "guarded", "()V", "return").method(ACC_PUBLIC | ACC_ABSTRACT, "none", "()V", null)
        .field(ACC_PUBLIC, "x", "I").field(ACC_PUBLIC | ACC_STATIC, "y", "I").field(ACC_PUBLIC | ACC_FINAL, "z", "I")
        .field(ACC_PRIVATE, "own", "I").field(ACC_PUBLIC, "absent", "LAbsent;")
        .field(ACC_PUBLIC, "secret", "Lp/Secret;");
    Assembly face = Assembly.anInterface("p/Face").method("f()V", "return").method("static s()V", "return")
        .method(ACC_PRIVATE, "own", "()V", "return").method(ACC_PUBLIC | ACC_ABSTRACT, "none", "()V", null);
    return new Assembly[] {base, face, Assembly.aClass("p/Sub", "p/Base"), Assembly.anInterface("p/SubFace", "p/Face"),
      new Assembly("p/Secret", V17, 0, OBJECT).method("static s()V", "return")};
  }

  static void load(int kind, String member) {
    Assembly user = Assembly.aClass("User", "p/Sub", "p/SubFace").run("handle " + kind + " " + member + ", areturn");
    Namespace loader = new Namespace(library()).add(null, user);
    attemptWithPlainMessage(kind + " " + member, () -> loader.run("User"));
    attempt("  again", () -> loader.run("User"));
  }

  /** The loader is not asked for the types at the front that any loader would find. */
  static void loadType(String descriptor) throws Throwable {
    List<String> asked = new ArrayList<>();
    Namespace loader = new Namespace(library()) {
      @Override
      public Class<?> loadClass(String name) throws ClassNotFoundException {
        asked.add(name);
        return super.loadClass(name);
      }
    };
    loader.add(null, Assembly.aClass("User", OBJECT).run("ldc " + descriptor + ", areturn"));
    attempt(descriptor, () -> loader.run("User"));
    show("  asked for", asked);
  }

  public static void main(String[] args) throws Throwable {
    for (int kind = 1; kind <= 4; kind++) {
      for (String field : List.of("x I", "y I", "z I", "own I", "x J", "x LAbsent;", "absent LAbsent;",
          "secret Lp/Secret;")) {
        load(kind, "p/Sub " + field);
      }
    }
    for (String method : List.of("f ()V", "s ()V", "own ()V", "none ()V", "guarded ()V", "f (LAbsent;)V",
        "own (LAbsent;)V", "absent (LAbsent;)V", "secret (Lp/Secret;)V", "clone ()Ljava/lang/Object;", "notify ()V")) {
      for (String owner : List.of("p/Sub ", "p/Face ", "p/SubFace ", "[I ")) {
        for (int kind : new int[] {H_INVOKEVIRTUAL, H_INVOKESTATIC, H_INVOKESPECIAL}) {
          load(kind, owner + method);
        }
        for (int kind : new int[] {H_INVOKESTATIC, H_INVOKESPECIAL, H_INVOKEINTERFACE}) {
          if (!(owner + method).equals("p/SubFace none ()V")) { // a difference in docs/verification.md
            load(kind, owner + method + " interface");
          }
        }
      }
    }
    for (String constructor : List.of("p/Base <init> ()V", "p/Base <init> (I)V", "p/Sub <init> ()V",
        "p/Base <init> (LAbsent;)V", "p/Face <init> ()V", "Absent <init> ()V")) {
      load(8, constructor);
    }
    load(H_INVOKESTATIC, "p/Secret s ()V");
    load(H_INVOKEVIRTUAL, HANDLE + " invokeExact (I)J");
    load(H_INVOKEVIRTUAL, HANDLE + " invoke (LAbsent;)V");
    load(H_INVOKEVIRTUAL, "java/lang/invoke/VarHandle get (I)J");
    for (String descriptor : List.of("([Ljava/lang/Long;ILjava/lang/invoke/CallSite;)Ljava/lang/Byte;",
        "(Ljava/lang/Long;Lp/Base;Ljava/lang/Short;)V", "(Ljava/lang/Absent;)V", "(Lp/Secret;LAbsent;)V",
        "(Ljava/lang/AbstractStringBuilder;)V")) {
      loadType(descriptor);
    }
  }
}
