import java.util.Random;

/** Calls interface and virtual methods on shapes of five classes, in a random order. */
public class FiveReceivers {
  private static final int ROUNDS = 4_000 * Integer.getInteger("scale", 1);

  interface Shape {
    int corners();

    long area(int scale);
  }

  abstract static class Sized implements Shape {
    int size;

    @Override
    public long area(int scale) {
      return (long) size * scale;
    }
  }

  static class Circle extends Sized {
    @Override
    public int corners() {
      return 0;
    }

    @Override
    public long area(int scale) {
      return 3L * size * size * scale;
    }
  }

  static class Line extends Sized {
    @Override
    public int corners() {
      return 2;
    }
  }

  static class Triangle extends Sized {
    @Override
    public int corners() {
      return 3;
    }

    @Override
    public long area(int scale) {
      return (long) size * size * scale / 2;
    }
  }

  static class Square extends Sized {
    @Override
    public int corners() {
      return 4;
    }

    @Override
    public long area(int scale) {
      return (long) size * size * scale;
    }
  }

  static class Star extends Sized {
    @Override
    public int corners() {
      return size;
    }
  }

  public static void main(String[] args) {
    Random random = new Random(1);
    Shape[] shapes = new Shape[1_000];
    for (int i = 0; i < shapes.length; i++) {
      Sized shape = new Sized[] {new Circle(), new Line(), new Triangle(), new Square(), new Star()}[random.nextInt(5)];
      shape.size = i;
      shapes[i] = shape;
    }

    long start = System.nanoTime();
    long checksum = 0;
    for (int round = 0; round < ROUNDS; round++) {
      for (Shape shape : shapes) {
        checksum += shape.area(round) + shape.corners();
      }
    }
    System.out.println("FiveReceivers " + checksum + " " + (System.nanoTime() - start));
  }
}
