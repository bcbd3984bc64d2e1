package samovar.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import samovar.cluster.ClusterFault;
import samovar.device.DataLostException;
import samovar.physics.BadInputException;
import samovar.physics.Step;
import samovar.storage.SupersededException;

/** Runs that are cut off and carried on, without Spark. */
class ResumeTest {
    private static final String DECK = "pipe.in output.formats=[zarr] output.every=0.1 run.snapshot-steps=2";

    @TempDir
    Path folder;

    private final List<String> notes = new ArrayList<>();

    private final Observer listener = new Observer() {
        @Override
        public void note(String line) {
            notes.add(line);
        }
    };

    static List<String> runs() throws IOException {
        return Files.readAllLines(TestRun.CASES.resolve("runs.txt"));
    }

    /** Each command gets through a few more pauses, of the thousands that a slow solver has, and stores the last. */
    @ParameterizedTest
    @MethodSource("runs")
    void aRunCutOffAgainAndAgainOnChangingLayoutsLeavesTheSameBits(String line) throws IOException {
        TestRun whole = TestRun.of(line, folder.resolve("whole"));
        Pauses counter = new Pauses(Integer.MAX_VALUE);
        whole.runHere(counter);
        TestRun cut = whole.in(folder.resolve("cut"));
        Random random = new Random(line.hashCode());
        int most = Math.max(1, counter.seen / 3);
        int resumes = 0;
        for (boolean done = false; !done; resumes++) {
            String layout = "[" + (1 + random.nextInt(3)) + "," + (1 + random.nextInt(2))
                    + (line.startsWith("sample") ? ",2]" : "]");
            done = new Pauses(1 + random.nextInt(most)).finish(cut.with("run.chunks=" + layout));
        }

        assertThat(resumes).isBetween(3, counter.seen + 1);
        assertThat(cut.result().has("resumed-from")).isTrue();
        assertThat(cut.bits()).isEqualTo(whole.bits());
    }

    @Test
    void aCellProblemKeepsItsEarlierAxesThroughEveryCut() throws IOException {
        aRunCutOffAgainAndAgainOnChangingLayoutsLeavesTheSameBits(
                "sample.conf effective.method=periodic effective.axes=null grid.periodic=null");
    }

    @Test
    void theStepsAfterTheLastSnapshotAreTakenAgainAndWrittenOnce() throws IOException {
        TestRun deck = cutOffInStep(6);

        assertThat(deck.snapshots()).hasSize(2);
        assertThat(Files.readAllLines(deck.out().resolve("history.csv"))).hasSize(1 + 6);
        assertThat(deck.runHere(listener).path("resumed-from").asInt()).isEqualTo(4);
        assertThat(notes).containsExactly("Carrying on from the snapshot taken after step 4.");
        assertThat(deck.bits()).isEqualTo(undisturbed());
    }

    @Test
    void aShortRunTakesNoSnapshot() {
        TestRun deck = TestRun.of("pipe.in", folder.resolve("out"));
        assertThatThrownBy(() -> deck.runHere(failingInStep(8))).hasMessage("cut off");
        assertThat(deck.snapshots()).isEmpty();
        assertThat(deck.runHere(listener).has("resumed-from")).isFalse();
    }

    @ParameterizedTest
    @CsvSource({
        "manifest.json, remove",
        "manifest.json, cut",
        "manifest.json, flip",
        "u/0.0.0, remove",
        "u/0.0.0, cut",
        "u/0.0.0, flip",
        "u/0.0.0, older"
    })
    void aDamagedSnapshotIsNamedAndTheOneBeforeItUsed(String name, String harm) throws IOException {
        TestRun deck = cutOffInStep(6);
        Path newest = deck.snapshots().get(1);
        Path file = newest.resolve(name);
        byte[] bytes = Files.readAllBytes(file);
        switch (harm) {
            case "remove" -> Files.delete(file);
            case "cut" -> Files.write(file, Arrays.copyOf(bytes, bytes.length / 2));
            case "older" ->
                Files.copy(deck.snapshots().get(0).resolve(name), file, StandardCopyOption.REPLACE_EXISTING);
            default -> {
                bytes[bytes.length / 2] ^= 1;
                Files.write(file, bytes);
            }
        }

        assertThat(deck.runHere(listener).path("resumed-from").asInt()).isEqualTo(2);
        assertThat(notes).hasSize(2).first().asString().contains(newest.toString(), "damaged");
        assertThat(deck.bits()).isEqualTo(undisturbed());
    }

    @Test
    void withEverySnapshotDamagedTheRunStartsAgain() throws IOException {
        TestRun deck = cutOffInStep(6);
        for (Path snapshot : deck.snapshots()) {
            Files.writeString(snapshot.resolve("u/0.0.0"), "");
        }
        assertThat(deck.runHere(listener).has("resumed-from")).isFalse();
        assertThat(deck.bits()).isEqualTo(undisturbed());
    }

    @Test
    void aResumeThatIsRefusedOrFailsEarlyLosesNoSnapshot() {
        TestRun deck = cutOffInStep(6);
        List<Path> snapshots = deck.snapshots();
        for (RuntimeException failure :
                List.of(new BadInputException("too big"), new IllegalStateException("broken"))) {
            Observer early = new Observer() {
                @Override
                public void starting(RunPlan plan) {
                    throw failure;
                }
            };
            assertThatThrownBy(() -> deck.runHere(early)).isSameAs(failure);
            assertThat(deck.snapshots()).isEqualTo(snapshots);
        }
    }

    @Test
    void aRollbackThatMeetsARefusalFailsAsAFaultOfTheClusterAndResumes() throws IOException {
        TestRun deck = TestRun.of(DECK, folder.resolve("out"));
        Observer unlucky = new Observer() {
            private boolean hasLostData;

            @Override
            public void starting(RunPlan plan) {
                if (hasLostData) {
                    throw new BadInputException("cannot read k.npy");
                }
            }

            @Override
            public void stepTaken(Step step, StepCost cost) {
                hasLostData = step.number() == 6;
                if (hasLostData) {
                    throw new DataLostException("lost");
                }
            }
        };

        assertThatThrownBy(() -> deck.runHere(unlucky))
                .isInstanceOf(ClusterFault.class)
                .hasMessageContaining("cannot read k.npy");
        assertThat(deck.runHere(listener).path("resumed-from").asInt()).isEqualTo(4);
        assertThat(deck.bits()).isEqualTo(undisturbed());
    }

    @Test
    void anOverwriteThatFailsBeforeItBeginsLeavesTheOldRun() throws IOException {
        TestRun old = TestRun.of(DECK, folder.resolve("out"));
        old.runHere(Observer.NONE);
        TestRun next = old.with("end_step=3");
        Observer early = new Observer() {
            @Override
            public void starting(RunPlan plan) {
                throw new IllegalStateException("no executors");
            }
        };

        assertThatThrownBy(() -> next.runHere(true, early)).hasMessage("no executors");
        assertThat(old.bits()).isEqualTo(undisturbed());
    }

    @Test
    void overwriteStartsAfreshButNotOnALaterAttemptAtTheSameApplication() throws IOException {
        System.setProperty("spark.yarn.app.id", "application_1");
        try {
            TestRun deck = cutOffInStep(6);
            assertThat(deck.folder(true).snapshots()).as("in the same process").isEmpty();

            Path identity = deck.out().resolve("_run.json");
            Files.writeString(
                    identity, Files.readString(identity).replace("\"process\" : \"", "\"process\" : \"dead "));
            assertThat(deck.runHere(true, listener).has("resumed-from")).isTrue();

            Files.writeString(
                    identity, Files.readString(identity).replace("\"process\" : \"", "\"process\" : \"dead "));
            System.setProperty("spark.yarn.app.id", "application_2");
            assertThat(deck.folder(true).finished())
                    .as("in another application")
                    .isEmpty();
        } finally {
            System.clearProperty("spark.yarn.app.id");
        }
    }

    @ParameterizedTest
    @CsvSource({"1, false", "5, false", "8, false", "5, true"})
    void aNewerDriverTakesOverAndTheOlderWritesNothingMore(int step, boolean otherCase) throws IOException {
        TestRun older = TestRun.of(DECK, folder.resolve("out"));
        TestRun newer = otherCase ? older.with("end_step=3") : older;
        Observer overtaken = new Observer() {
            @Override
            public void stepTaken(Step taken, StepCost cost) {
                if (taken.number() == step) {
                    newer.runHere(otherCase, listener);
                }
            }
        };

        assertThatThrownBy(() -> older.runHere(overtaken)).isInstanceOf(SupersededException.class);
        TestRun alone = newer.in(folder.resolve("alone"));
        alone.runHere(listener);
        assertThat(newer.bits()).isEqualTo(alone.bits());
    }

    @Test
    void rollbacksThatMakeNoProgressAreBounded() throws IOException {
        TestRun deck = TestRun.of(DECK, folder.resolve("out"));
        Observer cursed = new Observer() {
            @Override
            public void stepTaken(Step step, StepCost cost) {
                if (step.number() == 3) {
                    throw new DataLostException("lost again");
                }
            }
        };
        assertThatThrownBy(() -> deck.runHere(cursed))
                .isInstanceOf(ClusterFault.class)
                .hasMessageContainingAll("no progress", "lost again");
        assertThat(deck.result().path("rollbacks").asInt()).isEqualTo(1 + Rollbacks.MOST_IN_VAIN);
        assertThat(deck.runHere(listener).path("resumed-from").asInt()).isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource({"90s, 90", "1.5min, 90", "2 Minutes, 120", "10m, 600", "1h, 3600", "1d, 86400"})
    void anIntervalHasItsUnit(String text, long seconds) {
        assertThat(TestRun.of("pipe.in", folder)
                        .with("run.snapshot-every=" + text)
                        .input()
                        .run()
                        .snapshotInterval())
                .hasSeconds(seconds);
    }

    @ParameterizedTest
    @CsvSource({"every, 60", "every, 0s", "every, -5s", "every, soon", "every, [1s]", "steps, 0", "steps, 1.5"})
    void anyOtherIntervalIsRefused(String key, String text) {
        assertThatThrownBy(TestRun.of("pipe.in run.snapshot-" + key + "=" + text, folder)::input)
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("run.snapshot-" + key, "must be");
    }

    private TestRun cutOffInStep(int step) {
        TestRun deck = TestRun.of(DECK, folder.resolve("out"));
        assertThatThrownBy(() -> deck.runHere(failingInStep(step))).hasMessage("cut off");
        return deck;
    }

    private Map<String, String> undisturbed() throws IOException {
        TestRun deck = TestRun.of(DECK, folder.resolve("undisturbed"));
        deck.runHere(Observer.NONE);
        return deck.bits();
    }

    private static Observer failingInStep(int number) {
        return new Observer() {
            @Override
            public void stepTaken(Step step, StepCost cost) {
                if (step.number() == number) {
                    throw new IllegalStateException("cut off");
                }
            }
        };
    }

    /** Lets a run have so many pauses, has a snapshot fall due at the last of them, and cuts it off at the next. */
    private static final class Pauses implements Observer {
        private final int allowed;
        private int seen;

        Pauses(int allowed) {
            this.allowed = allowed;
        }

        boolean finish(TestRun trial) {
            try {
                trial.with("run.snapshot-every=30ms").runHere(this);
                return true;
            } catch (CancellationException e) {
                return false;
            }
        }

        @Override
        public Trigger nextTrigger(RunClock now) {
            return Trigger.everySteps(1, now);
        }

        @Override
        public void paused(RunState state) {
            if (++seen > allowed) {
                throw new CancellationException();
            }
            for (long began = System.nanoTime(); seen == allowed && TimeLoop.since(began) < 0.03; ) {
                LockSupport.parkNanos(5_000_000);
            }
        }
    }
}
