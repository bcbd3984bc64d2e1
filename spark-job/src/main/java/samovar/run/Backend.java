package samovar.run;

import java.util.Objects;
import java.util.concurrent.atomic.DoubleAdder;
import org.jspecify.annotations.Nullable;
import samovar.chunk.Chunks;
import samovar.chunk.LocalChunks;
import samovar.cluster.Cluster;
import samovar.cluster.ClusterChunks;
import samovar.cluster.ExecutorLease;
import samovar.cluster.TaskDevice;
import samovar.device.cpu.CpuDevice;
import samovar.device.select.DeviceChoice;
import samovar.grid.Index;
import samovar.grid.Shape;
import samovar.input.Case;
import samovar.physics.BadInputException;
import samovar.physics.Problem;
import samovar.solver.JitWarmUp;

/** Where a run's chunks live. */
interface Backend {
    /** Chunks that are loaded with a case's initial state, until they are closed. */
    record Loaded(Chunks chunks, Runnable release) implements AutoCloseable {
        @Override
        public void close() {
            release.run();
        }
    }

    /** Lays the case out on what there is now, which after a fault may be more or less than before. */
    RunPlan plan(Case input, DeviceChoice device);

    /** Whether executors have come since the latest plan, which a new one would use. */
    default boolean canSpread(Case input) {
        return false;
    }

    /** Loads the latest plan. */
    Loaded load(RunPlan plan, Problem problem);

    /** This JVM, without Spark. */
    final class InProcess implements Backend {
        /** In cells times iterations: what scalar loops do in the time that vector loops take to compile. */
        private static final double BRIEF_WORK = 2e7;

        /** What this JVM has been given so far, in the same measure. */
        private static final DoubleAdder WORK = new DoubleAdder();

        private DeviceChoice choice = DeviceChoice.CPU;
        private boolean staysOnCpu;

        /** One that takes the CPU, whatever the case asks of its executors. */
        static InProcess onCpu() {
            InProcess backend = new InProcess();
            backend.staysOnCpu = true;
            return backend;
        }

        @Override
        public RunPlan plan(Case input, DeviceChoice device) {
            choice = staysOnCpu ? DeviceChoice.CPU : device;
            Shape shape = input.problem().grid().shape();
            boolean wasBrief = WORK.sum() < BRIEF_WORK;
            WORK.add(shape.cells().product() * RunPlan.expectedIterations(input));
            if (wasBrief && WORK.sum() >= BRIEF_WORK) {
                JitWarmUp.start(shape);
            }
            return RunPlan.of(input, TaskDevice.open(choice));
        }

        @Override
        public Loaded load(RunPlan plan, Problem problem) {
            CpuDevice.expectBriefWork(WORK.sum() < BRIEF_WORK);
            LocalChunks chunks = LocalChunks.open(TaskDevice.open(choice), plan.decomposition());
            Loaded loaded = new Loaded(chunks, () -> {
                CpuDevice.expectBriefWork(false);
                chunks.close();
            });
            try {
                chunks.run(problem::load);
            } catch (RuntimeException | Error e) {
                loaded.close();
                throw e;
            }
            return loaded;
        }
    }

    /** Spark's executors. */
    final class OnSpark implements Backend {
        private final ExecutorLease lease;
        private @Nullable Cluster cluster;
        private boolean hasFitted;

        OnSpark(ExecutorLease lease) {
            this.lease = lease;
        }

        /** Executors that have become too few for the grid are no fault of the case, and are waited for. */
        @Override
        public RunPlan plan(Case input, DeviceChoice device) {
            cluster = cluster == null
                    ? Cluster.survey(lease, device, allocation -> ExecutorDemand.of(input, allocation))
                    : cluster.survivors();

            while (true) {
                try {
                    RunPlan plan = RunPlan.of(input, cluster);
                    hasFitted = true;
                    return plan;
                } catch (BadInputException tooFew) {
                    if (!hasFitted && !cluster.isShort()) {
                        throw tooFew;
                    }
                    cluster = cluster.reinforced();
                }
            }
        }

        @Override
        public Loaded load(RunPlan plan, Problem problem) {
            ClusterChunks chunks = Objects.requireNonNull(cluster).load(plan.decomposition(), problem::load);
            return new Loaded(chunks, chunks::close);
        }

        @Override
        public boolean canSpread(Case input) {
            long usable = input.run().chunks().map(Index::product).orElse(Long.MAX_VALUE);
            return Math.min(usable, Objects.requireNonNull(cluster).executorsNow())
                    > cluster.capacity().executors();
        }
    }
}
