package samovar.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class ProgressBarTest {
    @Test
    void aLogGetsAPlainLineEveryFiveSecondsWithTheTimeLeft() {
        assertThat(twentyStepsOfASecond(false))
                .containsExactly("step 5, 15 s left", "step 10, 10 s left", "step 15, 5 s left", "step 20, 0 s left");
    }

    @Test
    void aTerminalGetsABarThatIsGoneAtTheEnd() {
        List<String> lines = twentyStepsOfASecond(true);
        assertThat(lines).hasSize(21).allMatch(line -> line.startsWith("\033[K") && line.endsWith("\033[A"));
        assertThat(lines.get(4)).contains("[#####---------------] 25% step 5, 15 s left");
        assertThat(lines.get(20)).doesNotContain("step");
    }

    private static List<String> twentyStepsOfASecond(boolean isTerminal) {
        StringWriter err = new StringWriter();
        AtomicLong clock = new AtomicLong();
        try (ProgressBar bar = new ProgressBar(new PrintWriter(err), isTerminal, clock::get)) {
            for (int n = 1; n <= 20; n++) {
                clock.addAndGet(1_000_000_000);
                bar.show(n / 20.0, 20 - n, "step " + n);
            }
        }
        return err.toString().lines().toList();
    }
}
