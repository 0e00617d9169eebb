/** TransferOrder, corrected. The account with the lower number is always locked first. */
public class TransferOrderFixed {
  static class Account {
    final int number;
    int balance = 100;

    Account(int number) {
      this.number = number;
    }
  }

  private static void transfer(Account from, Account to, int amount) {
    synchronized (from.number < to.number ? from : to) {
      synchronized (from.number < to.number ? to : from) {
        from.balance -= amount;
        to.balance += amount;
      }
    }
  }

  public static void main(String[] args) throws InterruptedException {
    Account savings = new Account(1);
    Account current = new Account(2);
    Thread first = new Thread(() -> transfer(savings, current, 10), "first");
    Thread second = new Thread(() -> transfer(current, savings, 20), "second");
    first.start();
    second.start();
    first.join();
    second.join();
    assert savings.balance + current.balance == 200;
  }
}
