package samovar.cluster;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.JavaSparkContext;
import samovar.bench.RepeatTimer;
import samovar.chunk.Chunks;
import samovar.chunk.Halo;
import samovar.chunk.Message;
import samovar.device.Operator;
import samovar.reduce.Done;
import samovar.reduce.ExactSum;
import scala.Tuple2;

/** Times a round on tiny chunks, in turn with a bare Spark job of the same shape, so that both meet the same JIT and noise. */
public final class RoundTimer {
    /** The medians, in seconds. */
    public record Times(int chunks, double job, double exchange, double bareExchange) {}

    /** About the bytes of a tiny chunk's strip. */
    private static final int STRIP_FLOATS = 512;

    private RoundTimer() {}

    public static Times measure(JavaSparkContext spark, Chunks chunks, RepeatTimer watch) {
        int count = chunks.decomposition().layout().keys().size();
        double[] seconds = watch.timeInTurn(
                List.of(() -> chunks.apply(chunk -> Done.DONE), () -> round(chunks), () -> bareJob(spark, count)));
        return new Times(count, seconds[0], seconds[1], seconds[2]);
    }

    /** As in an iteration: strips go to the neighbours, a partial sum to all, and a sum to the driver. */
    private static void round(Chunks chunks) {
        Halo halo = Halo.of(Operator.MAIN.z());
        chunks.exchange(
                chunk -> {
                    List<Message> messages = halo.strips(chunk);
                    messages.add(Message.toAll(ExactSum.of(1)));
                    return messages;
                },
                (chunk, messages) -> {
                    halo.fill(chunk, messages);
                    return Message.sum(chunk, messages, ExactSum.class);
                });
    }

    /** In Spark's own operations: each partition shuffles an array to its neighbours, and tells the driver how many it got. */
    private static void bareJob(JavaSparkContext spark, int count) {
        spark.parallelize(IntStream.range(0, count).boxed().toList(), count)
                .flatMapToPair(part -> IntStream.of(part - 1, part + 1)
                        .filter(to -> 0 <= to && to < count)
                        .mapToObj(to -> new Tuple2<>(to, new float[STRIP_FLOATS]))
                        .iterator())
                .partitionBy(new HashPartitioner(count))
                .count();
    }
}
