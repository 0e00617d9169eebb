package support;

import static org.objectweb.asm.Opcodes.ASM9;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;

import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.SimpleRemapper;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Changes class files of any JDK. Each result has its constants in a new order. */
public final class Rewriting {
  private static final int MAJOR_VERSION_AT = 7;
  private static final byte KNOWN_TO_ASM = 61;

  private Rewriting() {}

  public static byte[] fileOf(Class<?> type) {
    return Classes.bytesOf(type.getName().replace('.', '/'));
  }

  public static byte[] edited(byte[] file, Consumer<ClassNode> edit) {
    ClassNode node = read(file, visitor -> visitor);
    edit.accept(node);
    return write(node);
  }

  public static byte[] renamed(byte[] file, String name) {
    String own = read(file, visitor -> visitor).name;
    ClassNode node = read(file, visitor -> new ClassRemapper(visitor, new SimpleRemapper(own, name.replace('.', '/'))));
    node.innerClasses.forEach(inner -> {
      if (inner.name.equals(node.name)) {
        inner.innerName = name.substring(name.lastIndexOf('$') + 1);
      }
    });
    return write(node);
  }

  /** Changes each string that the class's code loads. */
  public static byte[] withStrings(byte[] file, UnaryOperator<String> change) {
    return edited(file, node -> {
      for (MethodNode method : node.methods) {
        for (AbstractInsnNode instruction : method.instructions) {
          if (instruction instanceof LdcInsnNode load && load.cst instanceof String text) {
            load.cst = change.apply(text);
          }
        }
      }
    });
  }

  /** Makes the method, given by its name and descriptor, begin with a call of {@link Hits#hit}. */
  public static byte[] withHit(byte[] file, String method) {
    return edited(file, node ->
        method(node, method).instructions.insert(new MethodInsnNode(INVOKESTATIC, "support/Hits", "hit", "()V")));
  }

  public static MethodNode method(ClassNode node, String nameAndDescriptor) {
    return node.methods.stream().filter(each -> (each.name + each.desc).equals(nameAndDescriptor)).findAny().orElseThrow();
  }

  private static ClassNode read(byte[] file, UnaryOperator<ClassVisitor> filter) {
    byte[] readable = file.clone();
    readable[MAJOR_VERSION_AT] = KNOWN_TO_ASM;
    ClassNode node = new ClassNode(ASM9);
    new ClassReader(readable).accept(filter.apply(node), 0);
    node.version = file[MAJOR_VERSION_AT];
    return node;
  }

  private static byte[] write(ClassNode node) {
    ClassWriter writer = new ClassWriter(0);
    node.accept(writer);
    return writer.toByteArray();
  }
}
