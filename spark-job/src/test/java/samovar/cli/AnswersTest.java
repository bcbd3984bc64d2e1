package samovar.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.List;
import org.junit.jupiter.api.Test;

class AnswersTest {
    private static List<String> lines(String json) throws JsonProcessingException {
        return new Answers(new ObjectMapper().readTree(json)).lines();
    }

    @Test
    void namesAreAlignedFlowsHaveADirectionAndOnlyPastPeaksAreShown() throws JsonProcessingException {
        assertThat(lines("""
                { "max": { "value": 70, "at": [0.5] }, "peak": { "value": 81.23456789, "at": [0.25], "time": 2 },
                  "regions": { "core": { "mean": 60, "max": 70, "peak": 81 }, "io": { "mean": 1, "max": 2, "peak": 2 } },
                  "heat-flow": { "base": 3, "air": -2.5 }, "energy-imbalance": 1.234e-12 }
                """))
                .containsExactly(
                        "  max         70 at (0.5)",
                        "  peak        81.2346 at (0.25), at time 2",
                        "  regions     core  mean 60, max 70, peak 81",
                        "              io    mean 1, max 2",
                        "  heat flow   base  3 W in",
                        "              air   2.5 W out",
                        "  imbalance   1.2e-12");
    }

    @Test
    void anAxisThatDoesNotPercolateSaysSo() throws JsonProcessingException {
        assertThat(lines("""
                { "effective": { "conductivity": { "x": 0.25, "y": 0 }, "tortuosity": { "x": 2, "y": null },
                                 "percolates": { "x": true, "y": false } } }
                """))
                .containsExactly(
                        "  effective   x  conductivity 0.25, tortuosity 2",
                        "              y  conductivity 0: no path joins the two ends");
    }
}
