package samovar.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import samovar.cluster.Allocation;
import samovar.device.select.DeviceChoice;
import samovar.input.Case;
import samovar.physics.BadInputException;

class ExecutorDemandTest {
    private static final long GIGABYTE = 1L << 30;

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "x_cells=64                  | 1 | 100 | 1",
                "x_cells=64                  | 3 | 100 | 3",
                "run.chunks=[3,2]            | 1 | 100 | 6",
                "run.chunks=[3,2]            | 1 |   4 | 4",
                "run.chunks=[1,1]            | 8 | 100 | 1",
                "x_cells=16384 y_cells=8192  | 2 | 100 | 8",
                "x_cells=16384 y_cells=8192  | 2 |   5 | 5"
            })
    void aRunAsksForWhatItKeepsBusyWithinTheSettings(String overrides, int initial, int most, int expected) {
        assertThat(ExecutorDemand.of(deck(overrides), new Allocation(initial, most, 64 * GIGABYTE)))
                .isEqualTo(expected);
    }

    @Test
    void smallExecutorsAreAskedForUntilTheyHoldTheGridAndTooFewAreRefused() {
        Case input = deck("x_cells=8192 y_cells=8192");
        int count = ExecutorDemand.of(input, new Allocation(1, 1000, GIGABYTE / 2));

        assertThat(RunPlan.of(input, DeviceChoice.CPU.open(), count, OptionalLong.empty())
                        .heapNeeded())
                .isBetween(GIGABYTE / 4, GIGABYTE / 2);
        assertThatThrownBy(() -> ExecutorDemand.of(input, new Allocation(1, 4, GIGABYTE / 2)))
                .isInstanceOf(BadInputException.class);
    }

    private static Case deck(String overrides) {
        return TestRun.of("pipe.in " + overrides, Path.of("unused")).input();
    }
}
