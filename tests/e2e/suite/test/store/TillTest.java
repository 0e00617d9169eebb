package store;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.mockito.Mockito.anyInt;
import static org.mockito.Mockito.eq;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.spy;
import static org.mockito.Mockito.verify;
import static org.mockito.Mockito.when;

import java.util.List;
import org.junit.jupiter.api.Test;

class TillTest {
    private final Till.Bank bank = mock(Till.Bank.class);

    @Test
    void charges() {
        when(bank.charge(eq("good"), anyInt())).thenReturn(true);
        assertEquals(75, new Till(bank).sell("good", List.of("apple", "pear")));
        verify(bank).charge("good", 75);
    }

    @Test
    void isRefused() {
        Till till = spy(new Till(bank));
        assertThrows(IllegalStateException.class, () -> till.sell("bad", List.of("piano")));
    }
}
