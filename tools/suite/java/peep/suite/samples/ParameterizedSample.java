package peep.suite.samples;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ParameterizedSample {
    static Stream<Arguments> words() {
        return Stream.of(Arguments.of("one", 3));
    }

    @ParameterizedTest
    @MethodSource("words")
    void measures(String word, int length) {
        assertEquals(length, word.length());
    }

    @ParameterizedTest
    @ValueSource(strings = "one")
    void strips(String word) {
        assertEquals(word, word.strip());
    }
}
