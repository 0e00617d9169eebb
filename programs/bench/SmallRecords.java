/** Allocates small immutable values that die at once. */
public class SmallRecords {
  private static final int STEPS = 700_000;

  record Vector(long x, long y) {
    Vector plus(Vector other) {
      return new Vector(x + other.x(), y + other.y());
    }

    Vector times(long factor) {
      return new Vector(x * factor, y * factor);
    }
  }

  record Particle(Vector position, Vector velocity) {
    Particle step(Vector acceleration) {
      return new Particle(position.plus(velocity), velocity.plus(acceleration));
    }
  }

  public static void main(String[] args) {
    long start = System.nanoTime();
    Particle particle = new Particle(new Vector(0, 0), new Vector(0, 0));
    for (int step = 0; step < STEPS; step++) {
      particle = particle.step(new Vector(1, 2).times(3));
    }
    long checksum = particle.position().x() + particle.position().y();
    long elapsed = System.nanoTime() - start;

    long expected = (3L + 6L) * STEPS * (STEPS - 1) / 2;
    if (checksum != expected) {
      throw new AssertionError(checksum + " should be " + expected);
    }
    System.out.println("SmallRecords " + checksum + " " + elapsed);
  }
}
