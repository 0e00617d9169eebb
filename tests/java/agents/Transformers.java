// agent: on
// gc-stress: 200
import static org.objectweb.asm.Opcodes.ACC_NATIVE;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.IRETURN;
import static support.Agent.instrumentation;
import static support.Output.attempt;
import static support.Output.show;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.lang.instrument.ClassFileTransformer;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.security.ProtectionDomain;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;
import support.Agent;
import support.Classes;
import support.Hits;
import support.Rewriting;

/** What transformers are shown, in which order, and the rest of Instrumentation. */
public class Transformers {
  @Retention(RetentionPolicy.RUNTIME)
  @Target({ElementType.TYPE, ElementType.METHOD, ElementType.FIELD, ElementType.PARAMETER, ElementType.TYPE_USE})
  @interface Note {
    String value();

    long[] numbers() default {};

    ElementType kind() default ElementType.TYPE;
  }

  static class Late {
    static String text() {
      return "file";
    }
  }

  static class Unnamed {}

  static class Appended {}

  @Note("old class")
  static class Noted {
    @Note("old field")
    int field;

    @Note(value = "old method", numbers = 1)
    public void method(@Note("old parameter") List<@Note("old type") String> parameter) {}
  }

  @Note(value = "new class", kind = ElementType.FIELD)
  static class NewNoted {
    @Note("new field")
    int field;

    @Note(value = "new method", numbers = {1L << 40, 2})
    public void method(@Note("new parameter") List<@Note("new type") String> parameter) {}
  }

  static class NotedHeir extends Noted {}

  record Transformer(String label, String subject, UnaryOperator<byte[]> change) implements ClassFileTransformer {
    @Override
    public byte[] transform(
        Module module, ClassLoader loader, String name, Class<?> redefined, ProtectionDomain domain, byte[] file) {
      if (!subject.equals(name)) {
        return null;
      }
      show("  " + label + " sees", name, module.getName(), loader != null, redefined != null, domain != null);
      return change.apply(file);
    }
  }

  static Transformer marking(String mark) {
    return new Transformer(mark, "Transformers$Late", file -> Rewriting.withStrings(file, text -> text + " " + mark));
  }

  static void order() throws Exception {
    Transformer capable = marking("capable");
    instrumentation.addTransformer(capable, true);
    instrumentation.addTransformer(marking("incapable"), false);
    instrumentation.addTransformer(new Transformer("thrower", "Transformers$Late", file -> {
      throw new IllegalStateException();
    }), true);
    show("at load", Late.text());
    instrumentation.retransformClasses(Late.class);
    show("retransformed", Late.text());
    instrumentation.removeTransformer(capable);
    instrumentation.retransformClasses(Late.class);
    show("and without it", Late.text());
    instrumentation.addTransformer(capable, true);
    Agent.redefine(Late.class, Rewriting.withStrings(Rewriting.fileOf(Late.class), text -> "given"));
    show("redefined", Late.text());
  }

  static void definitions() throws Exception {
    byte[] file = Classes.bytesOf("Transformers$Unnamed");
    instrumentation.addTransformer(new Transformer("spoiler", "Transformers$Unnamed", given -> new byte[3]));
    attempt("hidden", () -> MethodHandles.lookup().defineHiddenClass(file, true).lookupClass().isHidden());
    attempt("with no name", () -> new Classes.Loader().define(file).getName());
    attempt("spoilt", () -> Class.forName("Transformers$Unnamed"));
  }

  static void jdkClasses() throws Exception {
    instrumentation.appendToBootstrapClassLoaderSearch(Agent.jarOf("support/Hits", Classes.bytesOf("support/Hits")));
    Hits.watched = Thread.currentThread();
    instrumentation.addTransformer(
        new Transformer("boot", "java/util/Stack", file -> Rewriting.withHit(file, "empty()Z")));
    instrumentation.addTransformer(
        new Transformer("platform", "java/sql/Date", file -> Rewriting.withHit(file, "setTime(J)V")));
    new java.util.Stack<String>().empty();
    new java.sql.Date(0).setTime(1);
    show("hits", Hits.count);
  }

  /** The library's own function is found for the method under its new name. */
  static void nativePrefix() {
    Transformer wrapper = new Transformer("wrapper", "java/util/zip/Adler32", file ->
        Rewriting.withHit(Rewriting.edited(file, Transformers::wrapUpdate), "update(II)I"));
    instrumentation.addTransformer(wrapper);
    instrumentation.setNativeMethodPrefix(wrapper, "wrapped$");
    Hits.count = 0;
    java.util.zip.Adler32 sum = new java.util.zip.Adler32();
    sum.update(5);
    show("wrapped", sum.getValue(), Hits.count);
  }

  static void wrapUpdate(ClassNode node) {
    MethodNode wrapped = Rewriting.method(node, "update(II)I");
    MethodNode wrapper = new MethodNode(wrapped.access & ~ACC_NATIVE, wrapped.name, wrapped.desc, null, null);
    wrapped.name = "wrapped$update";
    wrapper.visitVarInsn(ILOAD, 0);
    wrapper.visitVarInsn(ILOAD, 1);
    wrapper.visitMethodInsn(INVOKESTATIC, node.name, wrapped.name, wrapped.desc, false);
    wrapper.visitInsn(IRETURN);
    wrapper.visitMaxs(2, 2);
    node.methods.add(wrapper);
  }

  static void showNotes(String label, Method method) {
    Note note = method.getAnnotation(Note.class);
    show(label, note.value(), note.numbers(), ((Note) method.getParameterAnnotations()[0][0]).value());
  }

  static void annotations() throws Exception {
    Method undecoded = Noted.class.getMethod("method", List.class);
    show("before", Noted.class.getAnnotation(Note.class).value(), NotedHeir.class.getMethods().length);
    for (int round = 0; round < 2; round++) {
      Agent.redefine(Noted.class, NewNoted.class);
      Method fresh = NotedHeir.class.getMethod("method", List.class);
      Note note = Noted.class.getAnnotation(Note.class);
      show("after", note.value(), note.kind(), Noted.class.getDeclaredField("field").getAnnotation(Note.class).value());
      show("type", fresh.getAnnotatedParameterTypes()[0].toString().contains("new type"));
      Agent.redefine(Noted.class, Rewriting.fileOf(Noted.class));
      showNotes("fetched in between", fresh);
    }
    showNotes("fetched before", undecoded);
  }

  static void lists() throws Exception {
    Class<?>[] some = {Transformers.class, Transformers[].class, String.class, int[].class, int.class};
    ClassLoader own = Transformers.class.getClassLoader();
    for (Class<?>[] list : new Class<?>[][] {instrumentation.getAllLoadedClasses(),
        instrumentation.getInitiatedClasses(own), instrumentation.getInitiatedClasses(null)}) {
      show("listed", Arrays.stream(some).map(Arrays.asList(list)::contains).toList());
    }
    show("sizes", instrumentation.getObjectSize(new long[100]), instrumentation.getObjectSize(new Noted()),
        instrumentation.getObjectSize(new byte[1000]));

    attempt("not yet", () -> Class.forName("later.Appended"));
    byte[] file = Rewriting.renamed(Rewriting.fileOf(Appended.class), "later.Appended");
    instrumentation.appendToSystemClassLoaderSearch(Agent.jarOf("later/Appended", file));
    show("appended", Class.forName("later.Appended").getClassLoader() == own);
  }

  public static void main(String[] args) throws Exception {
    order();
    definitions();
    jdkClasses();
    nativePrefix();
    annotations();
    lists();
  }
}
