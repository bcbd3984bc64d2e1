package samovar.physics.shape;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.commons.math3.geometry.euclidean.threed.Rotation;
import samovar.grid.Axis;
import samovar.grid.CoordinateSystem;
import samovar.grid.Grid;
import samovar.grid.Index;
import samovar.grid.Spacing;
import samovar.physics.model.Mesh;
import samovar.physics.model.Solid;

/** The cells of a random grid, taken together, hold the whole of a body. */
class BodyTest {
    /** The corners of a box's twelve triangles, by their bits, turning anticlockwise as seen from outside. */
    private static final String TRIANGLES = "023031457476015054267273046062137175";

    @SuppressWarnings("ArrayRecordComponent")
    private record Triangles(float[] corners, double scale, Solid.Cuboid bounds) implements Mesh {}

    @Property(tries = 20, seed = "15")
    void spheresAndCylindersHaveTheirVolumeAndArea(@ForAll long seed) {
        Random random = new Random(seed);
        double[] centre = random.doubles(3, 0.4, 0.6).toArray();
        double r = random.nextDouble(0.2, 0.39);
        Brick bounds = Brick.of(a -> centre[a] - r, a -> centre[a] + r);
        Grid grid = grid(random);
        assertThat(totals(new Primitive(bounds, List.of(0, 1, 2), CoordinateSystem.CARTESIAN), grid))
                .containsExactly(new double[] {4 * Math.PI / 3 * r * r * r, 4 * Math.PI * r * r}, within(1e-12));
        assertThat(totals(new Primitive(bounds, List.of(0, 2), CoordinateSystem.CARTESIAN), grid))
                .containsExactly(new double[] {2 * Math.PI * r * r * r, 6 * Math.PI * r * r}, within(1e-12));
    }

    /** Half of the plates are inside out, and some are far thinner than a cell. */
    @Property(tries = 30, seed = "15")
    void aTiltedPlateOfTrianglesHasItsVolumeAndArea(@ForAll long seed) {
        Random random = new Random(seed);
        double[] half = {0.3, random.nextBoolean() ? 0.2 : -0.2, 0.1 * Math.pow(100, -random.nextDouble())};
        Rotation turn = new Rotation(
                random.nextGaussian(), random.nextGaussian(), random.nextGaussian(), random.nextGaussian(), true);
        float[] corners = new float[3 * TRIANGLES.length()];
        for (int n = 0; n < TRIANGLES.length(); n++) {
            int bits = TRIANGLES.charAt(n) - '0';
            double[] point = new double[3];
            turn.applyTo(
                    IntStream.range(0, 3)
                            .mapToDouble(a -> (bits >> a & 1) == 0 ? -half[a] : half[a])
                            .toArray(),
                    point);
            for (int a = 0; a < 3; a++) {
                corners[3 * n + a] = (float) (1000 * (0.5 + point[a]));
            }
        }
        Solid.Cuboid all = new Solid.Cuboid(List.of(0.0, 0.0, 0.0), List.of(1.0, 1.0, 1.0));
        double[] totals = totals(new MeshBody(new Triangles(corners, 1e-3, all), new double[3]), grid(random));
        assertThat(totals[0] / (0.48 * half[2])).isCloseTo(1, within(1e-4));
        assertThat(totals[1] / (0.48 + 4 * half[2])).isCloseTo(1, within(1e-4));
    }

    private static Grid grid(Random random) {
        return new Grid(
                random.ints(3, 5, 12)
                        .<Spacing>mapToObj(cells -> new Spacing.Uniform(cells, 0, 1))
                        .toList(),
                Set.of());
    }

    /** Its volume and its area. On the way, two cells must agree on the side that they share. */
    private static double[] totals(Body body, Grid grid) {
        double[] totals = new double[2];
        Brick cell = Brick.of(grid, Index.ZERO);
        double volume = cell.area(0) * cell.length(0);
        body.scan(grid, grid.shape().box(), new Body.RowVisitor() {
            @Override
            public void inside(int from, int to, int j, int k) {
                totals[0] += (to - from) * volume;
            }

            @Override
            public void cut(int i, int j, int k) {
                Body.Section section = body.section(Brick.of(grid, new Index(i, j, k)));
                totals[0] += section.shares()[Body.VOLUME] * volume;
                totals[1] += section.facets().stream().mapToDouble(Facet::area).sum();
                for (Axis axis : Axis.ALL) {
                    Brick next = Brick.of(grid, new Index(i, j, k).plus(Index.ZERO.with(axis, 1)));
                    assertThat(body.section(next).shares()[2 * axis.ordinal()])
                            .isCloseTo(section.shares()[2 * axis.ordinal() + 1], within(1e-3));
                }
            }
        });
        return totals;
    }
}
