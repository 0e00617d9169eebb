// gc-stress: off

import static support.Output.show;

import java.util.ArrayList;
import java.util.List;
import support.Assembly;

/** Each case is verified by inference (49), by stack map with fail-over (50), and by stack map alone (61). */
public class VerifierRules {
  static final String LIST = "java/util/AbstractList";
  static final String NEW_OBJECT = "invokespecial java/lang/Object <init> ()V";
  static final String SUPER = "aload 0, invokespecial java/util/AbstractList <init> ()V";

  static void check(String signature, String text) {
    List<String> outcomes = new ArrayList<>();
    for (int version : new int[] {49, 50, 61}) {
      try {
        new Assembly(version, 1, LIST, "java/util/Deque").field(0, "own", "I").method(signature, text).link();
        outcomes.add("ok");
      } catch (LinkageError e) {
        outcomes.add(e.getClass().getSimpleName());
      }
    }
    show(signature + " " + text, outcomes);
  }

  static void check(String text) {
    check("static f(I)V", text);
  }

  static void stackAndLocals() {
    check("pop, return");
    check("iconst_0, iconst_0, return, max 1 1");
    check("lconst_0, return, max 1 1");
    check("iload 1, return");
    check("fload 0, return");
    check("iconst_0, istore 1, return, max 1 1");
    check("lconst_0, lstore 0, return, max 2 1");
    check("lconst_0, lstore 1, iconst_0, istore 2, lload 1, return");
    check("lconst_0, lstore 1, iconst_0, istore 1, iload 2, return");
    check("lconst_0, lstore 1, dconst_0, dstore 0, lload 1, return");
    check("fconst_0, fstore 0, iinc 0 1, return");
    check("iconst_0, astore 0, return");
    check("iconst_0, iconst_0, lstore 0, return");
    check("nop");
    for (String stack : List.of("iconst_0, iconst_0", "lconst_0", "iconst_0, lconst_0", "lconst_0, iconst_0",
        "lconst_0, dconst_0", "lconst_0, iconst_0, iconst_0", "iconst_0, lconst_0, iconst_0")) {
      for (String shuffle : List.of("pop", "pop2", "dup", "dup_x1", "dup_x2", "dup2", "dup2_x1", "dup2_x2", "swap")) {
        check(stack + ", " + shuffle + ", return");
      }
    }
  }

  static void joins() {
    check("iload 0, ifeq a, a: return");
    check("iload 0, ifeq a, a: frame I, return");
    check("iload 0, ifeq a, a: frame F, return");
    check("iload 0, ifeq a, iconst_0, a: frame I, return");
    check("return, nop, return");
    check("return, frame, pop, return");
    check("return, frame, iload 300, return");
    check("return, frame, nop");
    check("iload 0, ifeq a, fconst_0, fstore 0, a: frame top, iload 0, return");
    String mixed = "iload 0, ifeq a, iconst_0, goto b, a: frame I, aconst_null, b: frame I | top, ";
    check(mixed + "return");
    check(mixed + "pop, return");
    check(mixed + "dup, return");
    check(mixed + "iconst_0, swap, return");
    check(mixed + "iconst_0, pop2, return");
    check("a: try a b c, nop, b: return, c: frame I | java/lang/Throwable, athrow");
    check("a: try a b c, fconst_0, fstore 0, b: return, c: frame I | java/lang/Throwable, iload 0, return");
    check("a: try a b c, fconst_0, fstore 0, return, b: c: frame I | java/lang/Throwable, iload 0, return");
    check("a: try a b c java/lang/String, nop, b: return, c: frame I | java/lang/String, return");
    check("a: try a b c Missing, nop, b: return, c: frame I | Missing, return");
    check("a: try a b c, nop, b: return, c: frame I | java/lang/Error, return");
    check("a: try a b c, nop, b: return, c: frame I | java/lang/Throwable, return, max 0 1");
  }

  static void assignability() {
    List<String> types = List.of("Ljava/lang/Object;", "Ljava/lang/String;", "Ljava/lang/Runnable;",
        "Ljava/lang/Cloneable;", "LMissing;", "[I", "[B", "[[I", "[Ljava/lang/Object;", "[Ljava/lang/String;",
        "[Ljava/lang/Runnable;", "[Ljava/io/Serializable;", "[[Ljava/lang/String;", "[LMissing;");
    for (String from : types) {
      for (String to : types) {
        check("static f(" + from + ")" + to, "aload 0, areturn");
        if (from.contains("Missing")) {
          continue; // HotSpot loads some classes for a merge that do not decide it
        }
        check("static f(" + from + to + ")" + to, "aload 0, aload 0, ifnull a, pop, aload 1, a: areturn");
      }
    }
    check("static f()I", "return");
    check("static f()V", "iconst_0, ireturn");
    check("static f()Z", "iconst_5, ireturn");
    check("static f()J", "dconst_0, dreturn");
    check("ldc x, athrow");
    check("ldc T.class, return");
  }

  static void arrays() {
    check("iconst_1, newarray 4, iconst_0, baload, return");
    check("iconst_1, newarray 5, iconst_0, saload, return");
    check("iconst_1, newarray 10, iconst_0, aaload, return");
    check("iconst_1, newarray 3, return");
    check("iconst_1, anewarray T, iconst_0, ldc x, aastore, return");
    check("iconst_1, anewarray " + "[".repeat(254) + "I, return");
    check("iconst_1, anewarray " + "[".repeat(255) + "I, return");
    check("aconst_null, iconst_0, aaload, iconst_0, laload, return");
    check("ldc x, arraylength, return");
    check("iconst_1, multianewarray [[I 1, iconst_0, aaload, iconst_0, iaload, return");
    check("iconst_1, iconst_1, multianewarray [I 2, return");
    check("multianewarray [I 0, return");
    check("new [I, return");
    check("aconst_null, getfield [I length I, return");
    check("getstatic [I length I, return");
  }

  static void construction() {
    String raw = "n: new java/lang/Object, ";
    for (String use : List.of("areturn", "athrow", "monitorenter", "checkcast T", "instanceof T", "astore 0, aload 0",
        "ifnull a, a: frame", "dup, if_acmpeq a, a: frame", "invokevirtual java/lang/Object hashCode ()I",
        "invokespecial java/lang/String <init> ()V", "invokevirtual java/lang/Object <init> ()V",
        "dup, " + NEW_OBJECT + ", " + NEW_OBJECT, "dup, astore 0, " + NEW_OBJECT + ", aload 0, checkcast T",
        "a: frame I | @n, iload 0, ifeq a", "astore 1, a: frame I @n, iload 0, ifeq a",
        "astore 1, a: try a b c, aload 1, " + NEW_OBJECT + ", b: return, c: frame I @n | java/lang/Throwable, aload 1",
        "astore 1, a: try a b c, aload 1, " + NEW_OBJECT + ", b: return, c: frame I | java/lang/Throwable")) {
      check(raw + use + ", return");
    }
    check("a: nop, goto b, b: frame I @a, return");
    check("<init>()V", "return");
    check("<init>()V", "aconst_null, athrow");
    check("<init>()V", SUPER + ", return");
    check("<init>()V", SUPER + ", " + SUPER + ", return");
    check("<init>()V", "aload 0, " + NEW_OBJECT + ", return");
    check("<init>()V", "aload 0, iconst_0, putfield T own I, " + SUPER + ", return");
    check("<init>()V", "aload 0, iconst_0, putfield T modCount I, " + SUPER + ", return");
    check("<init>()V", "aload 0, getfield T own I, " + SUPER + ", return");
    check("<init>()V", "aconst_null, astore 0, goto a, a: frame top, return");
    check("<init>(I)V", "iload 1, ifeq a, " + SUPER + ", a: frame top I, return");
    check("<init>()V", "a: try a b c, " + SUPER + ", b: return, c: frame top | java/lang/Throwable, athrow");
    check("<init>()V", "a: try a b c, " + SUPER + ", b: return, c: frame this | java/lang/Throwable, athrow");
    check("<init>()V", "a: try a b c, " + SUPER + ", b: return, c: frame top | java/lang/Throwable, return");
  }

  static void calls() {
    for (String receiver : List.of("LT;", "Ljava/util/ArrayList;", "Ljava/lang/Object;", "[I")) {
      for (String use : List.of("getfield " + LIST + " modCount I", "iconst_0, putfield " + LIST + " modCount I",
          "invokevirtual java/lang/Object clone ()Ljava/lang/Object;", "invokevirtual java/lang/Object finalize ()V",
          "invokevirtual " + LIST + " finalize ()V", "invokespecial " + LIST + " clear ()V",
          "invokespecial java/lang/Object hashCode ()I", "invokespecial java/lang/String length ()I",
          "invokespecial java/util/Deque clear ()V interface", "invokespecial java/util/Queue clear ()V interface",
          "invokespecial java/util/Queue clear ()V", "invokeinterface java/lang/Runnable run ()V",
          "invokeinterface Missing run ()V", "invokevirtual java/lang/Runnable run ()V interface",
          "invokespecial Missing run ()V")) {
        check("static f(" + receiver + ")V", "aload 0, " + use + ", return");
      }
    }
    check("new " + LIST + ", invokespecial " + LIST + " <init> ()V, return");
    check("invokestatic java/util/List of ()Ljava/util/List; interface, return");
    check("invokestatic T <clinit> ()V interface, return");
    check("new T, invokespecial T <init> ()I interface, return");
    check("f()V", "aload 0, invokespecial java/lang/Object hashCode ()I interface, return");
    check("iconst_0, lconst_0, invokestatic T g (JI)V, return");
  }

  static void subroutines() {
    check("jsr s, return, s: astore 1, ret 1");
    check("jsr s, return, s: astore 1, aload 1, return");
    check("jsr s, return, s: pop, return");
    check("jsr s, return, s: astore 1, jsr s, ret 1");
    check("jsr s, ret 1, s: astore 1, ret 1");
    check("ret 0");
    check("goto a, s: astore 1, ret 1, a: jsr s");
    check("jsr s, return, s: astore 1, iload 0, ifeq a, ret 1, a: ret 1");
    check("jsr s, iload 0, return, s: astore 1, fconst_0, fstore 0, ret 1");
    check("jsr s, iload 0, fconst_0, fstore 0, pop, jsr s, fload 0, return, s: astore 1, ret 1");
    check("jsr s, iconst_0, jsr s, return, s: astore 1, ret 1");
    check("jsr s, return, s: astore 1, jsr t, return, t: astore 2, ret 1");
    check("jsr s, jsr t, return, s: astore 1, jsr t, ret 1, t: astore 2, ret 2");
    check("lconst_0, lstore 2, jsr s, lload 2, return, s: astore 3, ret 3");
    check("new java/lang/Object, astore 2, jsr s, aload 2, return, s: astore 1, ret 1");
    check("a: jsr s, return, s: astore 1, goto a");
    check("<init>()V", "jsr s, return, s: astore 1, " + SUPER + ", ret 1");
  }

  public static void main(String[] args) {
    stackAndLocals();
    joins();
    assignability();
    arrays();
    construction();
    calls();
    subroutines();
  }
}
