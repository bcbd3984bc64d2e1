package samovar.physics.adjoint;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import samovar.chunk.Chunk;
import samovar.device.Expression;
import samovar.device.Field;
import samovar.grid.Axis;
import samovar.grid.Box;
import samovar.grid.Grid;
import samovar.physics.equation.DiffusionEquation;
import samovar.physics.equation.ModelProblem;
import samovar.physics.equation.ModelStatistics;
import samovar.physics.geometry.CellGeometry;
import samovar.physics.model.HeatModel;
import samovar.physics.readings.Readings;
import samovar.result.ResultField;
import samovar.result.Results;

/**
 * A result that can be differentiated.
 *
 * @param path its name in result.json
 * @param index the place in the model of its region, boundary or probe, or its axis; −1 for the whole solid
 */
public record Output(List<String> path, Kind kind, int index) implements Serializable {
    private static final int EVERYWHERE = -1;

    /** How it is read. */
    public enum Kind {
        MEAN,
        FLOW,
        PROBE,
        MAX,
        MIN,
        /** The highest {@link #MAX} at any time. */
        PEAK,
        /** The flow from the hot plate, as an effective conductivity. */
        CONDUCTIVITY
    }

    /** All that a problem has. */
    public static List<Output> of(ModelProblem problem) {
        HeatModel model = problem.model();
        List<Output> all = new ArrayList<>(List.of(
                new Output(List.of("mean"), Kind.MEAN, EVERYWHERE),
                new Output(List.of("max", "value"), Kind.MAX, EVERYWHERE),
                new Output(List.of("min", "value"), Kind.MIN, EVERYWHERE),
                new Output(List.of("peak", "value"), Kind.PEAK, EVERYWHERE)));
        for (int n = 0; n < model.regions().size(); n++) {
            String name = model.regions().get(n).name();
            for (Kind kind : name == null ? List.<Kind>of() : List.of(Kind.MEAN, Kind.MAX, Kind.PEAK)) {
                all.add(new Output(
                        List.of(
                                "regions",
                                Objects.requireNonNull(name),
                                kind.name().toLowerCase(Locale.ROOT)),
                        kind,
                        n));
            }
        }
        IntStream.range(0, model.probes().size())
                .forEach(n -> all.add(
                        new Output(List.of("probes", model.probes().get(n).name()), Kind.PROBE, n)));
        IntStream.range(0, model.boundaries().size())
                .forEach(n -> all.add(new Output(
                        List.of(
                                model.diffusant().flowKey(),
                                model.boundaries().get(n).name()),
                        Kind.FLOW,
                        n)));
        Axis.ALL.forEach(axis -> all.add(
                new Output(List.of("effective", "conductivity", axis.label()), Kind.CONDUCTIVITY, axis.ordinal())));
        Set<List<String>> reported = problem.unknownResults().fields().stream()
                .map(ResultField::path)
                .collect(Collectors.toSet());
        return all.stream().filter(output -> reported.contains(output.path)).toList();
    }

    public String name() {
        return String.join(".", path);
    }

    /** Its value among the results of a run or, if it is no peak, of a step; NaN if they lack it. */
    public double in(Results results) {
        return results.fields().stream()
                .filter(field -> field.path().equals(path))
                .mapToDouble(field -> field.value() instanceof Double value ? value : Double.NaN)
                .findFirst()
                .orElse(Double.NaN);
    }

    /** That of which a peak is the highest. */
    Output atOneTime() {
        List<String> max = isOfRegion() ? List.of(path.get(0), path.get(1), "max") : List.of("max", "value");
        return kind == Kind.PEAK ? new Output(max, Kind.MAX, index) : this;
    }

    boolean isOfRegion() {
        return index != EVERYWHERE;
    }

    /** Whether it depends on a few cells alone. */
    boolean isLocal() {
        return kind != Kind.MEAN && !isFlow();
    }

    /** Whether it is the heat that enters through a boundary. */
    boolean isFlowOf(int boundary) {
        return isFlow() && boundary == (kind == Kind.FLOW ? index : 0);
    }

    /** What the flow is multiplied by. */
    double factor(Grid grid) {
        if (kind != Kind.CONDUCTIVITY) {
            return 1;
        }
        double[] lengths = Axis.ALL.stream()
                .map(grid::spacing)
                .mapToDouble(one -> one.edge(one.cells()) - one.edge(0))
                .toArray();
        return lengths[index] * lengths[index] / (lengths[0] * lengths[1] * lengths[2]);
    }

    /** Adds a multiple of each own cell's part in a mean or a flow to a field. The equation is up to date. */
    void addParts(DiffusionEquation equation, ModelStatistics statistics, double weight, Field field) {
        Chunk chunk = equation.chunk();
        CellGeometry geometry = equation.geometry();
        if (kind == Kind.MEAN) {
            Box cells = isOfRegion()
                    ? geometry.reach(index)
                    : geometry.grid().shape().box();
            Expression volume = isOfRegion() ? geometry.volumeIn(index) : Readings.volumeInMean(equation);
            double whole = isOfRegion() ? statistics.regionVolume(index) : statistics.volume();
            chunk.assign(
                    field, field.plus(volume.times(equation.reading(Field.U)).times(weight / whole)), cells);
        } else if (isFlow()) {
            double[] u = equation.boundaries().gather(Field.U);
            double[] watts = new double[u.length];
            equation.boundaries().forEachGroup((condition, faces, first) -> {
                for (int face = 0; isFlowOf(faces.boundary()) && face < faces.size(); face++) {
                    int cell = first + faces.cells()[face];
                    watts[cell] += weight
                            * faces.areas()[face]
                            * condition.robin(face, u[cell]).inflow(u[cell]);
                }
            });
            chunk.workspace().scatterAdd(field, geometry.boundaryFaces().cells(), watts);
        }
    }

    private boolean isFlow() {
        return kind == Kind.FLOW || kind == Kind.CONDUCTIVITY;
    }
}
