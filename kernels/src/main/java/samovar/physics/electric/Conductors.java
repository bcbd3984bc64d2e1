package samovar.physics.electric;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import samovar.chunk.Chunk;
import samovar.device.Expression;
import samovar.device.Field;
import samovar.device.FieldList;
import samovar.device.Operator;
import samovar.grid.Axis;
import samovar.grid.Box;
import samovar.grid.Side;
import samovar.physics.Variable;
import samovar.physics.connectivity.ConnectedParts;
import samovar.physics.equation.BoundaryCondition;
import samovar.physics.equation.Checked;
import samovar.physics.equation.Coupling;
import samovar.physics.equation.DiffusionEquation;
import samovar.physics.equation.EquationFields;
import samovar.physics.equation.ModelStatistics;
import samovar.physics.equation.Reductions;
import samovar.physics.equation.Sampler;
import samovar.physics.geometry.BoundaryFaces;
import samovar.physics.geometry.CellGeometry;
import samovar.physics.integral.Moment;
import samovar.physics.model.Boundary;
import samovar.physics.model.Circuit;
import samovar.physics.model.HeatModel;
import samovar.physics.model.Material;
import samovar.physics.model.Origin;
import samovar.physics.model.Points;
import samovar.physics.model.Quantity;
import samovar.physics.model.Region;
import samovar.physics.model.ValueRange;
import samovar.reduce.Done;
import samovar.reduce.ExactSum;

/**
 * The current in one chunk: a second {@link DiffusionEquation}, whose conductivity is σ and whose boundaries are the
 * terminals. For each terminal but the ground it holds a unit potential, which is 1 V there and 0 on all the others. Any
 * voltages and currents are a sum of those, so they may vary in time at the cost of no solve.
 */
final class Conductors implements Coupling.Heat {
    static final EquationFields TERMS =
            new EquationFields(new Operator("current"), Field.of("volts"), Field.of("amperes"), false);

    /** The marks of a connected part that a terminal with a voltage touches, and one with a current. */
    static final int HELD = 1;

    static final int FED = 2;

    private static final Field HEAT = Field.of("joule-heat");
    private static final Field WIRED = Field.ofLabels("wired");

    /** Sums over the grid, by a terminal or by a pair. */
    enum Sum {
        SIEMENS
    }

    /** Gives a value for a terminal's face, by the place of its cell among the boundary's cells. */
    @FunctionalInterface
    private interface FaceValue {
        double of(int terminal, int cell);
    }

    /** σ at the temperatures that a chunk holds. To the equation it is a field, and so the equation is linear. */
    private record AtTemperature(Quantity law, Function<Box, double[]> temperatures) implements Quantity {
        @Override
        public Origin origin() {
            return law.origin();
        }

        @Override
        public boolean dependsOn(Variable variable) {
            return variable == Variable.SPACE;
        }

        @Override
        public boolean variesAlong(Axis axis) {
            return false;
        }

        @Override
        public double[] evaluate(Points at) {
            return law.evaluate(
                    new Points(at.cells(), at.x(), at.y(), at.z(), 0, false, temperatures.apply(at.cells())));
        }
    }

    private final Chunk chunk;
    private final Circuit circuit;
    private final ModelStatistics statistics;
    private final DiffusionEquation thermal;
    private final CellGeometry geometry;
    private DiffusionEquation equation;
    private double[][] conductances = {};
    private boolean isStale = true;

    /** The terminals' voltages for which {@link #HEAT} holds. */
    private double[] heatedAt = {};

    /** Attaches itself. Until {@link #wire}, a conductivity that varies with T counts as 1. */
    Conductors(Chunk chunk, ModelStatistics statistics) {
        this.chunk = chunk;
        this.statistics = statistics;
        thermal = DiffusionEquation.of(chunk);
        circuit = thermal.model().circuit();
        HeatModel anyTemperature = model(thermal.model(), law -> new Quantity.Constant(1, law.origin()));
        geometry = thermal.geometry().boundedBy(anyTemperature);
        equation = DiffusionEquation.attach(geometry, anyTemperature, 0, TERMS);
        equation.update(Moment.at(0), statistics);
        chunk.attach(Coupling.Heat.key(Operator.MAIN), this);
        thermal.forget();
    }

    static Conductors of(Chunk chunk) {
        return (Conductors) chunk.attachment(Coupling.Heat.key(Operator.MAIN));
    }

    static FieldList fields(HeatModel thermal) {
        return TERMS.needed(model(thermal, law -> law))
                .and(List.of(HEAT, WIRED))
                .and(thermal.circuit().live().mapToObj(Conductors::unit).toList());
    }

    static Field unit(int terminal) {
        return Field.of("unit-volts-" + terminal);
    }

    /** The model of the potential, with a stand-in for each conductivity that varies with T. */
    static HeatModel model(HeatModel thermal, UnaryOperator<Quantity> standIn) {
        Quantity zero = new Quantity.Constant(0, thermal.regionsOrigin());
        List<Material> materials = thermal.materials().stream()
                .map(one -> new Material(
                        one.name(),
                        thermal.circuit().conductivities().getOrDefault(one.name(), List.of(zero, zero, zero)).stream()
                                .map(law -> law.dependsOn(Quantity.Variable.TEMPERATURE) ? standIn.apply(law) : law)
                                .toList(),
                        null,
                        null,
                        one.origin()))
                .toList();
        List<Region> shapes = thermal.regions().stream()
                .map(one -> new Region(null, one.solid(), one.material(), null, null, null, one.origin()))
                .toList();
        List<Boundary> terminals = thermal.circuit().terminals().stream()
                .map(terminal -> thermal.boundaries().get(terminal.boundary()))
                .map(one -> new Boundary(one.name(), one.face(), one.patch(), zero, null, null, null, one.origin()))
                .toList();
        return new HeatModel(
                thermal.grid(),
                materials,
                shapes,
                List.of(),
                null,
                terminals,
                List.of(),
                null,
                0,
                thermal.regionsOrigin());
    }

    /** The cells that are {@link #HELD}, and those that are {@link #FED}. */
    List<Expression> marks() {
        onTerminals(HEAT, (terminal, cell) -> circuit.terminals().get(terminal).holdsVoltage() ? 1 : 0);
        onTerminals(
                TERMS.load(),
                (terminal, cell) -> circuit.terminals().get(terminal).holdsVoltage() ? 0 : 1);
        return List.of(HEAT, TERMS.load());
    }

    /** Leaves out the parts that no terminal touches, and returns the conductance from each terminal to its cells. */
    Checked<Reductions> wire() {
        chunk.assign(WIRED, ConnectedParts.where(marks -> marks != 0));
        Checked<Reductions> contacts = equation.checked(overTerminals(terminal -> terminal, (terminal, cell) -> 1));
        Map<Quantity, Quantity> standIns = new HashMap<>();
        HeatModel model = model(
                thermal.model(),
                law -> standIns.computeIfAbsent(law, same -> new AtTemperature(law, this::temperatures)));
        equation = DiffusionEquation.attach(geometry, model, 0, TERMS);
        return contacts;
    }

    /** Sets the operator, with σ at the temperatures that the chunk holds. */
    Checked<Done> assemble() {
        equation.restrictTo(WIRED);
        equation.update(Moment.at(0), statistics);
        isStale = false;
        return equation.checked(Done.DONE);
    }

    /** Sets the right-hand side of a terminal's unit potential. */
    void pose(int live) {
        onTerminals(TERMS.rightHandSide(), (terminal, cell) -> terminal == live ? 1 : 0);
    }

    /**
     * The current into terminal i under the unit potential of j ≤ i, at i · terminals + j. It is taken as Σ K Δφᵢ Δφⱼ,
     * whose error is the square of the potentials', and which makes the terminals' power the cells' heat.
     */
    Reductions measure() {
        Reductions sums = new Reductions();
        for (int i : circuit.live().toArray()) {
            double[] first = equation.boundaries().gather(unit(i));
            for (int j : circuit.live().filter(live -> live <= i).toArray()) {
                int pair = i * circuit.terminals().size() + j;
                double[] second = equation.boundaries().gather(unit(j));
                for (Axis axis : geometry.axesWithFaces()) {
                    Side low = Side.low(axis);
                    Expression drops = drop(unit(i), low).times(drop(unit(j), low));
                    sums.add(
                            Sum.SIEMENS,
                            pair,
                            chunk.sums(equation.conduction().conductance(low).times(drops))
                                    .get(0));
                }
                sums = sums.merge(overTerminals(
                        terminal -> pair,
                        (terminal, cell) ->
                                (first[cell] - (terminal == i ? 1 : 0)) * (second[cell] - (terminal == j ? 1 : 0))));
            }
        }
        return sums;
    }

    /** Takes the whole grid's {@link #measure}, as a symmetric matrix with zeros for the ground. */
    void take(double[][] matrix) {
        conductances = matrix;
        heatedAt = new double[0];
    }

    /** The terminals' voltages above the ground's. Those that are not given follow from their currents, by elimination. */
    double[] volts(double[] drives) {
        int count = drives.length;
        double[][] rows = new double[count][];
        for (int i = 0; i < count; i++) {
            boolean isGiven = circuit.terminals().get(i).holdsVoltage();
            rows[i] = Arrays.copyOf(isGiven ? new double[0] : conductances[i], count + 1);
            rows[i][i] += isGiven ? 1 : 0;
            rows[i][count] = drives[i] - (isGiven ? drives[circuit.ground()] : 0);
        }
        for (int pivot = 0; pivot < count; pivot++) {
            for (int i = 0; i < count; i++) {
                double factor = i == pivot ? 0 : rows[i][pivot] / rows[pivot][pivot];
                for (int j = pivot; j <= count; j++) {
                    rows[i][j] -= factor * rows[pivot][j];
                }
            }
        }
        return IntStream.range(0, count)
                .mapToDouble(i -> rows[i][count] / rows[i][i])
                .toArray();
    }

    /** The voltage or the current that the user gave each terminal. */
    double[] drives(Sampler sampler) {
        return circuit.terminals().stream()
                .mapToDouble(terminal -> sampler.value(terminal.drive(), ValueRange.FINITE))
                .toArray();
    }

    @Override
    public Expression watts(Sampler sampler) {
        if (isStale) {
            assemble();
        }
        double[] volts = volts(drives(sampler));
        if (!Arrays.equals(volts, heatedAt)) {
            release(volts);
            heatedAt = volts;
        }
        return HEAT;
    }

    /** After a restore, σ is taken again once the temperatures are back. */
    void forget() {
        isStale = true;
    }

    /** A face's K Δφ² goes to its two cells as their halves resist, and that of a terminal's face to its one. */
    private void release(double[] volts) {
        Field potential = TERMS.unknown();
        chunk.assign(potential, Expression.of(0));
        circuit.live()
                .forEach(live ->
                        chunk.assign(potential, potential.plus(unit(live).times(volts[live]))));
        double[] inside = equation.boundaries().gather(potential);
        onTerminals(HEAT, (terminal, cell) -> (inside[cell] - volts[terminal]) * (inside[cell] - volts[terminal]));
        for (Side side : geometry.axesWithFaces().stream()
                .flatMap(axis -> Side.of(axis).stream())
                .toList()) {
            Expression watts = equation.conduction()
                    .conductance(side)
                    .times(drop(potential, side).squared());
            chunk.assign(HEAT, HEAT.plus(watts.times(ownShare(side))));
        }
    }

    /** A cut cell that counts as an insulator may pass some current, but the heat is its neighbour's. */
    private Expression ownShare(Side side) {
        Expression here = equation.conduction().conductivity(side.axis());
        Expression there = here.beyond(side);
        Expression own = geometry.span(side).times(there);
        Expression other = geometry.span(side.opposite()).beyond(side).times(here);
        return own.over(own.plus(other))
                .where(there, Expression.of(1))
                .where(here, Expression.of(0).where(there, Expression.of(0.5)));
    }

    private static Expression drop(Field potential, Side side) {
        return potential.minus(potential.beyond(side));
    }

    /** Sets a field to each cell's sum of a value, weighted by the conductances of its faces on terminals. */
    private void onTerminals(Field field, FaceValue value) {
        int[] cells = geometry.boundaryFaces().cells();
        double[] sums = new double[cells.length];
        equation.boundaries().forEachGroup((condition, faces, first) -> {
            for (int face = 0; face < faces.size(); face++) {
                int cell = first + faces.cells()[face];
                sums[cell] += siemens(condition, faces, face) * value.of(faces.boundary(), cell);
            }
        });
        chunk.assign(field, Expression.of(0));
        chunk.workspace().scatterAdd(field, cells, sums);
    }

    /** The same sum over the chunk's own faces, under an index for each terminal. */
    private Reductions overTerminals(IntUnaryOperator index, FaceValue value) {
        return equation.boundaries().reduce(sums -> (condition, faces, first) -> {
            ExactSum sum = sums.sum(Sum.SIEMENS, index.applyAsInt(faces.boundary()));
            faces.own().stream()
                    .forEach(face -> sum.add(
                            siemens(condition, faces, face) * value.of(faces.boundary(), first + faces.cells()[face])));
        });
    }

    private static double siemens(BoundaryCondition condition, BoundaryFaces.Group faces, int face) {
        return faces.areas()[face] * condition.robin(face, 0).conductance();
    }

    private double[] temperatures(Box box) {
        return chunk.read(Field.U.plus(thermal.reference()), box);
    }
}
