package samovar.device.cpu;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MatrixProductTest {
    @Test
    void eachValueIsItsTermsAddedInOrderAtAnySize() {
        Random random = new Random(1);
        for (int trial = 0; trial < 40; trial++) {
            int terms = 1 + random.nextInt(9);
            int columns = 1 + random.nextInt(40);
            List<double[]> weights = Stream.generate(() -> random.doubles(terms).toArray())
                    .limit(random.nextInt(10))
                    .toList();
            List<double[]> rows = Stream.generate(() -> random.doubles(columns).toArray())
                    .limit(terms)
                    .toList();

            double[][] expected = weights.stream()
                    .map(row -> IntStream.range(0, columns)
                            .mapToDouble(at -> IntStream.range(0, terms)
                                    .mapToDouble(k -> row[k] * rows.get(k)[at])
                                    .reduce(0, Double::sum))
                            .toArray())
                    .toArray(double[][]::new);
            assertThat(MatrixProduct.of(weights, rows)).isDeepEqualTo(expected);
        }
    }
}
