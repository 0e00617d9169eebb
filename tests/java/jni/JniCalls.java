// gc-stress-1: on
import static support.Output.attempt;
import static support.Output.attemptWithMessage;
import static support.Output.show;

import java.util.ArrayList;
import java.util.List;
import support.NativeLibrary;

/** C calls Java with each type of value, each kind of dispatch and each way of passing arguments. */
public class JniCalls {
  static final List<Object> arrivals = new ArrayList<>();

  static <T> T note(T value) {
    arrivals.add(value);
    return value;
  }

  boolean echo(boolean value) { return note(value); }
  byte echo(byte value) { return note(value); }
  char echo(char value) { return note(value); }
  short echo(short value) { return note(value); }
  int echo(int value) { return note(value); }
  long echo(long value) { return note(value); }
  float echo(float value) { return note(value); }
  double echo(double value) { return note(value); }
  Object echo(Object value) { return note(value); }
  void echo(String value) { note(value); }

  static boolean staticEcho(boolean value) { return note(value); }
  static byte staticEcho(byte value) { return note(value); }
  static char staticEcho(char value) { return note(value); }
  static short staticEcho(short value) { return note(value); }
  static int staticEcho(int value) { return note(value); }
  static long staticEcho(long value) { return note(value); }
  static float staticEcho(float value) { return note(value); }
  static double staticEcho(double value) { return note(value); }
  static Object staticEcho(Object value) { return note(value); }
  static void staticEcho(String value) { note(value); }

  static native boolean callBoolean(JniCalls self, boolean value);
  static native byte callByte(JniCalls self, byte value);
  static native char callChar(JniCalls self, char value);
  static native short callShort(JniCalls self, short value);
  static native int callInt(JniCalls self, int value);
  static native long callLong(JniCalls self, long value);
  static native float callFloat(JniCalls self, float value);
  static native double callDouble(JniCalls self, double value);
  static native Object callObject(JniCalls self, Object value);
  static native Object callVoid(JniCalls self, String value);
  static native Object construct(Class<?> type, Object value);
  static native Object allocate(Class<?> type);
  static native Object callReflected(java.lang.reflect.Method method, Object receiver);

  static class Overriding extends JniCalls {
    @Override
    int echo(int value) {
      return note(value + 1);
    }
  }

  record Wrapper(Object inside) {}

  static void report(String type, Object result) {
    show(type, result, arrivals);
    arrivals.clear();
  }

  public static void main(String[] args) {
    NativeLibrary.load();
    JniCalls self = new Overriding();
    report("boolean", callBoolean(self, true));
    report("byte", callByte(self, (byte) -2));
    report("char", callChar(self, '\uffee'));
    report("short", callShort(self, (short) -300));
    report("int", callInt(self, -70000));
    report("long", callLong(self, -(1L << 40)));
    report("float", callFloat(self, -1.5f));
    report("double", callDouble(self, -1e100));
    report("Object", callObject(self, "own"));
    report("void", callVoid(self, "text"));

    attempt("construct", () -> construct(Wrapper.class, 7));
    attempt("no such constructor", () -> construct(String.class, 7));
    attempt("allocate", () -> allocate(Wrapper.class));
    attemptWithMessage("allocate abstract", () -> allocate(Number.class));
    attemptWithMessage("allocate array", () -> allocate(int[].class));
    attempt("through an interface", () -> callReflected(CharSequence.class.getMethod("toString"), "text"));
    attempt("null receiver", () -> callReflected(Object.class.getMethod("toString"), null));
  }
}
