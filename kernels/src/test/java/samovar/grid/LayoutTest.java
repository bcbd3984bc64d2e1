package samovar.grid;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class LayoutTest {
    @Property(tries = 200, seed = "5")
    void chunksOwnEveryCellOnceAndStartOnBlocks(
            @ForAll @IntRange(min = 1, max = 90) int nx,
            @ForAll @IntRange(min = 1, max = 40) int ny,
            @ForAll @IntRange(min = 1, max = 20) int chunksX,
            @ForAll @IntRange(min = 1, max = 5) int chunksY) {
        Shape shape = Shape.of(nx, ny, 1);
        Layout layout = new Layout(shape, new Index(chunksX, chunksY, 2));
        int[] owners = new int[nx * ny];
        for (Index key : layout.keys()) {
            Box own = layout.own(key);
            assertThat(own.isEmpty()).isFalse();
            assertThat(own.lo().ceilDiv(shape.block()).times(shape.block())).isEqualTo(own.lo());
            own.forEach((i, j, k, at) -> owners[shape.box().offset(i, j, k)]++);
        }
        assertThat(owners).containsOnly(1);
    }

    @Property(tries = 300, seed = "6")
    void aWindowHoldsItsHaloOnceAndKeepsTheAlignment(
            @ForAll @IntRange(min = 2, max = 120) int n,
            @ForAll @IntRange(min = 0, max = 40) int depth,
            @ForAll @IntRange(min = 1, max = 6) int chunks,
            @ForAll boolean periodic) {
        Shape shape = new Shape(new Index(n, 1, 1), periodic ? Set.of(Axis.X) : Set.of());
        Layout layout = new Layout(shape, new Index(chunks, 1, 1));
        for (Index key : layout.keys()) {
            Box own = layout.own(key);
            Window window = Window.around(shape, own, new Index(depth, 0, 0), new Index(4, 1, 1));
            Set<Integer> held = new HashSet<>();
            for (Window.Piece piece : window.pieces()) {
                assertThat(piece.toLocal().x() % 4).isZero();
                piece.box().forEach((i, j, k, at) -> assertThat(held.add(i)).isTrue());
            }
            assertThat(held).hasSize(window.shape().cells().x());
            for (int i = own.lo().x() - depth; i < own.hi().x() + depth; i++) {
                assertThat(held).contains(periodic ? Math.floorMod(i, n) : Math.max(0, Math.min(n - 1, i)));
            }
        }
    }

    @Test
    void aBalancedLayoutCutsTheLeastArea() {
        assertThat(Layout.balanced(Shape.of(1000, 1000, 1), 4).counts()).isEqualTo(new Index(2, 2, 1));
        assertThat(Layout.balanced(Shape.of(4000, 100, 1), 4).counts()).isEqualTo(new Index(4, 1, 1));
        assertThat(Layout.balanced(Shape.of(64, 64, 64), 8).counts()).isEqualTo(new Index(2, 2, 2));
        assertThat(Layout.balanced(Shape.of(1, 1, 1), 8).counts()).isEqualTo(Index.ONE);
    }

    @Test
    void onlyTheStrongAxisIsJoinedUntilTheCouplingsEvenOut() {
        Coarsening levels = Coarsening.toOneCell(Shape.of(32, 4, 1), axis -> axis == Axis.X ? 16 : 1);
        Index x = new Index(2, 1, 1);
        Index both = new Index(2, 2, 1);
        assertThat(levels.joins()).isEqualTo(List.of(x, x, both, both, x));
    }
}
