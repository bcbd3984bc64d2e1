package samovar.cluster;

import java.io.Serializable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.SparkContext;
import org.apache.spark.TaskContext;
import org.apache.spark.rdd.RDD;
import org.slf4j.LoggerFactory;
import samovar.chunk.Chunk;
import samovar.chunk.Chunks;
import samovar.chunk.Decomposition;
import samovar.chunk.LocalChunks;
import samovar.chunk.Message;
import samovar.cluster.ChunkRegistry.Epoch;
import samovar.cluster.ChunkRegistry.Handle;
import samovar.device.select.DeviceChoice;
import samovar.grid.Index;
import samovar.reduce.Done;
import samovar.reduce.Gathered;
import samovar.reduce.Summary;
import scala.Tuple2;

/**
 * All the chunks, as a pair RDD keyed by their Cartesian coordinates. Its values are handles: the fields stay in the
 * executors' {@link ChunkRegistry}, and each partition is pinned to the executor that loaded it. Every job starts a lineage
 * of its own, so nothing grows with the number of rounds.
 *
 * <p>A call throws what one of its tasks threw, or a {@link ClusterFault}. After either, only {@link #close} is of use.
 */
public final class ClusterChunks implements Chunks, AutoCloseable {
    /** How long chunks that are together work on before they report. A round costs a few hundredths of this. */
    private static final Duration SLICE = Duration.ofSeconds(1);

    /** What a task does with the chunks of its partition. */
    @FunctionalInterface
    private interface Visit<S extends Summary<S>> extends Serializable {
        S visit(LocalChunks here);
    }

    private final SparkContext spark;
    private final Decomposition decomposition;
    private final Placement placement;
    private final Epoch epoch;
    private final PinnedJobs jobs;
    private final HaloShuffle shuffles;

    /** What the next stage expects. Loading took the chunks from 0 to 1. */
    private long version = 1;

    private ClusterChunks(
            SparkContext spark, Decomposition decomposition, Placement placement, Epoch epoch, List<Executor> pins) {
        this.spark = spark;
        this.decomposition = decomposition;
        this.placement = placement;
        this.epoch = epoch;
        this.jobs = new PinnedJobs(spark, pins);
        this.shuffles = new HaloShuffle(spark, placement);
    }

    /** Opens each partition's chunks together and fills them. They stay wherever their task ran. One job. */
    static ClusterChunks load(
            SparkContext spark,
            List<Executor> executors,
            Placement placement,
            Epoch epoch,
            DeviceChoice device,
            Decomposition decomposition,
            Cluster.Loader loader) {
        try {
            List<Executor> pins = PinnedJobs.ask(spark, placement.spreadOver(executors), "load chunks", partition -> {
                List<Index> keys = placement.keys().get(partition);
                ChunkRegistry.admit(
                        epoch,
                        partition,
                        () -> new LocalChunks(Chunk.open(TaskDevice.open(device), decomposition, keys)));
                ChunkRegistry.update(new Handle(epoch, partition, 0), here -> {
                    here.run(loader::load);
                    return Done.DONE;
                });
                return Executor.here();
            });
            return new ClusterChunks(spark, decomposition, placement, epoch, pins);
        } catch (RuntimeException | Error e) {
            release(spark, epoch, HaloShuffle.NONE);
            throw e;
        }
    }

    @Override
    public Decomposition decomposition() {
        return decomposition;
    }

    @Override
    public boolean areTogether() {
        return placement.numPartitions() == 1;
    }

    @Override
    public <S extends Summary<S>> S apply(Task<S> task) {
        return visit(here -> here.apply(task));
    }

    @Override
    public <S extends Summary<S>> S exchange(Sender sender, Receiver<S> receiver) {
        if (areTogether()) {
            return visit(here -> here.exchange(sender, receiver));
        }
        try {
            return jobs.run("exchange halos", () -> {
                Bulletin toAll = new Bulletin(spark);
                return receive(shuffles.deliver(send(sender, toAll.board())), toAll, receiver);
            });
        } finally {
            shuffles.discard();
        }
    }

    @Override
    public <W extends Work> W advance(W work) {
        return areTogether()
                ? visit(here -> Gathered.of(slice(work, here))).items().get(0)
                : Chunks.super.advance(work);
    }

    /** Frees the chunks on every executor, device memory included. One job. */
    @Override
    public void close() {
        jobs.close();
        release(spark, epoch, shuffles.latest());
    }

    /** One job. */
    private <S extends Summary<S>> S visit(Visit<S> visit) {
        return jobs.run("update chunks", () -> {
            RDD<Tuple2<Index, Handle>> chunks = nextChunks();
            return jobs.rdd(List.of(chunks), input -> List.of(update(input.read(chunks), visit)));
        });
    }

    /** The chunks as the next stage must find them. It leaves them one version on. */
    private RDD<Tuple2<Index, Handle>> nextChunks() {
        Placement where = placement;
        Epoch loaded = epoch;
        long expected = version++;
        return jobs.rdd(
                List.of(),
                input -> where.keys().get(input.partition()).stream()
                        .map(key -> new Tuple2<>(key, new Handle(loaded, input.partition(), expected)))
                        .toList());
    }

    /** The first stage of an exchange, with each message under its receiver's key. If it fails, the failure is its message to every partition. */
    private RDD<Tuple2<Index, Message>> send(Sender sender, Bulletin.Board toAll) {
        RDD<Tuple2<Index, Handle>> chunks = nextChunks();
        return jobs.rdd(List.of(chunks), input -> {
            TaskResult<Gathered<Message>> sent = update(input.read(chunks), here -> new Gathered<>(here.send(sender)));
            List<Tuple2<Index, Message>> edges = new ArrayList<>();
            if (sent instanceof TaskResult.Failure<?> failure) {
                toAll.post(-1, Message.toAll(failure.thrown()));
                return edges;
            }
            for (Message message : sent.get().items()) {
                if (message.to() == null) {
                    toAll.post(input.partition(), message);
                } else {
                    edges.add(new Tuple2<>(message.to(), message));
                }
            }
            return edges;
        });
    }

    private <S extends Summary<S>> RDD<TaskResult<S>> receive(
            RDD<Tuple2<Index, Message>> edges, Bulletin toAll, Receiver<S> receiver) {
        RDD<Tuple2<Index, Handle>> chunks = nextChunks();
        return jobs.rdd(List.of(chunks, edges), input -> {
            // Every message is fetched before any chunk changes, so Spark may retry a task whose fetch fails.
            List<Message> messages = new ArrayList<>(toAll.newTo(input.partition()));
            input.read(edges).forEach(edge -> messages.add(edge._2()));
            List<Throwable> thrown = Message.contents(messages, Throwable.class);
            if (!thrown.isEmpty()) {
                return thrown.stream()
                        .<TaskResult<S>>map(TaskResult.Failure::new)
                        .toList();
            }
            return List.of(update(input.read(chunks), here -> here.receive(messages, receiver)));
        });
    }

    /** The chunks of a partition have one handle between them. */
    private static <S extends Summary<S>> TaskResult<S> update(List<Tuple2<Index, Handle>> chunks, Visit<S> visit) {
        return TaskResult.of(() -> ChunkRegistry.update(chunks.get(0)._2(), visit::visit));
    }

    /** Carries work forward on all the chunks, until it is done, the slice is over or the task is cancelled. */
    private static <W extends Work> W slice(W work, Chunks all) {
        long began = System.nanoTime();
        do {
            work.proceed(all);
        } while (!work.isDone()
                && System.nanoTime() - began < SLICE.toNanos()
                && !TaskContext.get().isInterrupted());
        return work;
    }

    /** Asks every executor, as a failed load may have left chunks on any. A failed clean-up is only a warning. */
    private static void release(SparkContext spark, Epoch epoch, int shuffle) {
        Epoch next = epoch.next();
        if (spark.isLocal()) {
            // The chunks are in this JVM, which outlives a stopped Spark.
            ChunkRegistry.releaseBefore(next);
        }
        boolean interrupted = Thread.interrupted();
        try {
            List<Executor> alive = spark.isStopped() ? List.of() : Executor.alive(spark);
            if (!alive.isEmpty()) {
                PinnedJobs.ask(spark, alive, "release chunks", partition -> {
                    ChunkRegistry.releaseBefore(next);
                    HaloShuffle.discardHere(shuffle);
                    return Done.DONE;
                });
            }
        } catch (RuntimeException e) {
            LoggerFactory.getLogger(ClusterChunks.class)
                    .warn("some chunks may not have been freed: {}", e.getMessage());
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
