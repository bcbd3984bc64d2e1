package samovar.physics.gridding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import samovar.grid.Axis;
import samovar.grid.Grid;
import samovar.grid.Spacing;
import samovar.physics.model.Mesh;
import samovar.physics.model.Origin;
import samovar.physics.model.Region;
import samovar.physics.model.Solid;

class FittedGridTest {
    private static final Origin ORIGIN = new Origin("test", "regions");
    private static final Region BACKGROUND = region(0, new Solid.Everywhere());

    private record Corners(float[] corners, double scale, Solid.Cuboid bounds) implements Mesh {}

    @Test
    void aGridThatFitsIsKept() {
        Grid grid = even(10, 10);
        Grid fitted = FittedGrid.of(grid, List.of(BACKGROUND, box(1, 0.1 + 0.2, 0.7, -1, 0.6)));
        assertThat(fitted.spacing(Axis.X)).isSameAs(grid.spacing(Axis.X));
        assertThat(fitted.spacing(Axis.Y)).isSameAs(grid.spacing(Axis.Y));
    }

    @Test
    void theNearestLineMovesUnlessItIsAWallOrHasAFace() {
        List<Region> regions = List.of(BACKGROUND, box(1, 0.01, 0.3, 0, 1), box(1, 0.5, 0.52, 0, 1));
        assertThat(lines(even(4, 1), regions, Axis.X)).containsExactly(0, 0.01, 0.3, 0.5, 0.52, 0.75, 1);
    }

    @Test
    void theUsersLinesStay() {
        Grid grid = new Grid(List.of(new Spacing.Graded(0, 0.25, 1)), Set.of());
        assertThat(lines(grid, List.of(BACKGROUND, box(1, 0, 0.3, 0, 1)), Axis.X))
                .containsExactly(0, 0.25, 0.3, 1);
    }

    @Test
    void aFaceGetsNoLineWhereTheMaterialDoesNotChange() {
        Region hidden = box(1, 0.31, 0.42, 0.33, 0.44);
        Region powered = new Region("a", hidden.solid(), null, null, null, null, ORIGIN);
        Region disc = region(2, new Solid.Sphere(List.of(0.4, 0.4, 0.5), 0.2));
        for (List<Region> regions : List.of(
                List.of(BACKGROUND, powered),
                List.of(BACKGROUND, box(0, 0.31, 0.42, 0.33, 0.44)),
                List.of(BACKGROUND, hidden, box(2, 0, 0.37, 0, 1), box(2, 0.37, 1, 0, 1)),
                List.of(BACKGROUND, hidden, disc))) {
            assertThat(FittedGrid.of(even(4, 4), regions)).isEqualTo(even(4, 4));
        }
    }

    @Test
    void roundShapesHaveFlatFacesWhereTheGridSeesThemSo() {
        List<Double> middle = List.of(0.5, 0.5, 0.5);
        List<Region> ball = List.of(BACKGROUND, region(1, new Solid.Sphere(middle, 0.125)));
        assertThat(lines(even(1), ball, Axis.X)).containsExactly(0, 0.375, 0.625, 1);
        assertThat(lines(even(1, 1), ball, Axis.X)).containsExactly(0, 1);

        List<Region> rod = List.of(BACKGROUND, region(1, new Solid.Cylinder(Axis.X, middle, 0.125, 0.5)));
        assertThat(lines(even(1, 1), rod, Axis.Y)).containsExactly(0, 0.375, 0.625, 1);
        assertThat(lines(even(1, 1, 1), rod, Axis.Y)).containsExactly(0, 1);
        assertThat(lines(even(1, 1, 1), rod, Axis.X)).containsExactly(0, 0.25, 0.75, 1);
    }

    /** A corner cut from a cube has three flat faces. Single precision puts one of them just off a line. */
    @Test
    void aMeshGetsLinesOnItsFlatFacets() {
        float[][] tips = {
            {100.1f, 200, 500.00003f}, {900, 200, 500.00003f}, {100.1f, 900, 500.00003f}, {100.1f, 200, 900}
        };
        float[] corners = new float[36];
        int[] order = {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3};
        IntStream.range(0, 12).forEach(n -> System.arraycopy(tips[order[n]], 0, corners, 3 * n, 3));
        Solid.Cuboid bounds = new Solid.Cuboid(List.of(0.1001, 0.2, 0.5), List.of(0.9, 0.9, 0.9));
        List<Region> regions = List.of(BACKGROUND, region(1, new Solid.Polyhedron(new Corners(corners, 1e-3, bounds))));
        assertThat(lines(even(1, 1, 2), regions, Axis.X)).containsExactly(0, 1e-3 * 100.1, 1);
        assertThat(lines(even(1, 1, 2), regions, Axis.Y)).containsExactly(0, 0.2, 1);
        assertThat(lines(even(1, 1, 2), regions, Axis.Z)).containsExactly(0, 0.5, 1);
    }

    @Test
    void aFaceBeyondASeamComesRound() {
        Grid ring = new Grid(even(1).spacings(), Set.of(Axis.X));
        assertThat(lines(ring, List.of(BACKGROUND, box(1, 2.875, 3.25, 0, 1)), Axis.X))
                .containsExactly(0, 0.25, 0.875, 1);
    }

    /** Boxes on a lattice of twelfths, so that faces often meet, against painting that lattice cell by cell. */
    @Test
    void theLinesAreThoseWhereRandomBoxesChangeTheMaterial() {
        Random random = new Random(15);
        for (int trial = 0; trial < 300; trial++) {
            int[][] painted = new int[12][12];
            List<Region> regions = new ArrayList<>(List.of(BACKGROUND));
            for (int n = random.nextInt(12); n >= 0; n--) {
                int[] x = random.ints(0, 13).distinct().limit(2).sorted().toArray();
                int[] y = random.ints(0, 13).distinct().limit(2).sorted().toArray();
                int material = random.nextInt(2);
                regions.add(box(material, x[0] / 12.0, x[1] / 12.0, y[0] / 12.0, y[1] / 12.0));
                IntStream.range(x[0], x[1]).forEach(i -> Arrays.fill(painted[i], y[0], y[1], material));
            }
            assertThat(lines(even(1, 1), regions, Axis.X))
                    .containsExactly(
                            IntStream.rangeClosed(0, 12)
                                    .filter(i -> i % 12 == 0 || !Arrays.equals(painted[i - 1], painted[i]))
                                    .mapToDouble(i -> i / 12.0)
                                    .toArray(),
                            within(1e-15));
        }
    }

    @Test
    void pastItsGrowthTheGridFitsTheThinLayerFirst() {
        Random random = new Random(15);
        List<Region> regions = new ArrayList<>(List.of(BACKGROUND));
        for (int n = 0; n < 2000; n++) {
            List<Double> min = random.doubles(3).boxed().toList();
            regions.add(region(
                    1, new Solid.Cuboid(min, min.stream().map(at -> at + 0.05).toList())));
        }
        regions.add(box(2, 0.6001, 0.6002, 0, 1));
        Grid fitted = FittedGrid.of(even(256, 256, 256), regions);
        assertThat(fitted.shape().cells().product() / 0x1p24).isBetween(1.45, 1.5);
        assertThat(edges(fitted.spacing(Axis.X))).contains(0.6001, 0.6002);
    }

    private static Grid even(int... cells) {
        return new Grid(
                IntStream.of(cells)
                        .<Spacing>mapToObj(count -> new Spacing.Uniform(count, 0, 1))
                        .toList(),
                Set.of());
    }

    private static Region box(int material, double x0, double x1, double y0, double y1) {
        return region(material, new Solid.Cuboid(List.of(x0, y0, 0.0), List.of(x1, y1, 1.0)));
    }

    private static Region region(int material, Solid solid) {
        return new Region(null, solid, material, null, null, null, ORIGIN);
    }

    private static double[] lines(Grid grid, List<Region> regions, Axis axis) {
        return edges(FittedGrid.of(grid, regions).spacing(axis));
    }

    private static double[] edges(Spacing spacing) {
        return IntStream.rangeClosed(0, spacing.cells())
                .mapToDouble(spacing::edge)
                .toArray();
    }
}
