package samovar.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Map;
import java.util.Random;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExtrapolationTest {
    @Test
    void aPowerLawGivesBackItsOrderAndItsLimitAndTheErrorIsCovered() {
        Random random = new Random(7);
        for (int trial = 0; trial < 200; trial++) {
            double order = random.nextDouble(0.6, 4);
            double limit = random.nextDouble(-100, 100);
            double error = random.nextDouble(0.1, 1) * (random.nextBoolean() ? 1 : -1);
            double ratio = Math.pow(2, order);
            Map<String, Object> found = of(limit + error * ratio * ratio, limit + error * ratio, limit + error)
                    .fields();
            assertThat((Double) found.get("order")).isCloseTo(order, within(1e-9));
            assertThat((Double) found.get("extrapolated")).isCloseTo(limit, within(1e-9));
            assertThat((Double) found.get("error")).isGreaterThan(Math.abs(error));
        }
    }

    @ParameterizedTest
    @CsvSource({"1, 2, 3", "1, 2, 5", "1, 1, 2"})
    void valuesThatRunAwayGetNoEstimate(double coarse, double medium, double fine) {
        Map<String, Object> found = of(coarse, medium, fine).fields();
        assertThat(found)
                .containsEntry("order", null)
                .containsEntry("extrapolated", null)
                .containsEntry("error", null);
        assertThat((String) found.get("note")).contains("do not yet converge");
    }

    @Test
    void noiseHasNoOrder() {
        assertThat(of(1 + 4e-12, 1 - 1e-12, 1).fields())
                .containsEntry("order", null)
                .containsEntry("extrapolated", 1.0);
    }

    @Test
    void aSwingIsCoveredByItsLastChange() {
        assertThat(of(1, 2, 1.5).error()).isBetween(0.5, 1.0);
    }

    @Test
    void onlyChangesThatStayAlikeAreSingular() {
        assertThat(of(1, 2, 3).needsFinerGrid()).isTrue();
        assertThat(of(1, 2, 3, 4).needsFinerGrid()).isFalse();
        assertThat(of(1, 2, 3, 4).fields()).containsEntry("singular", true).containsEntry("error", null);
        assertThat(of(1, 2, 4, 8).needsFinerGrid()).isTrue();
        assertThat(of(1, 2, 3.3, 4.3).needsFinerGrid()).isTrue();
    }

    private static Extrapolation of(double... values) {
        return new Extrapolation(DoubleStream.of(values).boxed().toList(), 1e-9, 0.01, 0, false);
    }
}
