package peep.suite.samples;

import static org.mockito.Mockito.anyString;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.verify;
import static org.mockito.Mockito.when;

/** Its initialiser starts Mockito, which takes longer than a hundred tests. */
final class MockitoSample {
    interface Prices {
        int of(String item);
    }

    static class Till {
        void ring(int price) {
            throw new UnsupportedOperationException("only its mock is rung");
        }
    }

    static {
        Prices prices = mock(Prices.class);
        Till till = mock(Till.class);
        when(prices.of(anyString())).thenReturn(1);
        till.ring(prices.of("item"));
        verify(till).ring(1);
    }

    private MockitoSample() {}
}
