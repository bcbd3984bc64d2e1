package samovar.physics.effective;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.EigenDecomposition;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.RealVector;
import samovar.result.ResultField;
import samovar.result.ResultField.Kind;
import samovar.result.Results;

/**
 * The symmetric tensor that turns a mean gradient into a mean flux.
 *
 * @param triangle its rows up to the diagonal, one after another
 */
record EffectiveTensor(int size, List<Double> triangle) implements Results {
    /** Below this share of the largest, a principal value is rounding. */
    private static final double ROUNDING = 1e-14;

    /** Principal values fall, and the largest component of each axis is positive. */
    @Override
    public List<ResultField> fields() {
        List<List<Double>> rows = IntStream.range(0, size)
                .mapToObj(row -> IntStream.range(0, size)
                        .mapToObj(column -> entry(row, column))
                        .toList())
                .toList();
        List<ResultField> fields = new ArrayList<>(List.of(Kind.ANSWER.field(rows, "effective", "tensor")));
        // The library's tests of smallness are absolute.
        double scale = Math.scalb(1.0, Math.getExponent(Math.max(Double.MIN_NORMAL, Collections.max(triangle))));
        RealMatrix matrix = MatrixUtils.createRealMatrix(rows.stream()
                .map(row -> row.stream().mapToDouble(entry -> entry / scale).toArray())
                .toArray(double[][]::new));
        EigenDecomposition principal = new EigenDecomposition(matrix);
        for (int n = 0; n < size; n++) {
            double value = principal.getRealEigenvalue(n);
            RealVector axis = principal.getEigenvector(n);
            double sign = axis.getMaxValue() >= -axis.getMinValue() ? 1 : -1;
            String name = String.valueOf(n + 1);
            fields.add(
                    Kind.ANSWER.field(value > ROUNDING ? scale * value : 0.0, "effective", "principal", name, "value"));
            fields.add(Kind.DETAIL.field(
                    Arrays.stream(axis.toArray())
                            .mapToObj(part -> sign * part + 0.0)
                            .toList(),
                    "effective",
                    "principal",
                    name,
                    "axis"));
        }
        return fields;
    }

    private double entry(int row, int column) {
        return row < column ? entry(column, row) : triangle.get(row * (row + 1) / 2 + column);
    }
}
