package samovar.physics.reduced;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.Array2DRowRealMatrix;
import org.apache.commons.math3.linear.EigenDecomposition;

/**
 * The ways in which traces swing together: their principal components, each at the largest size that it has in any row.
 * Blocks that rise and fall together then cost a model little more than one.
 */
final class TracePatterns {
    private static final int TILE = 1024;

    private TracePatterns() {}

    /** Each has the watts over the traces' means, and last the constant input. Every row is a sum of them, with weights from −1 to 1. */
    static List<double[]> of(TraceProblem problem, double[] means) {
        int count = means.length;
        double[][] covariance = new double[count][count];
        forEachTile(
                problem,
                means,
                swings -> IntStream.range(0, count).parallel().forEach(a -> {
                    for (int b = 0; b <= a; b++) {
                        covariance[a][b] += Dense.dot(swings.get(a), swings.get(b));
                        covariance[b][a] = covariance[a][b];
                    }
                }));
        EigenDecomposition eigen = new EigenDecomposition(new Array2DRowRealMatrix(covariance, false));
        List<double[]> directions = IntStream.range(0, count)
                .mapToObj(k -> eigen.getEigenvector(k).toArray())
                .toList();
        double[] sizes = new double[count];
        forEachTile(
                problem,
                means,
                swings -> Arrays.parallelSetAll(sizes, k -> {
                    double[] along = new double[swings.get(0).length];
                    Dense.addRows(directions.get(k), swings, along);
                    return Arrays.stream(along).map(Math::abs).reduce(sizes[k], Math::max);
                }));
        List<double[]> patterns = new ArrayList<>();
        for (int k = 0; k < count; k++) {
            patterns.add(Dense.mix(new double[] {sizes[k]}, List.of(directions.get(k)), count + 1));
        }
        double[] constant = new double[count + 1];
        constant[count] = 1;
        patterns.add(constant);
        return patterns;
    }

    /** Shows each trace's swings at the starts of some rows, and again at their ends if those differ. */
    private static void forEachTile(TraceProblem problem, double[] means, Consumer<List<double[]>> viewer) {
        int rows = problem.rows().length - 1;
        for (int first = 0; first < rows; first += TILE) {
            double[][] early = new double[means.length][Math.min(TILE, rows - first)];
            double[][] late = new double[means.length][early[0].length];
            for (int n = 0; n < means.length; n++) {
                problem.traces().get(n).sample(problem.rows(), first, means[n], early[n], late[n]);
            }
            viewer.accept(Arrays.asList(early));
            if (!Arrays.deepEquals(early, late)) {
                viewer.accept(Arrays.asList(late));
            }
        }
    }
}
