package samovar.physics.geometry;

import java.util.Arrays;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import samovar.grid.Axis;
import samovar.grid.Box;
import samovar.grid.Grid;
import samovar.grid.Index;
import samovar.grid.Side;
import samovar.physics.model.Material;
import samovar.physics.model.Probe;
import samovar.physics.shape.Brick;
import samovar.physics.shape.Vector3;

/**
 * A probe in or beside a cut cell. Its temperature is that of a plane, fitted by least squares to the unknowns of its own
 * material around it.
 *
 * @param weights each of those cells' share in it; none, if the probe lies in void
 */
public record ProbeFit(Map<Index, Double> weights) {
    /** A probe this close to a surface, in widths of a cell, is on it: a point on a curve has to be rounded. */
    private static final double TOLERANCE = 0.02;

    /** Keeps the plane level along any direction in which the unknowns do not spread. */
    private static final double STIFFNESS = 1e-4;

    /** There is none where whole cells serve. */
    static Optional<ProbeFit> of(PlacedModel placed, Probe probe) {
        Grid grid = placed.model().grid();
        double[] point = Vector3.of(probe.at());
        Index home = Index.of(axis -> grid.spacing(axis).cellAt(point[axis.ordinal()]));
        Neighbourhood cells = new Neighbourhood(placed, Box.around(home));
        int at = cells.box().offset(home);
        if (cells.around(at)
                .noneMatch(near ->
                        cells.isCut(near) && (cells.contents(near).shift() > 0 || touches(cells, near, point)))) {
            return Optional.empty();
        }
        Optional<int[]> seen = cells.around(at)
                .filter(near -> touches(cells, near, point))
                .mapToObj(near -> solidsNear(
                        cells.contents(near),
                        Vector3.plus(cells.contents(near).brick().centre(), -1, offset(cells, near, point, false))))
                .flatMap(found -> found)
                .max(Comparator.comparingDouble(found -> placed.conductivity(found[0])));
        return Optional.of(new ProbeFit(
                seen.map(found -> fit(cells, home, point, found[0], found[1])).orElse(Map.of())));
    }

    /** The material and region of each solid at a point, or failing that within the tolerance of it. */
    private static Stream<int[]> solidsNear(CutCell cell, double[] point) {
        Stream<double[]> nudged = IntStream.range(0, Side.ALL.size())
                .mapToObj(side -> Vector3.plus(
                        point,
                        side % 2 == 0 ? -TOLERANCE : TOLERANCE,
                        Vector3.along(side / 2, cell.brick().length(side / 2))));
        return Stream.concat(Stream.of(point), nudged)
                .mapToInt(cell.stack()::layerAt)
                .filter(piece -> cell.material(piece) != Material.VOID)
                .limit(1)
                .mapToObj(piece -> new int[] {cell.material(piece), cell.stack().regions()[piece]});
    }

    private static boolean touches(Neighbourhood cells, int at, double[] point) {
        double[] offset = offset(cells, at, point, false);
        Brick brick = cells.contents(at).brick();
        return IntStream.range(0, 3).allMatch(a -> Math.abs(offset[a]) <= (0.5 + CutCell.NOTHING) * brick.length(a));
    }

    /** From a point in one cell to the centre or the unknown of a cell that touches it, the short way round. */
    private static double[] offset(Neighbourhood cells, int at, double[] point, boolean toUnknown) {
        CutCell cell = cells.contents(at);
        Index numbered = cells.box().cell(at);
        double[] offset = Vector3.plus(toUnknown ? cell.anchor() : cell.brick().centre(), -1, point);
        for (Axis axis : Axis.ALL) {
            int turns =
                    Math.floorDiv(numbered.get(axis), cells.grid().spacing(axis).cells());
            offset[axis.ordinal()] += turns * Brick.of(cells.grid()).length(axis.ordinal());
        }
        return offset;
    }

    private static Map<Index, Double> fit(Neighbourhood cells, Index home, double[] point, int material, int region) {
        int at = cells.box().offset(home);
        int[] like = cells.around(at)
                .filter(near -> cells.label(near) == PlacedModel.label(material))
                .toArray();
        int[] kin =
                IntStream.of(like).filter(near -> cells.region(near) == region).toArray();
        int[] chosen = kin.length > 0
                ? kin
                : like.length > 0
                        ? like
                        : cells.around(at)
                                .filter(near -> touches(cells, near, point) && PlacedModel.isSolid(cells.label(near)))
                                .toArray();
        Brick brick = cells.contents(at).brick();
        double[][] rows = new double[chosen.length][];
        double[] trust = new double[chosen.length];
        double[][] normal = new double[4][4];
        for (int n = 0; n < chosen.length; n++) {
            double[] d = offset(cells, chosen[n], point, true);
            Arrays.setAll(d, a -> d[a] / brick.length(a));
            rows[n] = new double[] {d[0], d[1], d[2], 1};
            double spread = 1 + 4 * Vector3.dot(d, d);
            trust[n] = 1 / (spread * spread);
            for (int entry = 0; entry < 16; entry++) {
                normal[entry / 4][entry % 4] += trust[n]
                        * (rows[n][entry / 4] * rows[n][entry % 4] + (entry % 5 == 0 && entry < 15 ? STIFFNESS : 0));
            }
        }
        double[] level = lastColumnOfInverse(normal);
        Map<Index, Double> weights = new TreeMap<>();
        for (int n = 0; n < chosen.length; n++) {
            weights.merge(cells.cell(chosen[n]), trust[n] * (Vector3.dot(rows[n], level) + level[3]), Double::sum);
        }
        return weights;
    }

    /** Gauss's elimination, in place. The matrix is positive definite, so it needs no pivots. */
    private static double[] lastColumnOfInverse(double[][] matrix) {
        int size = matrix.length;
        for (int pivot = 0; pivot < size; pivot++) {
            for (int row = pivot + 1; row < size; row++) {
                for (int column = size - 1; column >= pivot; column--) {
                    matrix[row][column] -= matrix[row][pivot] / matrix[pivot][pivot] * matrix[pivot][column];
                }
            }
        }
        double[] x = new double[size];
        x[size - 1] = 1;
        for (int row = size - 1; row >= 0; row--) {
            for (int column = row + 1; column < size; column++) {
                x[row] -= matrix[row][column] * x[column];
            }
            x[row] /= matrix[row][row];
        }
        return x;
    }
}
