package samovar.physics.equation;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import samovar.grid.Axis;
import samovar.grid.Box;
import samovar.grid.Grid;
import samovar.grid.Index;
import samovar.grid.Side;
import samovar.grid.Spacing;
import samovar.physics.geometry.BoundaryFaces;
import samovar.physics.geometry.CellMetrics;
import samovar.physics.geometry.Surface;
import samovar.physics.integral.Lattice;
import samovar.physics.integral.Moment;
import samovar.physics.model.Boundary;
import samovar.physics.model.Dissolved;
import samovar.physics.model.Face;
import samovar.physics.model.Quantity;
import samovar.physics.model.Solid;
import samovar.physics.model.ValueRange;
import samovar.physics.model.Zone;
import samovar.physics.shape.Brick;

/**
 * Evaluates quantities on the host at one moment, and reports the values that are used and out of range. */
public final class Sampler {
    private static final double[] NONE = {};
    private static final Box ONE = Box.of(Index.ONE);

    private final Grid grid;
    private final Moment moment;
    private final Function<Box, double[]> temperatures;
    private final Consumer<Fault> faults;
    private final Quadratures quadratures;

    /** A quantity over a box. Only the values that are asked for are checked: it may be anything elsewhere. */
    public final class Values {
        private final Quantity quantity;
        private final ValueRange range;
        private final Box cells;
        private final Lattice lattice;

        private final double[] temperature;
        private final double[] values;
        private int firstFault = Integer.MAX_VALUE;

        private Values(Quantity quantity, ValueRange range, Box box, Lattice lattice, Zone domain, Moment when) {
            this.quantity = quantity;
            this.range = range;
            this.cells = isUniform(quantity) ? Box.around(box.lo()) : box;
            this.lattice = lattice;
            temperature = followsTemperature() ? temperatures.apply(box) : NONE;
            values = quantity instanceof Quantity.Constant constant
                    ? new double[] {constant.value()}
                    : quadratures.of(quantity, domain).means(lattice, cells, when, temperature);
        }

        private boolean followsTemperature() {
            return quantity.dependsOn(Quantity.Variable.TEMPERATURE);
        }

        public double at(int at) {
            int place = values.length == 1 ? 0 : at;
            double value = values[place];
            if (!range.accepts(value) && place < firstFault) {
                firstFault = place;
                faults.accept(fault(place));
            }
            return value;
        }

        private Fault fault(int at) {
            Index cell = isUniform(quantity) ? Index.ZERO : cells.cell(at);
            List<String> where = new ArrayList<>();
            if (quantity.dependsOn(Quantity.Variable.SPACE)) {
                Zone place = lattice.hull(Box.around(cell));
                where.add(CellMetrics.describe(grid.axes().stream()
                        .map(axis -> place.middle(axis.ordinal()))
                        .toList()));
            }
            if (quantity.dependsOn(Quantity.Variable.TIME)) {
                where.add("t = " + CellMetrics.describe(moment.time()));
            }
            if (followsTemperature()) {
                where.add(describe(quantity, temperature[at]));
            }
            String found = CellMetrics.describe(values[at] / (quantity instanceof Dissolved law ? law.factor() : 1))
                    + (where.isEmpty() ? "" : " at " + String.join(", ", where));
            return new Fault(
                    cell,
                    quantity.origin(),
                    "found " + found + "; it must be " + range.wording(),
                    followsTemperature());
        }
    }

    /** Takes what gives T over a box in one piece of the window; only quantities that depend on it ask. */
    Sampler(
            Grid grid,
            Moment moment,
            Function<Box, double[]> temperatures,
            Consumer<Fault> faults,
            Quadratures quadratures) {
        this.grid = grid;
        this.moment = moment;
        this.temperatures = temperatures;
        this.faults = faults;
        this.quadratures = quadratures;
    }

    /** At time 0, with one temperature everywhere, and refusing nothing. */
    static Sampler unchecked(Grid grid, double temperature) {
        return new Sampler(
                grid,
                Moment.at(0),
                box -> DoubleStream.generate(() -> temperature)
                        .limit(box.cells())
                        .toArray(),
                fault -> {},
                new Quadratures(grid));
    }

    /** At other temperatures, given over a box. */
    Sampler at(Box box, double[] others) {
        Function<Box, double[]> part = wanted -> {
            double[] values = new double[wanted.length()];
            Box.copy(others, box, values, wanted);
            return values;
        };
        return new Sampler(grid, moment, part, faults, quadratures);
    }

    /** The same, but refusing nothing. */
    Sampler unchecked() {
        return new Sampler(grid, moment, temperatures, fault -> {}, quadratures);
    }

    void report(Fault fault) {
        faults.accept(fault);
    }

    /** Reports a quantity of T alone at a cell whose temperature the device has found it unfit for. */
    void reportAt(Quantity quantity, ValueRange range, Index cell) {
        Values there = atCentres(quantity, range, Box.around(cell));
        if (range.accepts(there.at(0))) {
            faults.accept(new Fault(
                    cell,
                    quantity.origin(),
                    "cannot be followed as far as " + describe(quantity, there.temperature[0]),
                    true));
        }
    }

    private static String describe(Quantity quantity, double temperature) {
        return quantity instanceof Dissolved law
                ? "c = " + CellMetrics.describe(law.concentration(temperature))
                : "T = " + CellMetrics.describe(temperature);
    }

    /** Whether it has one value for all the cells. */
    static boolean isUniform(Quantity quantity) {
        return !quantity.dependsOn(Quantity.Variable.SPACE) && !quantity.dependsOn(Quantity.Variable.TEMPERATURE);
    }

    /** The value of a quantity that {@linkplain #isUniform is uniform}. */
    public double value(Quantity quantity, ValueRange range) {
        return atCentres(quantity, range, ONE).at(0);
    }

    /** The same for a load, which a step takes as its integral. */
    double load(Quantity quantity) {
        return inCells(quantity, ValueRange.FINITE, new Solid.Everywhere(), ONE).at(0);
    }

    /** The mean of a solid's load or initial temperature over each cell or, if the solid is a box, over their overlap. */
    Values inCells(Quantity quantity, ValueRange range, Solid solid, Box box) {
        return new Values(
                quantity,
                range,
                box,
                Lattice.ofCells(grid, quadratures.within(solid)),
                quadratures.core(solid),
                moment);
    }

    /** The mean of a flux over each of a boundary's faces. */
    IntToDoubleFunction overFaces(Quantity flux, Boundary boundary, BoundaryFaces.Group faces) {
        if (faces.surfaces().isEmpty() || isUniform(flux)) {
            return byFace(overSides(flux, boundary, faces.box(), faces.side()), faces);
        }
        return face -> {
            Surface surface = faces.surfaces().get(face);
            return mean(flux, ValueRange.FINITE, new Solid.Everywhere(), surface.cell(), surface.section(grid));
        };
    }

    private Values overSides(Quantity flux, Boundary boundary, Box box, Side side) {
        Zone patch = quadratures.within(Objects.requireNonNullElse(boundary.patch(), new Solid.Everywhere()));
        int across = side.axis().ordinal();
        Zone all = Zone.of(grid);
        Lattice faces = Lattice.ofCells(grid, patch.with(across, all.low(across), all.high(across)))
                .faces(side);
        double wall = side.high() ? all.high(across) : all.low(across);
        return boundary.face() == Face.wall(side.axis(), side.high())
                ? new Values(
                        flux,
                        ValueRange.FINITE,
                        box,
                        faces.only(side.layer(grid.shape().box())),
                        patch.with(across, wall, wall),
                        moment)
                : new Values(flux, ValueRange.FINITE, box, faces, patch, moment);
    }

    /** The mean of a solid's load or initial temperature over any box in a cell. It may be flat, down to a point. */
    double mean(Quantity quantity, ValueRange range, Solid solid, Index cell, Brick part) {
        Lattice lattice = new Lattice(
                null, (axis, any) -> part.low()[axis.ordinal()], (axis, any) -> part.high()[axis.ordinal()]);
        return new Values(quantity, range, Box.around(cell), lattice, quadratures.core(solid), moment).at(0);
    }

    Values atCentres(Quantity quantity, ValueRange range, Box box) {
        return at(quantity, range, box, axis -> CellMetrics.along(box, axis, grid.spacing(axis)::centre));
    }

    /** At the point of each of a boundary's faces that is nearest its cell's unknown. */
    IntToDoubleFunction onFaces(Quantity quantity, ValueRange range, BoundaryFaces.Group faces) {
        if (!faces.surfaces().isEmpty() && !isUniform(quantity)) {
            return face -> {
                Surface surface = faces.surfaces().get(face);
                double[] foot = surface.foot(grid);
                return at(quantity, range, Box.around(surface.cell()), axis -> new double[] {foot[axis.ordinal()]})
                        .at(0);
            };
        }
        Side side = faces.side();
        Spacing across = grid.spacing(side.axis());
        IntToDoubleFunction edge = cell -> across.edge(side.high() ? cell + 1 : cell);
        Function<Axis, double[]> positions =
                axis -> CellMetrics.along(faces.box(), axis, axis == side.axis() ? edge : grid.spacing(axis)::centre);
        return byFace(at(quantity, range, faces.box(), positions), faces);
    }

    /** The same on one face, at a temperature of its own. */
    double onFace(Quantity quantity, ValueRange range, BoundaryFaces.Group faces, int face, double temperature) {
        Box cell = Box.around(faces.box().cell(faces.places()[face]));
        double[] point = faces.point(face, grid);
        return at(cell, new double[] {temperature})
                .at(quantity, range, cell, axis -> new double[] {point[axis.ordinal()]})
                .at(0);
    }

    private static IntToDoubleFunction byFace(Values values, BoundaryFaces.Group faces) {
        return face -> values.at(faces.places()[face]);
    }

    /** At any positions, one for each of the box's cells on each axis. */
    public Values at(Quantity quantity, ValueRange range, Box box, Function<Axis, double[]> positions) {
        return new Values(
                quantity, range, box, Lattice.ofPoints(box, positions), Zone.of(grid), moment.ofCoefficients());
    }
}
