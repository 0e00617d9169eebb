import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.DUP2;
import static org.objectweb.asm.Opcodes.I2L;
import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.IALOAD;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.ICONST_3;
import static org.objectweb.asm.Opcodes.IFGE;
import static org.objectweb.asm.Opcodes.IFGT;
import static org.objectweb.asm.Opcodes.IFLT;
import static org.objectweb.asm.Opcodes.IFNE;
import static org.objectweb.asm.Opcodes.IF_ICMPEQ;
import static org.objectweb.asm.Opcodes.IF_ICMPGE;
import static org.objectweb.asm.Opcodes.IF_ICMPLE;
import static org.objectweb.asm.Opcodes.IF_ICMPLT;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.IMUL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.ISUB;
import static org.objectweb.asm.Opcodes.IXOR;
import static org.objectweb.asm.Opcodes.L2I;
import static org.objectweb.asm.Opcodes.LLOAD;
import static org.objectweb.asm.Opcodes.LSTORE;
import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Opcodes.POP2;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.SWAP;
import static support.Output.show;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import support.ClassBuilder;
import support.Digest;

/**
 * Runs seeded random methods that shuffle ints, longs and references with every form of dup, swap and pop, overwrite
 * locals whose values are on the stack, and branch, loop and allocate with the stack in use. A line's first number is
 * the seed of its method.
 */
public class RandomStackCode {
  static final int METHODS = 400;
  static final int STEPS = 80;
  static final int LOOP_COUNTER = 12;

  enum Kind {
    INT(1, 0, "I", ILOAD, ISTORE),
    LONG(2, 3, "J", LLOAD, LSTORE),
    BOX(1, 9, "[I", ALOAD, ASTORE);

    final int size;
    final int firstLocal;
    final String descriptor;
    final int load;
    final int store;

    Kind(int size, int firstLocal, String descriptor, int load, int store) {
      this.size = size;
      this.firstLocal = firstLocal;
      this.descriptor = descriptor;
      this.load = load;
      this.store = store;
    }
  }

  static Digest digest;
  static Object garbage;

  final Random random;
  final MethodVisitor code;
  final List<Kind> stack = new ArrayList<>();

  RandomStackCode(int seed, MethodVisitor code) {
    this.random = new Random(seed * 0x9E3779B97F4A7C15L);
    this.code = code;
  }

  public static int[] box(int value) {
    garbage = new byte[20_000]; // Brings collections often, and makes the boxes move in them.
    return new int[] {value};
  }

  public static void note(int value) {
    digest.add(value);
  }

  public static void note(long value) {
    digest.add(value);
  }

  public static void note(int[] box) {
    digest.add(box[0]);
  }

  void call(String name, String descriptor) {
    code.visitMethodInsn(INVOKESTATIC, "RandomStackCode", name, descriptor, false);
  }

  int oneOf(int... choices) {
    return choices[random.nextInt(choices.length)];
  }

  int local(Kind kind) {
    return kind.firstLocal + kind.size * random.nextInt(3);
  }

  Kind anyKind() {
    return Kind.values()[random.nextInt(3)];
  }

  Kind pop() {
    return stack.remove(stack.size() - 1);
  }

  void load(Kind kind) {
    if (random.nextInt(4) > 0) {
      code.visitVarInsn(kind.load, local(kind));
    } else if (kind == Kind.LONG) {
      ClassBuilder.push(code, random.nextLong() >> random.nextInt(64));
    } else {
      ClassBuilder.push(code, random.nextInt() >> random.nextInt(32));
      if (kind == Kind.BOX) {
        call("box", "(I)[I");
      }
    }
    stack.add(kind);
  }

  void store() {
    Kind kind = pop();
    code.visitVarInsn(kind.store, local(kind));
  }

  /** Converts the top value, by way of int. */
  void convert(Kind to) {
    Kind from = pop();
    if (from == Kind.LONG) {
      code.visitInsn(L2I);
    } else if (from == Kind.BOX) {
      code.visitInsn(ICONST_0);
      code.visitInsn(IALOAD);
    }
    if (to == Kind.LONG) {
      code.visitInsn(I2L);
    } else if (to == Kind.BOX) {
      call("box", "(I)[I");
    }
    stack.add(to);
  }

  void combine() {
    Kind below = stack.get(stack.size() - 2);
    if (below != stack.get(stack.size() - 1)) {
      convert(below);
    }
    pop();
    code.visitInsn(below == Kind.BOX ? POP : oneOf(IADD, ISUB, IMUL, IXOR) + below.ordinal());
  }

  /** Returns how many values make up the top slots, or -1 if that would split a long or pass the bottom. */
  int valuesIn(int slots) {
    int count = 0;
    while (slots > 0 && count < stack.size()) {
      slots -= stack.get(stack.size() - ++count).size;
    }
    return slots == 0 ? count : -1;
  }

  void duplicate() {
    int slots = 1 + random.nextInt(2);
    int skipped = random.nextInt(3);
    int copied = valuesIn(slots);
    int depth = valuesIn(slots + skipped);
    if (copied > 0 && depth > 0) {
      code.visitInsn((slots == 1 ? DUP : DUP2) + skipped);
      stack.addAll(stack.size() - depth, List.copyOf(stack.subList(stack.size() - copied, stack.size())));
    }
  }

  void swapOrDrop() {
    int values = valuesIn(2);
    if (values == 2 && random.nextInt(4) > 0) {
      code.visitInsn(SWAP);
      Collections.swap(stack, stack.size() - 1, stack.size() - 2);
    } else if (values > 0) {
      code.visitInsn(POP2);
      stack.subList(stack.size() - values, stack.size()).clear();
    }
  }

  /** Emits a few steps, and then brings the stack back to the shape that it had. */
  void balancedSteps(int nesting) {
    List<Kind> shape = List.copyOf(stack);
    for (int i = random.nextInt(5); i >= 0; i--) {
      step(nesting + 1);
    }
    while (stack.size() > shape.size() || !stack.equals(shape.subList(0, stack.size()))) {
      store();
    }
    while (stack.size() < shape.size()) {
      load(shape.get(stack.size()));
    }
  }

  void conditional(int nesting) {
    Label skip = new Label();
    convert(Kind.INT);
    pop();
    if (random.nextBoolean()) {
      code.visitJumpInsn(oneOf(IFLT, IFGE, IFGT, IFNE), skip);
    } else {
      code.visitVarInsn(ILOAD, local(Kind.INT));
      code.visitJumpInsn(oneOf(IF_ICMPLT, IF_ICMPGE, IF_ICMPLE, IF_ICMPEQ), skip);
    }
    balancedSteps(nesting);
    code.visitLabel(skip);
  }

  void loop(int nesting) {
    Label top = new Label();
    code.visitInsn(ICONST_3);
    code.visitVarInsn(ISTORE, LOOP_COUNTER + nesting);
    code.visitLabel(top);
    balancedSteps(nesting);
    code.visitIincInsn(LOOP_COUNTER + nesting, -1);
    code.visitVarInsn(ILOAD, LOOP_COUNTER + nesting);
    code.visitJumpInsn(IFGT, top);
  }

  void step(int nesting) {
    switch (stack.size() < 2 ? 0 : random.nextInt(nesting < 2 ? 16 : 14)) {
      case 0, 1, 2, 3 -> load(anyKind());
      case 4, 5 -> store();
      case 6 -> code.visitIincInsn(local(Kind.INT), random.nextInt(400) - 200);
      case 7 -> convert(anyKind());
      case 8 -> combine();
      case 9, 10, 11 -> duplicate();
      case 12 -> swapOrDrop();
      case 13 -> call("note", "(" + pop().descriptor + ")V");
      case 14 -> conditional(nesting);
      default -> loop(nesting);
    }
  }

  void generate() {
    for (int i = 0; i < STEPS; i++) {
      step(0);
    }
    // Only some locals are read at the end, so that the others die early.
    for (int i = 0; i < 5; i++) {
      load(anyKind());
    }
    while (!stack.isEmpty()) {
      call("note", "(" + pop().descriptor + ")V");
    }
    code.visitInsn(RETURN);
  }

  public static void main(String[] args) throws Exception {
    ClassBuilder builder = new ClassBuilder();
    IntStream.range(0, METHODS)
        .forEach(
            seed -> builder.method("m" + seed, "(IIIJJJ[I[I[I)V", code -> new RandomStackCode(seed, code).generate()));
    Map<String, Method> methods = builder.load();
    for (int seed = 0; seed < METHODS; seed++) {
      digest = new Digest();
      for (int n = -2; n <= 2; n++) {
        methods.get("m" + seed).invoke(null, n, 7, -n, 1L << 40, -3L * n, 5L, box(n), box(11), box(-13));
      }
      show("method", seed, digest);
    }
  }
}
