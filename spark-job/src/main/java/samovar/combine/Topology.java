package samovar.combine;

import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.function.Function2;

/**
 * The pattern in which the n matrices of a scope are merged. It sets the cost of a combine, and never its result. All
 * the rows or columns of a grid share the same shuffles, and a scope of one member needs none.
 */
public final class Topology {
    private final String name;
    private final MergePattern pattern;

    private Topology(String name, MergePattern pattern) {
        this.name = name;
        this.pattern = pattern;
    }

    /** One shuffle, in which all of a scope's matrices meet. */
    public static Topology flat() {
        return new Topology("flat", new Tree(Integer.MAX_VALUE));
    }

    /**
     * ⌈log n / log fanIn⌉ shuffles, in each of which up to {@code fanIn} matrices become one.
     *
     * @throws IllegalArgumentException if the fan-in is less than 2
     */
    public static Topology tree(int fanIn) {
        if (fanIn < 2) {
            throw new IllegalArgumentException("a tree's fan-in is " + fanIn + ". Accepted: 2 or more");
        }
        return new Topology("tree(" + fanIn + ")", new Tree(fanIn));
    }

    /**
     * n shuffles: one lines the members up, and each of the others merges the next member into the running result,
     * ending at the destination. A combine refuses a ring of more than 256 members.
     */
    public static Topology ring() {
        return new Topology("ring", new Ring());
    }

    @Override
    public String toString() {
        return name;
    }

    /** As {@link MergePattern#merge}. */
    <V> JavaPairRDD<Integer, V> merge(JavaPairRDD<Integer, V> members, Teams teams, Function2<V, V, V> merge) {
        return teams.size() == 1 ? members : pattern.merge(members, teams, merge);
    }
}
