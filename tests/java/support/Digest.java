package support;

/** Folds many results into one printable number. All NaNs count as one value, since their bits are unspecified. */
public final class Digest {
  private long hash;

  public Digest add(long... values) {
    for (long value : values) {
      hash = (hash ^ value) * 0x9E3779B97F4A7C15L + 1;
      hash ^= hash >>> 29;
    }
    return this;
  }

  public Digest addReals(double... values) {
    for (double value : values) {
      add(Double.doubleToLongBits(value));
    }
    return this;
  }

  @Override
  public String toString() {
    return Long.toHexString(hash);
  }
}
