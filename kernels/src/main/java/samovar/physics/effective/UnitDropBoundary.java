package samovar.physics.effective;

import java.io.Serializable;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import samovar.chunk.Chunk;
import samovar.device.Expression;
import samovar.device.Field;
import samovar.grid.Axis;
import samovar.grid.Grid;
import samovar.grid.Side;
import samovar.grid.Spacing;
import samovar.physics.connectivity.ConnectedParts;
import samovar.physics.connectivity.PartMarks;
import samovar.physics.equation.Conduction;
import samovar.physics.equation.DiffusionEquation;
import samovar.physics.equation.EquationFields;
import samovar.physics.equation.ModelStatistics;
import samovar.physics.equation.Reductions;
import samovar.physics.equation.RobinCoefficients;
import samovar.physics.integral.Moment;
import samovar.physics.model.Boundary;
import samovar.physics.model.Face;
import samovar.physics.model.HeatModel;
import samovar.physics.model.Origin;
import samovar.physics.model.Quantity;
import samovar.reduce.ExactSum;

/**
 * A sample between a plate at u = 1 on the low end of an axis and one at u = 0 on the high end. The plates take the
 * place of that axis's seam, if it is periodic. Only the parts that touch both carry heat. The others are left out of
 * the operator, which is then definite on every cell that it couples.
 */
record UnitDropBoundary(Grid grid, Axis axis) implements Serializable {
    private static final int HOT = 1;
    private static final int COLD = 2;
    /** The marks of a part that joins the plates. */
    private static final int SPANS = HOT | COLD;
    /** The plates of each axis have their own bits among the marks of a part. */
    private static final int MARK_BITS = 2;

    /** What is summed over the faces on each plate. */
    private enum OnPlates {
        FLOW,
        DISSIPATION
    }

    double length() {
        return extent(axis);
    }

    double volume() {
        return extent(Axis.X) * extent(Axis.Y) * extent(Axis.Z);
    }

    /** Whether the plates cut no seam. They then leave the sample as it is, and its parts serve all such axes. */
    boolean leaveSampleWhole() {
        return !grid.shape().wraps(axis);
    }

    /** Brings a chunk's conductances up to date, and marks the cells that conduct to a plate on each axis. */
    List<Expression> marks(Chunk chunk) {
        DiffusionEquation equation = attach(chunk);
        equation.updateConduction(Moment.at(0));
        return Side.ALL.stream()
                .map(end -> Expression.of(0)
                        .where(
                                equation.geometry().isInside(end),
                                equation.conduction().conductivity(end.axis())))
                .toList();
    }

    boolean areJoined(PartMarks parts) {
        return parts.hasPart(SPANS << shift(), 0);
    }

    /**
     * Sets the equation and the first guess of a chunk whose parts have been found. The guess is the answer for a uniform
     * sample, so that the first residual, by which the solver judges, comes from the structure alone. A part that touches
     * one plate has that plate's temperature, and one that touches none keeps the guess.
     */
    void load(Chunk chunk, ModelStatistics statistics) {
        DiffusionEquation equation = attach(chunk);
        equation.restrictTo(where(marks -> marks == SPANS));
        equation.update(Moment.at(0), statistics);

        chunk.assign(
                Field.U,
                where(marks -> marks == HOT).where(where(marks -> marks == HOT || marks == COLD), line(chunk)));
    }

    /** The answer for a uniform sample. */
    Expression line(Chunk chunk) {
        Spacing spacing = grid.spacing(axis);
        return chunk.profile(axis, cell -> (spacing.edge(spacing.cells()) - spacing.centre(cell)) / length());
    }

    /** Of a chunk's own cells, at the temperatures that it holds. */
    Flows measure(Chunk chunk) {
        DiffusionEquation equation = DiffusionEquation.of(chunk);
        Conduction conduction = equation.conduction();
        List<ExactSum> inside = chunk.sums(
                conduction.dissipation(), equation.geometry().volume().times(conduction.conductivity(axis)));
        double[] u = equation.boundaries().gather(Field.U);
        Reductions plates = equation.boundaries().reduce(sums -> (condition, faces, firstCell) -> {
            ExactSum flow = sums.sum(OnPlates.FLOW, faces.boundary());
            ExactSum dissipation = sums.sum(OnPlates.DISSIPATION, 0);
            faces.own().stream().forEach(face -> {
                double cell = u[firstCell + faces.cells()[face]];
                RobinCoefficients robin = condition.robin(face, cell);
                double drop = faces.side().high() ? cell : 1 - cell;
                flow.add(faces.areas()[face] * robin.conductance() * drop);
                dissipation.add(faces.areas()[face] * robin.conductance() * drop * drop);
            });
        });
        return new Flows(
                inside.get(0).merge(plates.sum(OnPlates.DISSIPATION, 0)),
                plates.sum(OnPlates.FLOW, 0),
                plates.sum(OnPlates.FLOW, 1),
                inside.get(1));
    }

    /** A part that touches no plate has none. */
    Expression temperature() {
        return Field.U.where(where(marks -> marks != 0), Expression.of(Double.NaN));
    }

    /** Gives a chunk the equation of its sample between these plates. */
    private DiffusionEquation attach(Chunk chunk) {
        DiffusionEquation earlier = DiffusionEquation.of(chunk);
        HeatModel sample = earlier.model();
        Set<Axis> seams =
                grid.periodic().stream().filter(other -> other != axis).collect(Collectors.toSet());
        HeatModel between = sample.on(new Grid(grid.spacings(), seams, grid.coordinates()))
                .within(Side.of(axis).stream()
                        .map(end -> plate(end, sample.regionsOrigin()))
                        .toList());
        return DiffusionEquation.attach(earlier.geometry().boundedBy(between), between, 0, EquationFields.INSTANT);
    }

    private static Boundary plate(Side end, Origin origin) {
        Face face = Face.wall(end.axis(), end.high());
        return new Boundary(
                face.label(), face, null, new Quantity.Constant(end.high() ? 0 : 1, origin), null, null, null, origin);
    }

    /** 1 in the cells whose part touches such of these plates. */
    private Expression where(IntPredicate touches) {
        return ConnectedParts.where(marks -> touches.test(plates(marks)));
    }

    private int plates(int marks) {
        return (marks >> shift()) & SPANS;
    }

    private int shift() {
        return MARK_BITS * axis.ordinal();
    }

    private double extent(Axis along) {
        Spacing spacing = grid.spacing(along);
        return spacing.edge(spacing.cells()) - spacing.edge(0);
    }
}
