// gc-stress-1: on
import static support.Output.attempt;
import static support.Output.attemptWithMessage;
import static support.Output.show;

import java.lang.invoke.MethodHandle;
import java.util.ArrayList;
import java.util.List;
import support.Classes;
import support.NativeLibrary;

/** C finds and defines classes, looks up members, and asks about the VM. */
public class JniClasses {
  static native int[] describeVm();
  static native Class<?> find(byte[] name);
  static native Class<?> define(byte[] name, ClassLoader loader, byte[] file);
  static native Object method(Class<?> type, byte[] name, byte[] descriptor, boolean isStatic);
  static native Object field(Class<?> type, byte[] name, byte[] descriptor, boolean isStatic);
  static native Class<?> superclass(Class<?> type);
  static native Module module(Class<?> type);
  static native boolean isAssignable(Class<?> from, Class<?> to);
  static native boolean isInstance(Object object, Class<?> type);

  static class Lazy {
    static {
      show("Lazy", "initialised");
    }
  }

  interface Constants {
    int shared = 1;
    static void helper() {}
    default void inherited() {}
  }

  static class Base {
    static int counted;
    int shared;
    int plain;
    private int own;
    private void own() {}
  }

  static class Sub extends Base implements Constants {
    static int plain;
    int counted;
  }

  static void showMember(Class<?> type, String name, String descriptor) {
    for (boolean isStatic : new boolean[] {false, true}) {
      attempt(name, () -> descriptor.startsWith("(")
          ? method(type, name.getBytes(), descriptor.getBytes(), isStatic)
          : field(type, name.getBytes(), descriptor.getBytes(), isStatic));
    }
  }

  public static void main(String[] args) {
    NativeLibrary.load();
    show("vm", describeVm());
    for (String name : List.of("JniClasses$Lazy", "[[I", "Ljava/util/Map;", "java.util.Map", "Missing", "[")) {
      attemptWithMessage("find", () -> find(name.getBytes()));
    }

    byte[] file = Classes.bytesOf("JniClasses$Lazy");
    ClassLoader loader = new ClassLoader() {};
    attempt("define", () -> define("JniClasses$Lazy".getBytes(), loader, file).getClassLoader() == loader);
    attempt("define twice", () -> define("JniClasses$Lazy".getBytes(), loader, file));
    attempt("define as another", () -> define("Other".getBytes(), loader, file));
    attempt("define rubbish", () -> define("Other".getBytes(), loader, new byte[3]));

    showMember(ArrayList.class, "<init>", "(I)V");
    showMember(Integer.class, "<init>", "()V");
    showMember(ArrayList.class, "stream", "()Ljava/util/stream/Stream;");
    showMember(Integer.class, "signum", "(I)I");
    showMember(ArrayList.class, "modCount", "I");
    showMember(Integer.class, "SIZE", "I");
    showMember(Integer.class, "SIZE", "J");
    showMember(Integer.class, "SIZE", "");
    attempt("no descriptor", () -> method(Integer.class, "signum".getBytes(), new byte[0], true));
    for (Class<?> type : List.of(Sub.class, Constants.class, int[].class)) {
      for (String field : List.of("shared", "plain", "counted", "own", "length")) {
        showMember(type, field, "I");
      }
      for (String method : List.of("helper", "inherited", "own", "finalize", "notify", "<init>")) {
        showMember(type, method, "()V");
      }
    }
    showMember(MethodHandle.class, "invokeBasic", "()V");
    showMember(MethodHandle.class, "invoke", "()V");

    for (Class<?> type : List.of(Object.class, Integer.class, List.class, int.class, int[].class)) {
      show(type.getName(), superclass(type), module(type), isAssignable(type, Object.class), isInstance(1, type),
          isInstance(null, type));
    }
  }
}
