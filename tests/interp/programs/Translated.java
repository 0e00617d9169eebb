import java.util.function.IntSupplier;

/** Methods whose register code the tests look at. The tests run them through the methods named run... */
final class Translated {
  static final int SCALE = Integer.parseInt("3");
  static final boolean CHECKING = Boolean.parseBoolean("false");
  static int counter;

  interface Shape {
    int area();
  }

  static final class Square implements Shape {
    int side = 2;

    @Override
    public int area() {
      return side * side;
    }
  }

  static final class Line implements Shape {
    @Override
    public int area() {
      return 0;
    }
  }

  static final class Late {
    static int value = 7;
  }

  // Registers

  static int expression(int a, int b, int c) {
    return (a + b) * (b - c) + a;
  }

  static long wideLocals(long a, double b, int c) {
    long sum = a + c;
    return sum + (long) b;
  }

  static int oldValue(int a) {
    return a++ + a;
  }

  static int chained(int a) {
    int b;
    int c = b = a * a;
    return b + c;
  }

  static int compound(int[] values, int i) {
    return values[i] += 2;
  }

  // Constants

  static int intConstants(int a) {
    return (3 * a - 5) / 7 + (100000 - a) % -2;
  }

  static double wideConstants(long a, float b) {
    double start = 1.5;
    long mask = 0xFFFFFFFFL;
    return start + ((a << 3) & mask) + b * 2f + (a + 10000000000L);
  }

  static Object otherConstants(Object[] array) {
    array[0] = null;
    array[1] = "tab\t \"quote\" \u001b[2J \u202e";
    return "\u00e9 and more than two dozen characters";
  }

  // Control

  static int comparisons(int a, long b, double c, Object d) {
    if (5 < a && a != 0 && b >= 7 && c < 1.0 && d != null) return 1;
    return 0;
  }

  static int merge(int a, int b) {
    return 1 + (a > b ? a : -b);
  }

  static int loops(int n) {
    while (n > 9) n /= 2;
    do n--; while (n > 0);
    return n;
  }

  static int denseSwitch(int key) {
    switch (key) {
      case -1: return 10;
      case 0: return 20;
      case 2: return 30;
      default: return key;
    }
  }

  static int sparseSwitch(int key) {
    switch (key) {
      case -1000: return 1;
      case 1000: return 2;
      default: return key;
    }
  }

  static int handled(int a, int b) {
    try {
      return a / b;
    } catch (ArithmeticException e) {
      return -1;
    }
  }

  synchronized int locked(int[] values) {
    return values.length;
  }

  // Quickening

  static Object members(Object object, boolean isRare) {
    Square square = (Square) object;
    square.side = counter;
    if (isRare) counter = Late.value;
    return object instanceof Shape ? new Square[square.side] : "none";
  }

  static void runMembers() {
    members(new Square(), false);
  }

  static int learning(Shape shape) {
    return shape.area();
  }

  static void runLearningOnSquare() {
    learning(new Square());
  }

  static void runLearningOnLine() {
    learning(new Line());
  }

  static int manyArguments(int a, int b, int c, int d, int e, int f, int g) {
    return a == 0 ? 0 : manyArguments(g, f, e, d, c, b, a);
  }

  static int folded(int a) {
    if (CHECKING) counter++;
    return a * SCALE;
  }

  static void runFolded() {
    folded(1);
  }

  // Inlining

  static int twice(int a) {
    return a + a;
  }

  static int fourTimes(int a) {
    return twice(twice(a));
  }

  static int nested(int a) {
    return fourTimes(a) + 1;
  }

  static int guarded(Shape shape) {
    return shape.area() + 1;
  }

  static int finalReceiver(Square square) {
    return square.area();
  }

  static int twoReceivers(Shape shape) {
    return shape.area();
  }

  static int notInlined(int a) {
    return loops(a) + handled(a, 1);
  }

  static void runInlining() {
    nested(1);
    guarded(new Square());
    finalReceiver(new Square());
    twoReceivers(new Square());
    twoReceivers(new Line());
    notInlined(1);
  }

  // Fusion

  static int sum(int[] values) {
    int total = 0;
    for (int i = 0; i < values.length; i++) total += values[i];
    return total;
  }

  static void runSum() {
    sum(new int[3]);
  }

  // The instructions that nothing above needs

  static synchronized void runTheRest() {
    int[][] grid = new int[2][3];
    IntSupplier supplier = () -> grid.length;
    Object thread = new Thread("never started");
    counter = ((Runnable) thread) instanceof Thread ? supplier.getAsInt() : 0;
  }

  static void runLocked() {
    synchronized (Translated.class) {
      counter++;
    }
  }

  // What optimised code makes sure of

  static int unsignedByte(byte[] bytes, int i) {
    return (char) (bytes[i] & 0xFF) + twice(SCALE << 2);
  }

  static int checkedOnce(Object value) {
    if (value instanceof Square square && square.side > 0) return square.area();
    throw new Refusal();
  }

  static final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  static class Open {
    int one() {
      return 1;
    }
  }

  static class Overrider extends Open {
    @Override
    int one() {
      return 2;
    }
  }

  static int unoverridden(Open open) {
    return open.one();
  }

  static int throughHandle(java.lang.invoke.MethodHandle handle, int a) throws Throwable {
    return (int) handle.invokeExact(a);
  }

  static void runChecks() {
    unsignedByte(new byte[1], 0);
    checkedOnce(new Square());
    unoverridden(new Open());
  }

  static void runOverrider() throws ClassNotFoundException {
    Class.forName("Translated$Overrider");
  }

  static void runHandle() throws Throwable {
    var type = java.lang.invoke.MethodType.methodType(int.class, int.class);
    var twice = java.lang.invoke.MethodHandles.lookup().findStatic(Translated.class, "twice", type);
    // By reflection, so that the calls stay real.
    var caller = Translated.class.getDeclaredMethod("throughHandle", java.lang.invoke.MethodHandle.class, int.class);
    for (int i = 0; i < 2000; i++) caller.invoke(null, twice, i);
  }
}
