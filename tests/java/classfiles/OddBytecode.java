// gc-stress: 200

import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static support.Output.attempt;
import static support.Output.show;

import java.lang.reflect.Method;
import java.util.List;
import support.Assembly;
import support.Classes;

/** Verifiable code that no compiler of today writes. Each method takes an int and returns one. */
public class OddBytecode {
  static final String COLLECT = "invokestatic java/lang/System gc ()V";
  static final String BOX = "invokestatic java/lang/Integer toString (I)Ljava/lang/String;";
  static final String UNBOX = "invokestatic java/lang/Integer parseInt (Ljava/lang/String;)I";
  static final String NEW_T = "new T, dup, invokespecial T <init> ()V";

  static void run(String label, Assembly assembly, String text) throws Exception {
    assembly.method("<init>()V", "aload 0, invokespecial java/lang/Object <init> ()V, return");
    Method method = assembly.method("static f(I)I", text).link().getMethod("f", int.class);
    for (int argument : new int[] {0, 1, 2, 7, 0x18382}) {
      attempt(label + " " + argument, () -> Classes.call(method, argument));
    }
  }

  static void run(String label, int version, String text) throws Exception {
    run(label, new Assembly(version), text);
  }

  static void stackValues() throws Exception {
    run("swap in a loop", 49, "iconst_1, iconst_2, a: swap, iinc 0 -1, iload 0, ifgt a, isub, ireturn");
    run("rotation in a loop", 49,
        "iconst_1, iconst_2, iconst_5, a: dup_x2, pop, iinc 0 -1, iload 0, ifgt a, isub, imul, ireturn");
    run("old value of a local across a loop", 49, "iload 0, a: iinc 0 -3, iload 0, ifgt a, iload 0, isub, ireturn");
    run("swapped kinds", 49, "iload 0, " + BOX + ", iconst_3, swap, " + COLLECT + ", " + UNBOX + ", isub, ireturn");
    run("long under a loop", 49, "ldc 5000000000L, a: lconst_1, ladd, iinc 0 -1, iload 0, ifgt a, l2i, ireturn");
    run("long over a reference", 49,
        "iload 0, " + BOX + ", ldc 9L, dup2_x1, pop2, " + COLLECT + ", " + UNBOX + ", i2l, lsub, l2i, ireturn");
    run("values left at return", 49, "lconst_1, aconst_null, iload 0, ireturn");
    run("raw object across a loop", 61,
        "n: new T, dup, a: frame I | @n @n, iinc 0 -30000, " + COLLECT + ", iload 0, ifgt a, "
            + "invokespecial T <init> ()V, instanceof T, ireturn");
    run("int or reference left on the stack", 61,
        "iload 0, ifeq a, iload 0, goto b, a: frame I, ldc x, b: frame I | top, " + COLLECT + ", iload 0, ireturn");
    run("long or two ints left on the stack", 61,
        "iload 0, ifeq a, lconst_1, goto b, a: frame I, iconst_1, iconst_2, b: frame I | top top, "
            + "iload 0, iconst_3, iadd, goto c, c: frame I | top top I, ireturn");
    run("value above a long or two ints", 61,
        "iload 0, ifeq a, lconst_1, iconst_4, goto b, a: frame I, iconst_1, ldc x, iconst_5, "
            + "b: frame I | top top I, " + COLLECT + ", ireturn");
    run("local in half of a dead long", 49,
        "lconst_1, lstore 1, iload 0, " + BOX + ", astore 2, " + COLLECT + ", aload 2, " + UNBOX + ", ireturn");
  }

  static void controlFlow() throws Exception {
    run("irreducible", 49,
        "iconst_0, iload 0, iconst_1, iand, ifeq b, a: iconst_3, iadd, iinc 0 -1, "
            + "b: iconst_2, ixor, iinc 0 -1, iload 0, ifgt a, ireturn");
    run("loop to the first instruction", 49, "a: iinc 0 -5, iload 0, ifgt a, iload 0, ireturn");
    run("branch to the next instruction", 49, "iload 0, iload 0, ifeq a, a: iload 0, tableswitch b b b, b: ireturn");
    run("backward switch", 49, "iconst_0, a: iconst_1, iadd, iinc 0 -1, iload 0, tableswitch b a a, b: ireturn");
    run("ill-typed dead code", 49, "iload 0, ireturn, pop2, aload 3, ladd");
    run("dead code with a frame", 61, "iload 0, goto a, frame J | java/lang/Error, athrow, a: frame I | I, ireturn");
    run("handler of dead code", 49, "iload 0, ireturn, a: try a b b, nop, b: pop, pop, ireturn");
    run("overlapping handlers", 49,
        "try a c x java/lang/ArithmeticException, try b d y, a: iconst_1, iload 0, idiv, "
            + "b: iconst_1, iload 0, iconst_1, isub, idiv, iload 0, iconst_3, isub, newarray 10, "
            + "c: iconst_1, iload 0, bipush 7, isub, idiv, d: ireturn, x: bipush 10, ireturn, y: bipush 20, ireturn");
    run("handler that covers itself", 49,
        "try a b a, aconst_null, a: pop, iinc 0 1, iconst_1, iload 0, iconst_4, idiv, idiv, b: iload 0, ireturn");
    run("handler sees the last store", 49,
        "try a b b, iconst_0, istore 1, a: iconst_1, istore 1, iconst_1, iload 0, idiv, iconst_2, istore 1, "
            + "aconst_null, athrow, b: iload 1, ireturn");
  }

  static void subroutines() throws Exception {
    for (int version : new int[] {45, 50}) {
      run("nested", version,
          "jsr s, jsr s, iload 0, ireturn, s: astore 1, iinc 0 1, jsr t, ret 1, "
              + "t: astore 2, iload 0, iconst_3, imul, istore 0, ret 2");
    }
    run("return from two levels", 49,
        "jsr s, iload 0, ireturn, s: astore 1, jsr t, iinc 0 100, t: astore 2, iinc 0 1, ret 1");
    run("operands pass through", 49, "iload 0, jsr s, jsr s, ireturn, s: swap, iconst_2, imul, swap, astore 1, ret 1");
    run("address copied", 49, "jsr s, iload 0, ireturn, s: dup, astore 1, astore 2, " + COLLECT + ", ret 2");
    run("return from two levels by a late store", 49,
        "jsr s, iload 0, ireturn, s: nop, astore 1, jsr t, iinc 0 100, iload 0, ireturn, t: pop, iinc 0 1, ret 1");
    run("never returns", 49, "jsr s, s: pop, iload 0, ireturn");
    run("left by a jump", 49,
        "a: iinc 0 -20000, jsr s, iload 0, ireturn, s: astore 1, iload 0, ifgt a, ret 1");
    run("in a loop", 49,
        "iconst_0, istore 2, a: jsr s, iload 0, ifgt a, iload 2, ireturn, s: astore 1, iinc 2 3, iinc 0 -1, ret 1");
    run("finally", 49,
        "try a b h, a: bipush 100, iload 0, idiv, istore 3, b: jsr s, iload 3, iload 0, iadd, ireturn, "
            + "h: astore 3, jsr s, aload 3, athrow, s: astore 1, " + COLLECT + ", iinc 0 1, ret 1");
    run("catch inside", 49,
        "try a b h, jsr s, jsr s, iload 0, ireturn, s: astore 1, a: bipush 7, iload 0, idiv, istore 0, b: goto r, "
            + "h: pop, iinc 0 3, r: ret 1");
    run("catch outside", 49,
        "try a b h, a: jsr s, jsr s, iload 0, ireturn, s: astore 1, bipush 7, iload 0, idiv, istore 0, ret 1, "
            + "b: h: pop, iconst_m1, ireturn");
    run("wide ret", 49, "jsr s, iload 0, ireturn, s: astore 300, iinc 0 1000, ret 300, max 2 301");

    // Each subroutine calls the next from two places, so the last has 2^9 ways in.
    StringBuilder chain = new StringBuilder("jsr s1, iload 0, ireturn, max 2 30");
    for (int level = 1; level < 10; level++) {
      chain.append(String.format(
          ", s%d: astore %<d, iload 0, ifeq a%<d, jsr s%d, goto r%1$d, a%1$d: jsr s%2$d, r%1$d: ret %1$d",
          level, level + 1));
    }
    run("deep chain", 49, chain + ", s10: astore 10, iinc 0 1, ret 10");
  }

  static void narrowing() throws Exception {
    for (String type : List.of("Z", "B", "C", "S")) {
      run("result " + type, new Assembly(61).method("static g(I)" + type, "iload 0, ireturn"),
          "iload 0, invokestatic T g (I)" + type + ", ireturn");
      run("constant result " + type, new Assembly(61).method("static g()" + type, "ldc 99202, ireturn"),
          "invokestatic T g ()" + type + ", ireturn");
      run("getter " + type,
          new Assembly(61).field(0, "x", "I").method("g()" + type, "aload 0, getfield T x I, ireturn"),
          NEW_T + ", dup, iload 0, putfield T x I, invokevirtual T g ()" + type + ", ireturn");
      run("argument " + type, new Assembly(61).method("static g(" + type + ")I", "iload 0, ireturn"),
          "iload 0, invokestatic T g (" + type + ")I, ireturn");
      run("static " + type, new Assembly(61).field(ACC_STATIC, "x", type),
          "iload 0, putstatic T x " + type + ", getstatic T x " + type + ", ireturn");
      run("field " + type, new Assembly(61).field(0, "x", type),
          NEW_T + ", dup, iload 0, putfield T x " + type + ", getfield T x " + type + ", ireturn");
      Assembly constant = new Assembly(61);
      constant.writer.visitField(ACC_STATIC, "x", type, null, 0x18382);
      run("ConstantValue " + type, constant, "getstatic T x " + type + ", ireturn");
    }
    for (String array : List.of("4 b", "8 b", "5 c", "9 s")) {
      String[] parts = array.split(" ");
      run("array " + array, 61,
          String.format("iconst_1, newarray %s, dup, iconst_0, iload 0, %sastore, iconst_0, %<saload, ireturn",
              parts[0], parts[1]));
    }
  }

  static void oldVersions() throws Exception {
    Assembly initializer =
        new Assembly(48).field(ACC_STATIC, "x", "I").method(0, "<clinit>", "()V", "iconst_5, putstatic T x I, return");
    run("initialiser that is not static", initializer, "getstatic T x I, ireturn");
    for (int version : new int[] {52, 53}) {
      run("final set elsewhere " + version, new Assembly(version).field(0x18, "x", "I"),
          "iload 0, putstatic T x I, getstatic T x I, ireturn");
    }
    for (int version : new int[] {48, 49}) {
      Assembly generic = new Assembly(version);
      generic.writer.visitField(0, "x", "Ljava/util/List;", "Ljava/util/List<LT;>;", null);
      show("signature in " + version, generic.link().getDeclaredField("x").getGenericType());
    }
    show("old interface", new Assembly(49, 0x200, "java/lang/Object").link().getModifiers());
  }

  public static void main(String[] args) throws Exception {
    stackValues();
    controlFlow();
    subroutines();
    narrowing();
    oldVersions();
  }
}
