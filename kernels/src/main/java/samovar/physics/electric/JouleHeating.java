package samovar.physics.electric;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import samovar.chunk.CheckpointState;
import samovar.chunk.Chunks;
import samovar.device.FieldList;
import samovar.device.Operator;
import samovar.grid.Index;
import samovar.physics.connectivity.ConnectedParts;
import samovar.physics.connectivity.PartMarks;
import samovar.physics.equation.Coupling;
import samovar.physics.equation.DiffusionEquation;
import samovar.physics.equation.Fault;
import samovar.physics.equation.ModelStatistics;
import samovar.physics.equation.Reductions;
import samovar.physics.geometry.CellMetrics;
import samovar.physics.model.Circuit;
import samovar.physics.model.HeatModel;
import samovar.physics.model.Origin;
import samovar.reduce.Summary;
import samovar.result.ResultField;
import samovar.solver.LinearSystem;
import samovar.solver.Solver;

/** The current of a run: it solves for the {@link Conductors}' unit potentials, once or whenever σ has followed T. */
public final class JouleHeating implements Coupling {
    private static final long serialVersionUID = 1;
    private static final Operator CURRENT = Conductors.TERMS.operator();

    /** What every chunk finds alike. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Voltages(double[] drives, double[] aboveGround) implements Summary<Voltages> {
        @Override
        public Voltages merge(Voltages other) {
            return this;
        }
    }

    private final HeatModel model;
    private final Circuit circuit;
    private final Solver solver;

    /** In siemens: the current into each terminal for a volt on each other. */
    private double[][] conductances = {};

    private JouleHeating(HeatModel model, Solver solver) {
        this.model = model;
        this.circuit = model.circuit();
        this.solver = solver;
    }

    /** Takes freshly loaded chunks, refuses terminals that make no circuit, and solves at the initial temperatures. */
    public static Coupling start(Chunks chunks, HeatModel model, ModelStatistics statistics, Solver solver) {
        if (model.circuit().terminals().isEmpty()) {
            return NONE;
        }
        JouleHeating heating = new JouleHeating(model, solver);
        heating.wire(chunks, statistics);
        Fault fault = heating.solve(chunks);
        if (fault != null) {
            throw fault.refusal();
        }
        return heating;
    }

    /** What chunks hold for it. */
    public static FieldList fields(HeatModel model) {
        return model.circuit().terminals().isEmpty() ? FieldList.NONE : Conductors.fields(model);
    }

    /** Every field that its results can have. */
    public static List<ResultField> unknownResults(HeatModel model) {
        return results(model, Double.NaN, any -> Double.NaN, any -> Double.NaN);
    }

    @Override
    public boolean followsTemperature() {
        return circuit.followsTemperature();
    }

    @Override
    public @Nullable Fault follow(Chunks chunks) {
        return followsTemperature() ? solve(chunks) : null;
    }

    @Override
    public List<ResultField> read(Chunks chunks, double time) {
        Voltages found = chunks.apply(chunk -> {
            double[] drives =
                    Conductors.of(chunk).drives(DiffusionEquation.of(chunk).sampler(time));
            return new Voltages(drives, Conductors.of(chunk).volts(drives));
        });
        double[] volts = found.aboveGround;
        double[] amperes = new double[volts.length];
        circuit.live().forEach(i -> amperes[i] = holdsVoltage(i) ? dot(conductances[i], volts) : found.drives[i]);
        amperes[circuit.ground()] = 0 - Arrays.stream(amperes).sum();
        return results(
                model,
                dot(amperes, volts),
                i -> holdsVoltage(i) ? found.drives[i] : found.drives[circuit.ground()] + volts[i],
                i -> amperes[i]);
    }

    /** Potentials that follow T are the first guess of the next solve, and so decide its last bits. */
    @Override
    public void keep(Chunks chunks, CheckpointState checkpoint) {
        if (followsTemperature()) {
            circuit.live().forEach(live -> checkpoint.keepField("unit_volts_" + live, chunks, Conductors.unit(live)));
            conductances = checkpoint.keep("conductances", conductances);
            if (checkpoint.isRestoring()) {
                hand(chunks, conductances);
                chunks.run(chunk -> Conductors.of(chunk).forget());
            }
        }
    }

    private void wire(Chunks chunks, ModelStatistics statistics) {
        PartMarks parts = ConnectedParts.find(chunks, CURRENT, chunk -> new Conductors(chunk, statistics).marks());
        Reductions contacts = chunks.apply(chunk -> Conductors.of(chunk).wire()).orRefuse();
        for (int i = 0; i < circuit.terminals().size(); i++) {
            if (contacts.total(Conductors.Sum.SIEMENS, i) == 0) {
                throw circuit.terminals()
                        .get(i)
                        .drive()
                        .origin()
                        .refuse("no conductor lies on this terminal; give its material an electrical-conductivity");
            }
        }
        if (parts.hasPart(Conductors.FED, Conductors.HELD)) {
            Index cell = chunks.apply(chunk -> chunk.maxima(ConnectedParts.where(marks -> marks == Conductors.FED))
                            .get(0))
                    .cell();
            throw new Origin(model.regionsOrigin().place(), "boundaries")
                    .refuse("a current enters the conductor that holds " + CellMetrics.describe(model.grid(), cell)
                            + ", and has no way out; give that conductor a boundary with a voltage, or limit the"
                            + " terminal with a box");
        }
    }

    private @Nullable Fault solve(Chunks chunks) {
        Fault fault = chunks.apply(chunk -> Conductors.of(chunk).assemble()).fault();
        if (fault != null) {
            return fault;
        }
        LinearSystem system = solver.prepare(chunks, CURRENT);
        for (int live : circuit.live().toArray()) {
            chunks.run(chunk -> Conductors.of(chunk).pose(live));
            system.solve(chunks, Conductors.unit(live), Conductors.TERMS.rightHandSide(), progress -> {});
        }
        Reductions sums = chunks.apply(chunk -> Conductors.of(chunk).measure());
        int count = circuit.terminals().size();
        conductances = IntStream.range(0, count)
                .mapToObj(i -> IntStream.range(0, count)
                        .mapToDouble(j -> sums.total(Conductors.Sum.SIEMENS, Math.max(i, j) * count + Math.min(i, j)))
                        .toArray())
                .toArray(double[][]::new);
        hand(chunks, conductances);
        return null;
    }

    private boolean holdsVoltage(int terminal) {
        return circuit.terminals().get(terminal).holdsVoltage();
    }

    private static void hand(Chunks chunks, double[][] matrix) {
        chunks.run(chunk -> Conductors.of(chunk).take(matrix));
    }

    private static double dot(double[] one, double[] other) {
        return IntStream.range(0, one.length)
                .mapToDouble(n -> one[n] * other[n])
                .sum();
    }

    private static List<ResultField> results(
            HeatModel model, double power, IntToDoubleFunction volts, IntToDoubleFunction amperes) {
        List<ResultField> fields = new ArrayList<>();
        List<Circuit.Terminal> terminals = model.circuit().terminals();
        for (int i = 0; i < terminals.size(); i++) {
            String name = model.boundaries().get(terminals.get(i).boundary()).name();
            fields.add(ResultField.Kind.ANSWER.field(volts.applyAsDouble(i), "electric", "voltage", name));
            fields.add(ResultField.Kind.ANSWER.field(amperes.applyAsDouble(i), "electric", "current", name));
        }
        if (!fields.isEmpty()) {
            fields.add(0, ResultField.Kind.ANSWER.field(power, "electric", "power"));
        }
        return fields;
    }
}
