package samovar.device.cpu;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;

class MatrixProductTest {
    @Test
    void eachValueIsItsTermsAddedInOrderAtAnySize() {
        Random random = new Random(1);
        for (int trial = 0; trial < 40; trial++) {
            int terms = 1 + random.nextInt(9);
            int columns = 1 + random.nextInt(80);
            float[][] weights = matrix(random, random.nextInt(10), terms);
            float[][] rows = matrix(random, terms, columns);

            float[][] expected = new float[weights.length][columns];
            for (int n = 0; n < weights.length; n++) {
                for (int at = 0; at < columns; at++) {
                    for (int k = 0; k < terms; k++) {
                        expected[n][at] = Math.fma(weights[n][k], rows[k][at], expected[n][at]);
                    }
                }
            }
            float[][] used = matrix(random, weights.length, columns);
            MatrixProduct.into(used, weights, rows);
            assertThat(used).isDeepEqualTo(expected);
        }
    }

    private static float[][] matrix(Random random, int rows, int columns) {
        float[][] matrix = new float[rows][columns];
        for (float[] row : matrix) {
            for (int at = 0; at < columns; at++) {
                row[at] = random.nextFloat();
            }
        }
        return matrix;
    }
}
