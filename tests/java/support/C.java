// jdk: 21+
// preview: on
package support;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.nio.file.Path;

/** Calls to and from libc and foreign/functions.c. */
@SuppressWarnings("restricted")
public final class C {
  /** The body of an upcall, with its arguments and result boxed. */
  public interface Callback {
    Object call(Object[] arguments) throws Throwable;
  }

  private static final Linker LINKER = Linker.nativeLinker();
  private static final SymbolLookup SYMBOLS =
      SymbolLookup.libraryLookup(Path.of(NativeLibrary.path("foreign_tests")), Arena.global())
          .or(LINKER.defaultLookup());

  private C() {}

  public static MethodHandle function(String name, FunctionDescriptor type, Linker.Option... options) {
    return LINKER.downcallHandle(SYMBOLS.find(name).orElseThrow(), type, options);
  }

  public static Object call(MethodHandle function, Object... arguments) {
    try {
      return function.invokeWithArguments(arguments);
    } catch (RuntimeException | Error e) {
      throw e;
    } catch (Throwable t) {
      throw new AssertionError(t);
    }
  }

  public static MemorySegment stub(Arena arena, FunctionDescriptor type, Callback body) {
    try {
      MethodHandle call =
          MethodHandles.lookup().unreflect(Callback.class.getMethod("call", Object[].class)).bindTo(body);
      return LINKER.upcallStub(
          call.asCollector(Object[].class, type.argumentLayouts().size()).asType(type.toMethodType()), type, arena);
    } catch (ReflectiveOperationException e) {
      throw new AssertionError(e);
    }
  }
}
