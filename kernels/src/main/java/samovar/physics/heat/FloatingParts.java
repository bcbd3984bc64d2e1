package samovar.physics.heat;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import samovar.chunk.Chunk;
import samovar.chunk.Chunks;
import samovar.device.Expression;
import samovar.device.Field;
import samovar.device.Operator;
import samovar.grid.Axis;
import samovar.grid.Index;
import samovar.grid.Side;
import samovar.physics.Diffusant;
import samovar.physics.connectivity.ConnectedParts;
import samovar.physics.connectivity.PartMarks;
import samovar.physics.equation.DiffusionEquation;
import samovar.physics.equation.EnthalpyLaw;
import samovar.physics.equation.EquationFields;
import samovar.physics.equation.ModelStatistics;
import samovar.physics.equation.Reductions;
import samovar.physics.geometry.CellMetrics;
import samovar.physics.integral.Moment;
import samovar.physics.model.HeatModel;
import samovar.physics.model.Material;
import samovar.physics.model.Origin;
import samovar.reduce.ExactSum;
import samovar.reduce.Extreme;

/**
 * The connected parts that nothing ties to a temperature. One has a steady state only if its loads balance, and then has
 * many, which differ by a constant. So a solve holds one of its cells, and the part is then shifted until it has the heat
 * that it started with. A part that is unheated and uniform is left out as it is.
 */
final class FloatingParts implements Serializable {
    private static final long serialVersionUID = 1;

    /** Says what each cell belongs to. */
    static final Field PARTS = Field.ofLabels("floating-parts");

    // The marks of a connected part.
    private static final int ANCHORED = 1;
    private static final int HEATED = 2;
    private static final int UNEVEN = 4;

    // The labels of cells. Each part that is solved has two more: for its body, and for the cell that is held.
    private static final int TIED = 0;
    private static final int IDLE = 1;
    private static final int WAITING = 2;
    private static final int WAITING_HEATED = 3;
    private static final int FIRST_PART = 4;

    /** Each takes a search of the grid. */
    private static final int MOST_PARTS = 64;

    /** The net load may be this share of the gross: the error of their integrals. */
    private static final double BALANCED = 1e-6;

    private static final int MOST_SHIFTS = 200;

    /** What is summed over a part. */
    private enum Total {
        NET,
        GROSS,
        HEAT,
        CAPACITY
    }

    private final HeatModel model;

    /** What each part that is solved started with. */
    private final List<Double> heats = new ArrayList<>();

    private final boolean floats;

    /** Finds them, and refuses one that has no steady state. A few jobs, and a few more for each part that is solved. */
    FloatingParts(Chunks chunks, HeatModel model, ModelStatistics statistics, Moment moment) {
        this.model = model;
        if (ConnectedParts.isOnePiece(model)
                && chunks.apply(chunk -> chunk.maxima(
                                                marks(chunk, statistics, moment).get(0))
                                        .get(0))
                                .value()
                        > 0) {
            floats = false;
            return;
        }
        PartMarks parts = ConnectedParts.find(chunks, model, Operator.MAIN, chunk -> marks(chunk, statistics, moment));
        floats = parts.hasPart(0, ANCHORED);
        if (!floats) {
            return;
        }
        double[] labels = IntStream.range(0, 2 * UNEVEN)
                .mapToDouble(marks -> (marks & ANCHORED) != 0
                        ? TIED
                        : (marks & HEATED) != 0 ? WAITING_HEATED : marks == UNEVEN ? WAITING : IDLE)
                .toArray();
        chunks.run(chunk -> chunk.assign(PARTS, EquationFields.MARKS.lookUp(labels)));
        while (parts.hasPart(HEATED, ANCHORED) || parts.hasPart(UNEVEN, ANCHORED)) {
            Extreme next = chunks.apply(
                    chunk -> chunk.maxima(PARTS.where(Expression.of(FIRST_PART).minus(PARTS)))
                            .get(0));
            if (next.value() < WAITING || (next.value() == WAITING && heats.size() == MOST_PARTS)) {
                break;
            }
            take(chunks, next.cell());
        }
    }

    /** Leaves the idle parts out of the chunks' equations, and holds a cell of each of the others. */
    void hold(Chunks chunks) {
        if (floats) {
            double[] held = table(label -> label >= FIRST_PART && label % 2 == 1);
            double[] solved = table(label -> label == TIED || label >= FIRST_PART);
            chunks.run(chunk -> {
                DiffusionEquation.of(chunk).restrictTo(PARTS.lookUp(solved));
                DiffusionEquation.of(chunk).hold(PARTS.lookUp(held));
            });
        }
    }

    /** Lets go of those cells, so that the balance of energy shows what they took. */
    void release(Chunks chunks) {
        if (!heats.isEmpty()) {
            chunks.run(chunk -> DiffusionEquation.of(chunk).hold(Expression.of(0)));
        }
    }

    /** After a solve, gives each part its heat again. Newton's method, within a bracket, needs one step unless c varies. */
    void restoreHeat(Chunks chunks) {
        for (int part = 0; part < heats.size(); part++) {
            double[] cells = cellsOf(part);
            double low = Double.NEGATIVE_INFINITY;
            double high = Double.POSITIVE_INFINITY;
            double shift = 0;
            for (int step = 0; step < (EnthalpyLaw.isLinear(model) ? 1 : MOST_SHIFTS); step++) {
                Reductions totals = totals(chunks, cells, shift);
                double next = shift + (heats.get(part) - totals.total(Total.HEAT, 0)) / totals.total(Total.CAPACITY, 0);
                if (Math.abs(next - shift) <= 1e-14 * Math.max(1, Math.abs(shift))) {
                    break;
                }
                low = next > shift ? shift : low;
                high = next > shift ? high : shift;
                shift = low < next && next < high ? next : 0.5 * (low + high);
            }
            double found = shift;
            chunks.run(chunk ->
                    chunk.assign(Field.U, Field.U.plus(PARTS.lookUp(cells).times(found))));
        }
    }

    /** Labels the part that holds a cell. */
    private void take(Chunks chunks, Index cell) {
        ConnectedParts.find(chunks, model, Operator.MAIN, chunk -> List.of(only(chunk, cell)));
        int label = FIRST_PART + 2 * heats.size();
        chunks.run(chunk -> chunk.assign(PARTS, only(chunk, cell).plus(label).where(EquationFields.MARKS, PARTS)));
        Reductions totals = totals(chunks, cellsOf(heats.size()), 0);
        double net = totals.total(Total.NET, 0);
        Origin origin = new Origin(model.regionsOrigin().place(), "boundaries");
        Diffusant what = model.diffusant();
        String part = "nothing " + what.either("cools", "drains") + " the part that holds "
                + CellMetrics.describe(model.grid(), cell) + " or fixes its " + what.quantity();
        if (Math.abs(net) > BALANCED * totals.total(Total.GROSS, 0)) {
            throw origin.refuse(part + ", and its loads add up to a net " + CellMetrics.describe(net)
                    + " " + what.flowUnit() + ", so it has no steady state."
                    + " Balance them, give it a boundary with "
                    + what.either("temperature, convection or radiation", "concentration or convection")
                    + ", or make the case"
                    + " transient, with time.end and an " + what.initialKey());
        }
        if (model.initialTemperature() == null
                && model.regions().stream().allMatch(region -> region.initialTemperature() == null)) {
            throw origin.refuse(part + ". Its loads balance, so it keeps the " + what.either("heat", "amount")
                    + " that it starts with: give a number as " + what.initialKey());
        }
        if (heats.size() == MOST_PARTS) {
            throw origin.refuse(part + ", and at most " + MOST_PARTS + " such parts may have loads");
        }
        heats.add(totals.total(Total.HEAT, 0));
    }

    private double[] cellsOf(int part) {
        return table(label -> (label - FIRST_PART) >> 1 == part);
    }

    /** 1 for each label that passes a test, and else 0. */
    private static double[] table(IntPredicate test) {
        return IntStream.range(0, FIRST_PART + 2 * (MOST_PARTS + 1))
                .mapToDouble(label -> test.test(label) ? 1 : 0)
                .toArray();
    }

    /** With U shifted. Where a material has no heat capacity, every cell's heat is its volume times its temperature. */
    private static Reductions totals(Chunks chunks, double[] cells, double shift) {
        return chunks.apply(chunk -> {
            DiffusionEquation equation = DiffusionEquation.of(chunk);
            Expression u = Field.U.plus(shift);
            Expression load = equation.fields().load();
            Expression volume = equation.geometry().volume();
            EnthalpyLaw law =
                    equation.model().materials().stream().allMatch(Material::storesHeat) ? equation.enthalpy() : null;
            List<ExactSum> sums = chunk.sums(Stream.of(
                            load,
                            load.abs(),
                            law == null ? volume.times(u) : law.capacity().times(law.level(u)),
                            law == null ? volume : law.capacity().times(law.slope(u)))
                    .map(term -> term.where(PARTS.lookUp(cells)))
                    .toArray(Expression[]::new));
            Reductions totals = new Reductions();
            Stream.of(Total.values()).forEach(total -> totals.add(total, 0, sums.get(total.ordinal())));
            return totals;
        });
    }

    private static Expression only(Chunk chunk, Index cell) {
        return Axis.ALL.stream()
                .map(axis -> chunk.profile(axis, n -> n == cell.get(axis) ? 1 : 0))
                .reduce(Expression.of(1), Expression::times);
    }

    /** A value that is out of range here is refused when the first stage is assembled. */
    private static List<Expression> marks(Chunk chunk, ModelStatistics statistics, Moment moment) {
        DiffusionEquation equation = DiffusionEquation.of(chunk);
        equation.update(moment, statistics);
        Expression ties = equation.fields().exchangeConductance();
        if (equation.model().flow() != null) {
            // A cell that does not conduct is tied to those upstream.
            Expression conducts = Side.ALL.stream()
                    .map(equation.conduction()::conductance)
                    .reduce(Expression.of(0), Expression::plus);
            ties = ties.where(
                    conducts, ties.plus(equation.advection().at(moment).inflow()));
        }
        return List.of(
                ties, equation.fields().load().abs(), equation.conduction().dissipation());
    }
}
