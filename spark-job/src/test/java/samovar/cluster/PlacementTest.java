package samovar.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import samovar.grid.Box;
import samovar.grid.Index;

class PlacementTest {
    @Property(seed = "1", tries = 200)
    void chunksAndPartitionsAreDealtEvenly(
            @ForAll @IntRange(min = 1, max = 9) int across,
            @ForAll @IntRange(min = 1, max = 9) int down,
            @ForAll @IntRange(min = 1, max = 7) int executors,
            @ForAll @IntRange(min = 1, max = 4) int slots) {
        Index counts = new Index(across, down, 1);
        Placement placement = new Placement(counts, executors * slots);
        List<Integer> ids = IntStream.range(0, executors).boxed().toList();
        List<Integer> homes = placement.spreadOver(ids);

        assertThat(placement.keys()).hasSize(Math.min(across * down, executors * slots));
        assertThat(placement.keys().stream().flatMap(List::stream))
                .isEqualTo(Box.of(counts).indices());
        assertThat(spread(placement.keys().stream().mapToInt(List::size))).isLessThanOrEqualTo(1);
        assertThat(spread(ids.stream().mapToInt(id -> Collections.frequency(homes, id))))
                .isLessThanOrEqualTo(1);
    }

    private static int spread(IntStream counts) {
        IntSummaryStatistics statistics = counts.summaryStatistics();
        return statistics.getMax() - statistics.getMin();
    }
}
