package samovar.run;

import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import samovar.chunk.CheckpointState;
import samovar.chunk.Chunks;
import samovar.input.RunSettings;
import samovar.output.RunRecord;
import samovar.physics.BadInputException;
import samovar.solver.SolveProgress;

/** The observer that takes snapshots when they are due, and stops a run that has been superseded or told to end. */
final class SnapshotObserver implements Observer {
    /** How often the folder is asked whether it is still this driver's, and Spark for new executors. */
    private static final double SECONDS_BETWEEN_CHECKS = 1;

    private final RunSettings settings;
    private final RunRecord folder;
    private final BiConsumer<RunState, CheckpointState> writer;
    private final Consumer<String> warning;
    private long lastSnapshot;
    private long lastCheck = System.nanoTime();
    private boolean isStepDue;
    private boolean isSpreadDue;
    private boolean isShared;
    private boolean hasWarned;
    private int taken;
    private BooleanSupplier shouldSpread = () -> false;
    private long lastLook = System.nanoTime();

    /** Takes the way to store the whole state of the run. */
    SnapshotObserver(
            RunSettings settings,
            RunRecord folder,
            BiConsumer<RunState, CheckpointState> writer,
            Consumer<String> warning) {
        this.settings = settings;
        this.folder = folder;
        this.writer = writer;
        this.warning = warning;
    }

    /** The number of snapshots so far. */
    int taken() {
        return taken;
    }

    /** Ends the attempt with {@link MoreExecutors} when this says so, if a snapshot can be taken. */
    void spreadWhen(BooleanSupplier condition) {
        shouldSpread = condition;
        isSpreadDue = false;
    }

    @Override
    public void begun(RunState first) {
        lastSnapshot = System.nanoTime();
        isStepDue = false;
    }

    @Override
    public void resumed(RunState state) {
        begun(state);
    }

    @Override
    public Trigger nextTrigger(RunClock now) {
        return Trigger.everySteps(settings.snapshotSteps(), now);
    }

    @Override
    public void solving(int step, SolveProgress solve) {
        checkClaim();
        // Dynamic allocation would take a newcomer back before a long step has ended.
        lookForExecutors();
    }

    @Override
    public void triggered(RunState state) {
        isStepDue = true;
    }

    @Override
    public void paused(RunState state) {
        checkClaim();
        if (Termination.isRequested()) {
            Termination.after(() -> store(state));
            throw new CancellationException("the run was stopped");
        }
        spreadIfDue(state);
        if (isStepDue
                || Duration.ofNanos(System.nanoTime() - lastSnapshot).compareTo(settings.snapshotInterval()) >= 0) {
            store(state);
            begun(state);
        }
    }

    private void lookForExecutors() {
        if (TimeLoop.since(lastLook) >= SECONDS_BETWEEN_CHECKS) {
            isSpreadDue = shouldSpread.getAsBoolean();
            lastLook = System.nanoTime();
        }
    }

    private void spreadIfDue(RunState state) {
        lookForExecutors();
        if (isSpreadDue) {
            int before = taken;
            store(state);
            if (taken > before) {
                throw new MoreExecutors();
            }
            spreadWhen(() -> false);
        }
    }

    private void checkClaim() {
        if (TimeLoop.since(lastCheck) >= SECONDS_BETWEEN_CHECKS) {
            folder.requireClaim();
            lastCheck = System.nanoTime();
        }
    }

    private void store(RunState state) {
        folder.snapshots().filter(snapshots -> canWrite(state.chunks())).ifPresent(snapshots -> {
            snapshots.write(checkpoint -> writer.accept(state, checkpoint));
            taken++;
        });
    }

    /**
     * A run that asked for nothing from its tasks has not had its folder tried, and is not failed for it now. Each
     * snapshot tries again.
     */
    private boolean canWrite(Chunks chunks) {
        if (!isShared) {
            try {
                folder.requireShared(chunks);
                isShared = true;
            } catch (BadInputException e) {
                if (!hasWarned) {
                    warning.accept("This run cannot take snapshots, so a fault would send it back to its start: "
                            + e.getMessage());
                }
                hasWarned = true;
            }
        }
        return isShared;
    }
}
