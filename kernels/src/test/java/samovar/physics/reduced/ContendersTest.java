package samovar.physics.reduced;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ContendersTest {
    /** Two modes, each from −1 to 1, sampled round the unit circle. Their ξ are the modes themselves. */
    private static final StateBox BOX = new StateBox(
            Collections.nCopies(2, new StateBox.Range(-1, 1)),
            new double[2],
            List.of(new double[] {1, 0}, new double[] {0, 1}),
            List.of(new double[] {1, 0, 0}, new double[] {0, 1, 0}),
            IntStream.range(0, 300)
                    .mapToObj(n -> onCircle(2 * Math.PI * n / 300))
                    .toList());

    @Test
    void theHottestOfRowsBetweenTheSampledOnesIsKeptAndMostPointsAreNot() {
        Random random = new Random(1);
        // A dome over a square, which the modes tilt: it is highest within 0.1 of the middle.
        List<double[]> points = Stream.generate(() -> random.doubles(2, -1, 1).toArray())
                .limit(3000)
                .map(at -> new double[] {-5 * Dense.dot(at, at), at[0], at[1]})
                .toList();

        List<double[]> kept = new Contenders(BOX).among(points, 1e-6);

        assertThat(kept).hasSizeLessThan(points.size() / 10);
        random.doubles(1000, 0, 2 * Math.PI)
                .mapToObj(ContendersTest::onCircle)
                .forEach(state -> assertThat(highest(kept, state)).isEqualTo(highest(points, state)));
    }

    private static double[] onCircle(double angle) {
        return new double[] {Math.cos(angle), Math.sin(angle)};
    }

    private static double highest(List<double[]> points, double[] state) {
        return points.stream()
                .mapToDouble(point -> point[0] + point[1] * state[0] + point[2] * state[1])
                .max()
                .orElseThrow();
    }
}
