package samovar.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import samovar.grid.Index;
import samovar.input.Case;
import samovar.input.Cases;
import samovar.physics.Step;
import samovar.reduce.StepLimit;
import samovar.run.Effort;

class ProgressTest {
    @TempDir
    Path folder;

    @Test
    void aLogGetsAPlainLineEveryFiveSecondsWithTheTimeLeft() throws IOException {
        assertThat(twentyStepsOfASecond(false))
                .satisfiesExactly(
                        line -> assertThat(line).startsWith("step 5:").endsWith("15 s left"),
                        line -> assertThat(line).startsWith("step 10:").endsWith("10 s left"),
                        line -> assertThat(line).startsWith("step 15:").endsWith(" 5 s left"),
                        line -> assertThat(line).startsWith("step 20:").doesNotContain("\033"));
    }

    @Test
    void aTerminalGetsABarThatIsGoneAtTheEnd() throws IOException {
        List<String> lines = twentyStepsOfASecond(true);
        assertThat(lines).hasSize(21).allMatch(line -> line.startsWith("\033[K") && line.endsWith("\033[A"));
        assertThat(lines.get(4)).contains("[#####---------------] 25% step 5: time 2.5, residual 1.0e-13, 15 s left");
        assertThat(lines.get(20)).doesNotContain("step");
    }

    private List<String> twentyStepsOfASecond(boolean isTerminal) throws IOException {
        Case input = Cases.read(Finished.plateIn(folder).toString(), List.of("end_step=20"), new Configuration());
        StringWriter err = new StringWriter();
        AtomicLong clock = new AtomicLong();
        Progress progress = new Progress(input, new PrintWriter(err), isTerminal, clock::get);
        for (int n = 1; n <= 20; n++) {
            clock.addAndGet(1_000_000_000);
            Step step = new Step(n, 0.5 * n, new StepLimit(0.5, "initial_timestep", Index.ZERO), 9, 1e-13);
            progress.stepTaken(step, new Effort(1, 0, 1, null, List.of()));
        }
        progress.ended(null);
        return err.toString().lines().toList();
    }
}
