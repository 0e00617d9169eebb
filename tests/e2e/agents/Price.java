/** Debian 12's Mockito cannot read a nested class. */
final class Price {
  int of(String item) {
    return item.length();
  }
}
