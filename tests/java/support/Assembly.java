package support;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Assembles a class, named {@code T} unless stated, from text. It does so exactly as written, so the result may well be
 * invalid. Commas separate instructions, and {@code name:} is a label. There are five directives:
 *
 * <pre>
 * frame LOCALS | STACK          types are I, F, J, D, top, null, this (uninitialised), @label (of a new), or a class
 * try FROM TO HANDLER [CLASS]
 * var NAME DESCRIPTOR FROM TO SLOT
 * handle KIND OWNER NAME DESCRIPTOR [interface]    loads a method handle constant
 * max STACK LOCALS              16 of each unless stated
 * </pre>
 */
public final class Assembly {
  private static final Map<String, Object> FRAME_TYPES =
      Map.of(
          "I", Opcodes.INTEGER,
          "F", Opcodes.FLOAT,
          "J", Opcodes.LONG,
          "D", Opcodes.DOUBLE,
          "top", Opcodes.TOP,
          "null", Opcodes.NULL,
          "this", Opcodes.UNINITIALIZED_THIS);

  /** For whatever the text cannot say. */
  public final ClassWriter writer = new ClassWriter(0);

  public final String name;

  private final int version;
  private final String superclass;
  private final Map<String, Label> labels = new HashMap<>();

  public Assembly(int version) {
    this(version, Opcodes.ACC_PUBLIC, "java/lang/Object");
  }

  public Assembly(int version, int flags, String superclass, String... interfaces) {
    this("T", version, flags, superclass, interfaces);
  }

  public Assembly(String name, int version, int flags, String superclass, String... interfaces) {
    this.name = name;
    this.version = version & 0xFFFF;
    this.superclass = superclass;
    writer.visit(version, flags, name, null, superclass, interfaces);
  }

  /** A public class of the newest version. */
  public static Assembly aClass(String name, String superclass, String... interfaces) {
    return new Assembly(name, Opcodes.V17, Opcodes.ACC_PUBLIC, superclass, interfaces);
  }

  /** A public interface of the newest version. */
  public static Assembly anInterface(String name, String... interfaces) {
    int flags = Opcodes.ACC_PUBLIC | Opcodes.ACC_INTERFACE | Opcodes.ACC_ABSTRACT;
    return new Assembly(name, Opcodes.V17, flags, "java/lang/Object", interfaces);
  }

  /** Adds a public constructor with no parameters. */
  public Assembly constructor() {
    return method("<init>()V", "aload 0, invokespecial " + superclass + " <init> ()V, return");
  }

  /** Adds {@code static Object run()}, which {@link Classes#run} calls. */
  public Assembly run(String text) {
    return method("static run()Ljava/lang/Object;", text);
  }

  public Assembly field(int flags, String name, String descriptor) {
    writer.visitField(flags, name, descriptor, null, null);
    return this;
  }

  /** Takes a signature such as {@code static f(I)V}. The method is public. */
  public Assembly method(String signature, String text) {
    int flags = Opcodes.ACC_PUBLIC | (signature.startsWith("static ") ? Opcodes.ACC_STATIC : 0);
    int parameters = signature.indexOf('(');
    String name = signature.substring(signature.indexOf(' ') + 1, parameters);
    return method(flags, name, signature.substring(parameters), text);
  }

  /** The method has no code if the text is null. */
  public Assembly method(int flags, String name, String descriptor, String text) {
    MethodVisitor code = writer.visitMethod(flags, name, descriptor, null, null);
    if (text == null) {
      return this;
    }
    labels.clear();
    code.visitMaxs(16, 16);
    for (String line : text.split(",")) {
      List<String> words = new ArrayList<>(Arrays.asList(line.trim().split("\\s+")));
      while (!words.isEmpty() && words.get(0).endsWith(":")) {
        code.visitLabel(label(words.remove(0).replace(":", "")));
      }
      if (!words.isEmpty()) {
        emit(code, words.remove(0), words);
      }
    }
    return this;
  }

  /** Defines the class in a loader of its own, and links it without initialising it. */
  public Class<?> link() {
    Class<?> defined = new Classes.Loader().define(writer.toByteArray());
    defined.getFields();
    return defined;
  }

  private void emit(MethodVisitor code, String name, List<String> words) {
    switch (name) {
      case "frame" -> {
        int bar = words.contains("|") ? words.indexOf("|") : words.size();
        Object[] locals = frameTypes(words.subList(0, bar));
        Object[] stack = frameTypes(words.subList(Math.min(bar + 1, words.size()), words.size()));
        if (version >= Opcodes.V1_6) {
          code.visitFrame(Opcodes.F_FULL, locals.length, locals, stack.length, stack);
        }
      }
      case "try" -> code.visitTryCatchBlock(
          label(words.get(0)), label(words.get(1)), label(words.get(2)), words.size() > 3 ? words.get(3) : null);
      case "var" -> code.visitLocalVariable(
          words.get(0), words.get(1), null, label(words.get(2)), label(words.get(3)), number(words, 4));
      case "max" -> code.visitMaxs(number(words, 0), number(words, 1));
      case "handle" -> code.visitLdcInsn(
          new Handle(number(words, 0), words.get(1), words.get(2), words.get(3), words.contains("interface")));
      case "ldc" -> code.visitLdcInsn(constant(words.get(0)));
      case "iinc" -> code.visitIincInsn(number(words, 0), number(words, 1));
      case "bipush", "sipush", "newarray" -> code.visitIntInsn(opcode(name), number(words, 0));
      case "new", "anewarray", "checkcast", "instanceof" -> code.visitTypeInsn(opcode(name), words.get(0));
      case "multianewarray" -> code.visitMultiANewArrayInsn(words.get(0), number(words, 1));
      case "tableswitch" -> code.visitTableSwitchInsn(
          0, words.size() - 2, label(words.remove(0)), words.stream().map(this::label).toArray(Label[]::new));
      default -> emitPlain(code, opcode(name), words);
    }
  }

  private void emitPlain(MethodVisitor code, int opcode, List<String> words) {
    if (words.isEmpty()) {
      code.visitInsn(opcode);
    } else if (opcode >= Opcodes.GETSTATIC && opcode <= Opcodes.PUTFIELD) {
      code.visitFieldInsn(opcode, words.get(0), words.get(1), words.get(2));
    } else if (opcode >= Opcodes.INVOKEVIRTUAL && opcode <= Opcodes.INVOKEINTERFACE) {
      boolean isInterface = opcode == Opcodes.INVOKEINTERFACE || words.contains("interface");
      code.visitMethodInsn(opcode, words.get(0), words.get(1), words.get(2), isInterface);
    } else if (opcode <= Opcodes.ASTORE || opcode == Opcodes.RET) {
      code.visitVarInsn(opcode, number(words, 0));
    } else {
      code.visitJumpInsn(opcode, label(words.get(0)));
    }
  }

  private Object[] frameTypes(List<String> words) {
    return words.stream()
        .map(word -> word.startsWith("@") ? label(word.substring(1)) : FRAME_TYPES.getOrDefault(word, word))
        .toArray();
  }

  private Label label(String name) {
    return labels.computeIfAbsent(name, unused -> new Label());
  }

  private static int number(List<String> words, int index) {
    return Integer.parseInt(words.get(index));
  }

  private static Object constant(String word) {
    if (word.endsWith(".class")) {
      return Type.getObjectType(word.replace(".class", ""));
    }
    if (word.startsWith("(")) {
      return Type.getMethodType(word);
    }
    if (word.matches("-?\\d+L")) {
      return Long.valueOf(word.replace("L", ""));
    }
    return word.matches("-?\\d+") ? Integer.valueOf(word) : word;
  }

  private static int opcode(String name) {
    try {
      return Opcodes.class.getField(name.toUpperCase(Locale.ROOT)).getInt(null);
    } catch (ReflectiveOperationException e) {
      throw new AssertionError("no such instruction: " + name);
    }
  }
}
