package samovar.physics.reduced;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.math3.linear.Array2DRowRealMatrix;
import org.apache.commons.math3.linear.EigenDecomposition;

/**
 * C du/dt = −K u + B p, projected onto a growing list of fields by Galerkin's method, which keeps it symmetric and stable.
 * The fields are made orthonormal in K + σC here, from their inner products, and stay as they are on the grid.
 */
final class Projection implements Serializable {
    private static final long serialVersionUID = 1;

    /** A field adds nothing but rounding if less than this share of its energy is new. */
    private static final double DEPENDENT = 1e-10;

    /**
     * What the projection needs of a new field v.
     *
     * @param stiffness its products in K + σC with every earlier field, and last with itself
     * @param capacity the same in C
     * @param inputs Bᵀ v
     * @param outputs what is read of it
     */
    @SuppressWarnings("ArrayRecordComponent")
    record Column(double[] stiffness, double[] capacity, double[] inputs, double[] outputs) {}

    /** The modes, and for each its weights on the fields. */
    record Modes(StateSpace system, List<double[]> shapes) implements Serializable {
        static final Modes NONE = new Modes(new StateSpace(new double[0], List.of(), List.of()), List.of());

        /** The weights on the fields that make a state. */
        double[] weights(double[] state) {
            return Dense.mix(state, shapes, state.length);
        }
    }

    private final double shift;

    /** Each orthonormal field, as weights on the fields up to its own. */
    private final List<double[]> orthonormal = new ArrayList<>();

    /** The lower triangles of C between the fields, and between the orthonormal ones. */
    private final List<double[]> capacity = new ArrayList<>();

    private final List<double[]> orthonormalCapacity = new ArrayList<>();
    private final List<double[]> inputs = new ArrayList<>();
    private final List<double[]> outputs = new ArrayList<>();
    private Modes modes = Modes.NONE;

    /** Takes σ, in 1/s, which must make K + σC positive definite. */
    Projection(double shift) {
        this.shift = shift;
    }

    int order() {
        return orthonormal.size();
    }

    /** The share of a field's norm that the earlier fields do not span; 0 if that is rounding. */
    double novelty(Column column) {
        double[] spanned = Dense.times(orthonormal, column.stiffness);
        double share = 1 - Dense.dot(spanned, spanned) / column.stiffness[order()];
        return share > DEPENDENT ? Math.sqrt(share) : 0;
    }

    /** Takes a field that has some novelty. */
    void add(Column column) {
        int last = order();
        double[] spanned = Dense.times(orthonormal, column.stiffness);
        double norm = Math.sqrt(column.stiffness[last] - Dense.dot(spanned, spanned));
        double[] weights = Dense.mix(spanned, orthonormal, last + 1);
        weights[last] = -1;
        Arrays.setAll(weights, n -> -weights[n] / norm);
        orthonormal.add(weights);
        capacity.add(column.capacity);
        inputs.add(column.inputs);
        outputs.add(column.outputs);
        double[] lower = Dense.times(capacity, weights);
        double[] stored = Dense.mix(weights, capacity, last + 1);
        Arrays.setAll(stored, n -> stored[n] + lower[n] - capacity.get(n)[n] * weights[n]);
        orthonormalCapacity.add(Dense.times(orthonormal, stored));
    }

    /** The eigenvalues of C in the orthonormal fields are μ = 1 / (λ + σ). */
    Modes modes() {
        int order = order();
        if (modes.system.order() == order) {
            return modes;
        }
        double[][] matrix = new double[order][order];
        for (int row = 0; row < order; row++) {
            for (int column = 0; column <= row; column++) {
                matrix[row][column] = orthonormalCapacity.get(row)[column];
                matrix[column][row] = matrix[row][column];
            }
        }
        EigenDecomposition eigen = new EigenDecomposition(new Array2DRowRealMatrix(matrix, false));
        double[] rates = new double[order];
        List<double[]> shapes = new ArrayList<>();
        for (int k = 0; k < order; k++) {
            double mu = Math.max(eigen.getRealEigenvalue(k), Math.ulp(eigen.getRealEigenvalue(0)));
            rates[k] = Math.max(0, 1 / mu - shift);
            shapes.add(
                    Dense.mix(eigen.getEigenvector(k).mapDivide(Math.sqrt(mu)).toArray(), orthonormal, order));
        }
        modes = new Modes(new StateSpace(rates, inModes(shapes, inputs), inModes(shapes, outputs)), shapes);
        return modes;
    }

    /** The steady gain from each of the first inputs to the temperature where each enters, which takes no modes. σ must be 0. */
    double[][] steadyGains(int count) {
        List<double[]> rows = inModes(orthonormal, inputs).stream()
                .map(row -> Arrays.copyOf(row, count))
                .toList();
        double[][] gains = new double[count][];
        Arrays.setAll(
                gains,
                from -> Dense.mix(rows.stream().mapToDouble(row -> row[from]).toArray(), rows, count));
        return gains;
    }

    private static List<double[]> inModes(List<double[]> shapes, List<double[]> ofFields) {
        return shapes.stream()
                .map(shape -> Dense.mix(shape, ofFields, ofFields.get(0).length))
                .toList();
    }
}
