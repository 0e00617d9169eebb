/** Floating-point loops over arrays and fields: matrix products and an n-body simulation. */
public class FloatLoops {
  private static final int SIZE = 100;
  private static final int PRODUCTS = 12;
  private static final int STEPS = 45_000;
  private static final double TIME_STEP = 0.001;

  static class Body {
    double x;
    double y;
    double vx;
    double vy;
    final double mass;

    Body(double x, double vy, double mass) {
      this.x = x;
      this.vy = vy;
      this.mass = mass;
    }
  }

  static double[][] multiply(double[][] a, double[][] b) {
    double[][] product = new double[SIZE][SIZE];
    for (int i = 0; i < SIZE; i++) {
      for (int j = 0; j < SIZE; j++) {
        double sum = 0;
        for (int k = 0; k < SIZE; k++) {
          sum += a[i][k] * b[k][j];
        }
        product[i][j] = sum;
      }
    }
    return product;
  }

  /** The discrete sine transform is its own inverse, so every even power of it is the identity. */
  static double[][] sineTransform() {
    double[][] matrix = new double[SIZE][SIZE];
    for (int i = 0; i < SIZE; i++) {
      for (int j = 0; j < SIZE; j++) {
        matrix[i][j] = Math.sqrt(2.0 / (SIZE + 1)) * Math.sin(Math.PI * (i + 1) * (j + 1) / (SIZE + 1));
      }
    }
    return matrix;
  }

  static void advance(Body[] bodies) {
    for (int i = 0; i < bodies.length; i++) {
      Body a = bodies[i];
      for (int j = i + 1; j < bodies.length; j++) {
        Body b = bodies[j];
        double dx = b.x - a.x;
        double dy = b.y - a.y;
        double squared = dx * dx + dy * dy;
        double pull = TIME_STEP / (squared * Math.sqrt(squared));
        a.vx += dx * b.mass * pull;
        a.vy += dy * b.mass * pull;
        b.vx -= dx * a.mass * pull;
        b.vy -= dy * a.mass * pull;
      }
    }
    for (Body body : bodies) {
      body.x += TIME_STEP * body.vx;
      body.y += TIME_STEP * body.vy;
    }
  }

  static double energy(Body[] bodies) {
    double energy = 0;
    for (int i = 0; i < bodies.length; i++) {
      Body a = bodies[i];
      energy += a.mass * (a.vx * a.vx + a.vy * a.vy) / 2;
      for (int j = 0; j < i; j++) {
        energy -= a.mass * bodies[j].mass / Math.hypot(a.x - bodies[j].x, a.y - bodies[j].y);
      }
    }
    return energy;
  }

  public static void main(String[] args) {
    double[][] transform = sineTransform();
    Body[] bodies = new Body[7];
    bodies[0] = new Body(0, 0, 1);
    for (int radius = 1; radius < bodies.length; radius++) {
      bodies[radius] = new Body(radius, 1 / Math.sqrt(radius), 1e-5);
    }
    double initialEnergy = energy(bodies);

    long start = System.nanoTime();
    double[][] power = transform;
    for (int exponent = 1; exponent < PRODUCTS; exponent++) {
      power = multiply(power, transform);
    }
    for (int step = 0; step < STEPS; step++) {
      advance(bodies);
    }
    long elapsed = System.nanoTime() - start;

    double trace = 0;
    for (int i = 0; i < SIZE; i++) {
      trace += power[i][i];
    }
    double drift = energy(bodies) / initialEnergy - 1;
    if (!(Math.abs(trace - SIZE) < 1e-9 && Math.abs(drift) < 1e-5)) {
      throw new AssertionError("trace " + trace + ", energy drift " + drift);
    }
    System.out.println("FloatLoops " + Math.round(1e6 * (trace + bodies[1].x)) + " " + elapsed);
  }
}
