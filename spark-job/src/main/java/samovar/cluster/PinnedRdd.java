package samovar.cluster;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.Dependency;
import org.apache.spark.OneToOneDependency;
import org.apache.spark.Partition;
import org.apache.spark.SparkContext;
import org.apache.spark.TaskContext;
import org.apache.spark.rdd.RDD;
import scala.collection.Iterator;
import scala.collection.JavaConverters;
import scala.reflect.ClassTag;
import scala.reflect.ClassTag$;
import scala.runtime.AbstractFunction2;

/**
 * An RDD each of whose partitions asks for one executor. Spark's own transformations cannot do that after a shuffle,
 * and each costs milliseconds of closure cleaning that a round cannot spare.
 */
@SuppressWarnings("deprecation") // JavaConverters is what Scala 2.12 and 2.13 have in common.
final class PinnedRdd<T> extends RDD<T> {
    private static final long serialVersionUID = 1;

    /** Computes one partition. */
    @FunctionalInterface
    interface Body<T> extends Serializable {
        List<T> compute(Input input);
    }

    /** What a task can read. */
    static final class Input {
        private final Part part;
        private final List<RDD<?>> parents;
        private final TaskContext task;

        private Input(Part part, List<RDD<?>> parents, TaskContext task) {
            this.part = part;
            this.parents = parents;
            this.task = task;
        }

        int partition() {
            return part.index;
        }

        /** All that one of the parents has in this partition. */
        <P> List<P> read(RDD<P> parent) {
            List<P> elements = new ArrayList<>();
            parent.iterator(part.parents.get(parents.indexOf(parent)), task).foreach(elements::add);
            return elements;
        }
    }

    private record Part(int index, String executorId, List<Partition> parents) implements Partition {}

    private final transient List<Executor> pins;
    private final List<RDD<?>> parents;
    private final Body<T> body;

    /** Takes an executor for each partition, and parents with as many partitions. */
    PinnedRdd(SparkContext spark, List<Executor> pins, List<RDD<?>> parents, Body<T> body) {
        super(
                spark,
                scalaList(parents.stream()
                        .<Dependency<?>>map(OneToOneDependency::new)
                        .toList()),
                anyTag());
        this.pins = pins;
        this.parents = parents;
        this.body = body;
    }

    @SuppressWarnings("unchecked")
    static <T> ClassTag<T> anyTag() {
        return (ClassTag<T>) ClassTag$.MODULE$.AnyRef();
    }

    /**
     * The elements of an RDD, in one job. Spark's actions clean their closures by parsing its own
     * class files, which takes most of a small job's time. A named class is not cleaned.
     */
    static <T> List<T> collect(RDD<T> rdd) {
        Object[] partitions = (Object[]) rdd.context().runJob(rdd, new Collect<T>(), anyTag());
        @SuppressWarnings("unchecked")
        List<T> elements = Stream.of(partitions)
                .flatMap(partition -> ((List<T>) partition).stream())
                .toList();
        return elements;
    }

    private static final class Collect<T> extends AbstractFunction2<TaskContext, Iterator<T>, List<T>>
            implements Serializable {
        private static final long serialVersionUID = 1;

        @Override
        public List<T> apply(TaskContext task, Iterator<T> partition) {
            List<T> elements = new ArrayList<>();
            partition.foreach(elements::add);
            return elements;
        }
    }

    @Override
    public Partition[] getPartitions() {
        return IntStream.range(0, pins.size())
                .mapToObj(index -> new Part(
                        index,
                        pins.get(index).id(),
                        parents.stream()
                                .map(parent -> parent.partitions()[index])
                                .toList()))
                .toArray(Partition[]::new);
    }

    @Override
    public scala.collection.immutable.List<String> getPreferredLocations(Partition partition) {
        return scalaList(List.of(pins.get(partition.index()).location()));
    }

    @Override
    public Iterator<T> compute(Partition partition, TaskContext task) {
        Pinning.declineCopy(task, ((Part) partition).executorId);
        return JavaConverters.asScalaIterator(
                body.compute(new Input((Part) partition, parents, task)).iterator());
    }

    /** It is never checkpointed. After every job, Spark would open a scope for each RDD to find that out. */
    @Override
    public void doCheckpoint() {}

    private static <E> scala.collection.immutable.List<E> scalaList(List<E> elements) {
        return JavaConverters.asScalaIterator(elements.iterator()).toList();
    }
}
