package samovar.physics.reduced;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import samovar.chunk.Chunk;
import samovar.chunk.Chunks;
import samovar.chunk.Halo;
import samovar.device.Expression;
import samovar.device.Field;
import samovar.device.Operator;
import samovar.grid.Box;
import samovar.grid.Side;
import samovar.physics.equation.Conduction;
import samovar.physics.equation.DiffusionEquation;
import samovar.physics.equation.ModelStatistics;
import samovar.physics.equation.Reductions;
import samovar.physics.geometry.CellGeometry;
import samovar.physics.integral.Moment;
import samovar.physics.model.HeatModel;
import samovar.physics.readings.Readings;
import samovar.reduce.Extreme;
import samovar.reduce.Summary;
import samovar.result.ResultField;
import samovar.result.ResultField.Kind;

/**
 * How the chunks of a linear model answer changes of power. With u = u₀ + w, where u₀ is what they hold at first,
 *
 * <pre>C dw/dt = −K w + B p,    w(0) = 0.</pre>
 *
 * K includes the boundaries. The inputs p are the extra watts of some regions, the ports, and last of all a constant 1,
 * whose column of B is the drift: the watts that each cell gains at u₀.
 */
final class LinearResponse implements Serializable {
    private static final long serialVersionUID = 1;

    private static final Field START = Field.of("reduced.start");
    private static final Field EXCHANGE = Field.of("reduced.exchange");
    private static final Field DRIFT = Field.of("reduced.drift");
    private static final Field CAPACITY = Field.of("reduced.capacity");
    private static final Field GUESS = Field.of("reduced.guess");
    static final List<Field> FIELDS = List.of(START, EXCHANGE, DRIFT, CAPACITY, GUESS);

    /** Readings are differences from those of u₀, which round away none of a field that is this large. */
    private static final double MAGNIFIED = 0x1p30;

    private enum Measure {
        PRODUCT,
        INPUT,
        SIZE,
        WARMING,
        HEAT
    }

    /** The largest sizes of a solve's answer, and of its difference from the guess. */
    record Sizes(double answer, double correction) {}

    /** The readings of a state, and the heat that it has stored since u₀. */
    record Inspection(Readings readings, Reductions found) implements Summary<Inspection> {
        @Override
        public Inspection merge(Inspection other) {
            return new Inspection(readings.merge(other.readings), found.merge(other.found));
        }

        double storedHeat() {
            return found.total(Measure.HEAT, 0);
        }
    }

    private final HeatModel model;
    private final ModelStatistics statistics;
    private final int[] ports;
    private final List<ResultField> outputs;
    private final double drift;

    /**
     * Takes over chunks that hold the model's equation, with nothing in it that varies.
     *
     * @param ports places in the model's regions
     * @param storesHeat if not, ρc is taken as 1
     */
    LinearResponse(Chunks chunks, HeatModel model, int[] ports, boolean storesHeat) {
        ModelStatistics scanned = ModelStatistics.of(chunks, model);
        this.model = model;
        this.statistics = scanned;
        this.ports = ports.clone();
        this.outputs = linear(Readings.take(chunks, scanned, 0));
        this.drift = chunks.apply(chunk -> {
                    DiffusionEquation equation = DiffusionEquation.of(chunk);
                    CellGeometry geometry = equation.geometry();
                    chunk.assign(START, Field.U);
                    chunk.assign(EXCHANGE, equation.fields().exchangeConductance());
                    chunk.assign(DRIFT, equation.fields().load().minus(lost(chunk)));
                    chunk.assign(CAPACITY, storesHeat ? equation.enthalpy().capacity() : geometry.volume());
                    chunk.attach(Basis.KEY, new Basis(chunk, geometry.solid()));
                    return chunk.sums(DRIFT).get(0);
                })
                .value();
    }

    ModelStatistics statistics() {
        return statistics;
    }

    /** The readings that are linear in T, with their values at u₀: means, probes and heat flows. */
    List<ResultField> outputs() {
        return outputs;
    }

    /** The watts that the whole solid gains at u₀. */
    double drift() {
        return drift;
    }

    /** For each port, the K/s at which a watt starts to raise its mean. */
    double[] warming(Chunks chunks) {
        Reductions found = chunks.apply(chunk -> overPorts(
                chunk, Measure.WARMING, share -> share.squared().over(CAPACITY).where(CAPACITY)));
        return totals(found, Measure.WARMING, 0, ports.length);
    }

    /** Makes the operator K + sC. */
    void shift(Chunks chunks, double s) {
        chunks.run(chunk -> chunk.assign(Operator.MAIN.diagonal(), EXCHANGE.plus(CAPACITY.times(s))));
    }

    /** Sets U to one sum of the basis, as a guess, and the right-hand side to B p and C times another sum. */
    void pose(Chunks chunks, double[] inputs, double[] guess, double[] stored) {
        chunks.run(chunk -> {
            Basis basis = chunk.attachment(Basis.KEY);
            basis.combine(guess, GUESS);
            basis.combine(stored, Field.B);
            chunk.assign(Field.B, Field.B.times(CAPACITY).plus(DRIFT.times(inputs[ports.length])));
            for (int port = 0; port < ports.length; port++) {
                if (inputs[port] != 0) {
                    chunk.assign(
                            Field.B, Field.B.plus(share(chunk, port).times(inputs[port])), bounds(chunk, ports[port]));
                }
            }
        });
        Halo.of(GUESS, Field.B).exchange(chunks);
        chunks.run(chunk -> chunk.assign(Field.U, GUESS));
    }

    /** After a solve: leaves its correction in U. */
    Sizes correct(Chunks chunks) {
        Reductions found = chunks.apply(chunk -> {
            List<Extreme> largest =
                    chunk.maxima(Field.U.abs(), Field.U.minus(GUESS).abs());
            chunk.assign(Field.U, Field.U.minus(GUESS));
            Reductions sizes = new Reductions();
            sizes.raise(Measure.SIZE, 0, largest.get(0));
            sizes.raise(Measure.SIZE, 1, largest.get(1));
            return sizes;
        });
        return new Sizes(
                found.maximum(Measure.SIZE, 0).orElseThrow().value(),
                found.maximum(Measure.SIZE, 1).orElseThrow().value());
    }

    /** Sets U to 1 in all the solid. A basis that holds this field conserves heat. */
    void fillEvenly(Chunks chunks) {
        chunks.run(chunk -> chunk.assign(Field.U, Expression.of(1).where(CAPACITY)));
    }

    /** Puts U, over its largest size, at a place in the basis, in place of all from there on, and measures it. */
    Projection.Column offer(Chunks chunks, int place, double size, double shift) {
        Inspection measured = chunks.apply(chunk -> {
            Basis basis = chunk.attachment(Basis.KEY);
            chunk.assign(Field.U, Field.U.times(1 / size));
            chunk.assign(GUESS, CAPACITY.times(Field.U));
            chunk.assign(Field.B, lost(chunk).plus(GUESS.times(shift)));
            basis.set(place, Field.U);
            Reductions found = basis.products(Measure.PRODUCT, Field.B, GUESS)
                    .merge(overPorts(chunk, Measure.INPUT, Field.U::times));
            found.add(
                    Measure.INPUT,
                    ports.length,
                    chunk.sums(DRIFT.times(Field.U)).get(0));
            chunk.assign(Field.U, START.plus(Field.U.times(MAGNIFIED)));
            return new Inspection(Readings.roughly(DiffusionEquation.of(chunk), statistics, Moment.at(0)), found);
        });
        List<ResultField> read = linear(measured.readings);
        double[] changes = new double[read.size()];
        Arrays.setAll(changes, n -> (value(read.get(n)) - value(outputs.get(n))) / MAGNIFIED);
        return new Projection.Column(
                totals(measured.found, Measure.PRODUCT, 0, place + 1),
                totals(measured.found, Measure.PRODUCT, place + 1, place + 1),
                totals(measured.found, Measure.INPUT, 0, ports.length + 1),
                changes);
    }

    /** Sets U to u₀ plus a sum of the basis, and reads it. One job. */
    Inspection inspect(Chunks chunks, double[] weights) {
        ModelStatistics figures = statistics;
        return visit(chunks, weights, chunk -> {
            Reductions heat = new Reductions();
            heat.add(
                    Measure.HEAT,
                    0,
                    chunk.sums(CAPACITY.times(Field.U.minus(START))).get(0));
            return new Inspection(Readings.of(DiffusionEquation.of(chunk), figures, Moment.at(0)), heat);
        });
    }

    /** The same with any reader. */
    <S extends Summary<S>> S visit(Chunks chunks, double[] weights, Chunks.Task<S> reader) {
        Halo halo = Halo.of(Field.U);
        return chunks.exchange(
                chunk -> {
                    chunk.attachment(Basis.KEY).combine(weights, Field.U);
                    chunk.assign(Field.U, START.plus(Field.U), chunk.own());
                    return halo.strips(chunk);
                },
                (chunk, messages) -> {
                    halo.fill(chunk, messages);
                    return reader.run(chunk);
                });
    }

    static double value(ResultField field) {
        return (Double) Objects.requireNonNull(field.value());
    }

    private List<ResultField> linear(Readings readings) {
        return readings.results(model, statistics).fields().stream()
                .filter(field -> field.kind() == Kind.PROBE
                        || field.kind() == Kind.HEAT_FLOW
                        || field.path().get(field.path().size() - 1).equals("mean"))
                .toList();
    }

    /** For each port, the sum of a function of its column of B. */
    private Reductions overPorts(Chunk chunk, Measure measure, UnaryOperator<Expression> term) {
        Reductions found = new Reductions();
        for (int port = 0; port < ports.length; port++) {
            Box part = bounds(chunk, ports[port]).intersect(chunk.own());
            if (!part.isEmpty()) {
                found.add(
                        measure,
                        port,
                        chunk.sums(part, term.apply(share(chunk, port))).get(0));
            }
        }
        return found;
    }

    /** The part of a port's power that each cell gets. */
    private Expression share(Chunk chunk, int port) {
        return DiffusionEquation.of(chunk)
                .geometry()
                .volumeIn(ports[port])
                .times(1 / statistics.regionVolume(ports[port]));
    }

    private static Box bounds(Chunk chunk, int region) {
        return DiffusionEquation.of(chunk).geometry().reach(region);
    }

    /** K U. */
    private static Expression lost(Chunk chunk) {
        Conduction conduction = DiffusionEquation.of(chunk).conduction();
        return Side.ALL.stream()
                .filter(side -> !conduction.conductance(side).is(0))
                .map(side -> conduction.conductance(side).times(Field.U.minus(Field.U.beyond(side))))
                .reduce(EXCHANGE.times(Field.U), Expression::plus);
    }

    private static double[] totals(Reductions found, Measure measure, int from, int count) {
        return IntStream.range(from, from + count)
                .mapToDouble(n -> found.total(measure, n))
                .toArray();
    }
}
