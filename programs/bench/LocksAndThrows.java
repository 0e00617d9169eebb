import java.util.Arrays;

/** Moves money between accounts under nested locks. One transfer in ten is refused with an exception. */
public class LocksAndThrows {
  private static final int TRANSFERS = 1_400_000;
  private static final int ACCOUNTS = 64;
  private static final long OPENING_BALANCE = 1_000_000;

  static class Overdrawn extends Exception {
    private static final long serialVersionUID = 1;

    Overdrawn() {
      super("insufficient funds");
    }
  }

  static class Account {
    private long balance = OPENING_BALANCE;

    synchronized void deposit(long amount) {
      balance += amount;
    }

    synchronized void withdraw(long amount) throws Overdrawn {
      if (amount > balance) {
        throw new Overdrawn();
      }
      balance -= amount;
    }

    synchronized long balance() {
      return balance;
    }
  }

  static void transfer(Account from, Account to, long amount) throws Overdrawn {
    synchronized (from) {
      from.withdraw(amount);
      to.deposit(amount);
    }
  }

  public static void main(String[] args) {
    Account[] accounts = new Account[ACCOUNTS];
    Arrays.setAll(accounts, i -> new Account());

    long start = System.nanoTime();
    long checksum = 0;
    for (int i = 0; i < TRANSFERS; i++) {
      try {
        transfer(accounts[i % ACCOUNTS], accounts[(i + 7) % ACCOUNTS], i % 10 == 0 ? Long.MAX_VALUE : 5);
      } catch (Overdrawn e) {
        checksum++;
      }
    }
    for (Account account : accounts) {
      checksum += account.balance();
    }
    long elapsed = System.nanoTime() - start;

    long expected = TRANSFERS / 10 + ACCOUNTS * OPENING_BALANCE;
    if (checksum != expected) {
      throw new AssertionError(checksum + " should be " + expected);
    }
    System.out.println("LocksAndThrows " + checksum + " " + elapsed);
  }
}
