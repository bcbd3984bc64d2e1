package samovar.run;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import samovar.chunk.CheckpointState;
import samovar.chunk.Chunks;
import samovar.cluster.ClusterFault;
import samovar.device.DataLostException;
import samovar.device.select.DeviceChoice;
import samovar.input.Case;
import samovar.output.DamagedSnapshotException;
import samovar.output.JsonCheckpoint;
import samovar.output.Result;
import samovar.output.RunRecord;
import samovar.physics.BadInputException;
import samovar.physics.Integrator;

/**
 * Takes a case to its last step, in as many attempts as the faults on the way call for. A rollback and a resume are the
 * same thing: the chunks are loaded afresh, and then they, the integrator and the observers are restored from the newest
 * whole snapshot. With none, they all start again.
 */
final class Recovery {
    private static final String DEVICE = "device";

    /** The chunks move to new executors only after working this many times as long as they took to load. */
    private static final int WORK_FOR_A_LOAD = 3;

    private final Case input;
    private final RunRecord folder;
    private final Result.Builder result;
    private final Stopwatch watch;
    private final SnapshotObserver snapshotObserver;
    private final Observer observer;
    private final CheckpointState observersAtStart;
    private final Rollbacks rollbacks = new Rollbacks();
    private String deviceKind = "";
    private RunClock reached = RunClock.START;
    private boolean hasBegun;
    private boolean isReloaded;
    private boolean isLoading;

    Recovery(Case input, RunRecord folder, Observer observer, Result.Builder result, Stopwatch watch) {
        this.input = input;
        this.folder = folder;
        this.result = result;
        this.watch = watch;
        this.snapshotObserver = new SnapshotObserver(input.run(), folder, this::store, observer::note);
        this.observer = new Observers(List.of(observer, snapshotObserver));
        this.observersAtStart = JsonCheckpoint.of(observer::keep);
    }

    void finish(Backend backend) {
        while (true) {
            try {
                attempt(backend, folder.snapshots().flatMap(all -> all.newest(observer::note)));
                return;
            } catch (MoreExecutors welcome) {
                observer.note("Spreading over the executors that have come.");
            } catch (DamagedSnapshotException damage) {
                folder.snapshots().orElseThrow().passOver(damage, observer::note);
            } catch (BadInputException refusal) {
                // The case has been loaded once, so what refuses it now is the cluster, or a file that is out of reach.
                if (isReloaded && (isLoading || refusal.getCause() instanceof IOException)) {
                    throw ClusterFault.beyondRepair(
                            "the rollback failed: " + refusal.getMessage()
                                    + ". The run's files are kept, and the same command resumes it",
                            refusal);
                }
                throw refusal;
            } catch (ClusterFault | DataLostException fault) {
                if (Termination.isRequested()) {
                    // Ctrl-C reaches the executors on this machine too.
                    throw new CancellationException("the run was stopped");
                }
                if (fault instanceof ClusterFault lost && lost.isFinal()) {
                    throw fault;
                }
                rollbacks.allow(fault, reached.steps(), snapshotObserver.taken());
                result.rollbacks(rollbacks.count());
                observer.note("Rolling back: " + fault.getMessage());
            }
        }
    }

    private void attempt(Backend backend, Optional<CheckpointState> snapshot) {
        isLoading = true;
        isReloaded = hasBegun;
        // With auto, a run stays on the kind of device on which it began, as far as it can.
        DeviceChoice device = snapshot.map(Recovery::deviceOf)
                .map(kind -> kind.equals(DeviceChoice.CPU.label())
                        ? DeviceChoice.CPU
                        : input.run().device())
                .orElseGet(() -> RunPlan.device(input));
        RunPlan plan = backend.plan(input, device);
        long loadBegan = System.nanoTime();
        deviceKind = plan.device();
        result.layout(plan.device(), plan.deviceName(), plan.cells(), plan.chunks());
        observer.keep(observersAtStart);
        observer.starting(plan);
        try (Backend.Loaded loaded = backend.load(plan, input.problem().forChunks())) {
            Chunks chunks = loaded.chunks();
            input.problem().check(chunks);
            // Also after a rollback: a new executor that lacks the folder would take every snapshot for damaged.
            if (snapshot.isPresent() || input.needsSharedFolder()) {
                folder.requireShared(chunks);
            }
            Integrator integrator = input.problem().start(RunPlan.solver(input));
            Optional<RunClock> from = snapshot.map(found -> restore(found, integrator, chunks));
            if (!hasBegun) {
                folder.begin();
                from.ifPresent(then -> result.resumedFrom(then.steps()));
                result.seconds("setup", watch.sinceStart());
                hasBegun = true;
            }
            isLoading = false;
            long loadEnded = System.nanoTime();
            long worthwhile = WORK_FOR_A_LOAD * (loadEnded - loadBegan);
            snapshotObserver.spreadWhen(() -> System.nanoTime() - loadEnded > worthwhile && backend.canSpread(input));
            RunState last = integrate(new TimeLoop(chunks, observer), integrator, from);
            result.answers(last.results().tree());
            observer.finished(last);
        }
    }

    private RunState integrate(TimeLoop loop, Integrator integrator, Optional<RunClock> from) {
        try {
            return from.isPresent() ? loop.resume(integrator, from.get()) : loop.finish(integrator);
        } finally {
            reached = loop.now();
            result.progress(reached.steps(), reached.time(), reached.iterations())
                    .seconds("solve", reached.seconds());
        }
    }

    private void store(RunState state, CheckpointState checkpoint) {
        checkpoint.keep(DEVICE, deviceKind);
        checkpoint.keep("seconds", watch.total());
        keep(checkpoint, state.now(), state.integrator(), state.chunks());
    }

    private RunClock restore(CheckpointState checkpoint, Integrator integrator, Chunks chunks) {
        RunClock then = keep(checkpoint, RunClock.START, integrator, chunks);
        if (!hasBegun) {
            watch.countEarlier(checkpoint.keep("seconds", 0.0));
        }
        observer.note(
                then.steps() == 0
                        ? "Carrying on from the snapshot taken during the first step."
                        : "Carrying on from the snapshot taken after step " + then.steps() + ".");
        if (!deviceOf(checkpoint).equals(deviceKind)) {
            observer.note("This run began on GPUs, and there are none now, so its last digits may differ.");
        }
        return then;
    }

    private RunClock keep(CheckpointState checkpoint, RunClock now, Integrator integrator, Chunks chunks) {
        integrator.keep(chunks, checkpoint.in("march"));
        observer.keep(checkpoint.in("observers"));
        return checkpoint.keep("moment", now);
    }

    private static String deviceOf(CheckpointState checkpoint) {
        return checkpoint.keep(DEVICE, "");
    }
}
