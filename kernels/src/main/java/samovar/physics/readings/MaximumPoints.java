package samovar.physics.readings;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import samovar.device.Expression;
import samovar.device.Field;
import samovar.grid.Axis;
import samovar.grid.Box;
import samovar.grid.Side;
import samovar.physics.equation.DiffusionEquation;
import samovar.physics.geometry.CellGeometry;
import samovar.physics.integral.Moment;

/**
 * A chunk's own points among which {@link Readings} finds one maximum: cells' centres, the faces on which a region ends,
 * and surfaces. In a linear model, the u of each is affine in the field.
 */
public final class MaximumPoints {
    /** Some places in a box, at which an expression is read. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Layer(Expression value, Box box, int[] places) {}

    private final DiffusionEquation equation;
    private final int region;
    private final List<Layer> layers = new ArrayList<>();

    /**
     * @param region a named one, or −1 for all the solid
     * @param isThin as {@link Readings#isThin} says
     */
    public MaximumPoints(DiffusionEquation equation, int region, boolean isThin) {
        this.equation = equation;
        this.region = region;
        CellGeometry geometry = equation.geometry();
        Field u = equation.fields().unknown();
        Box own = equation.chunk().own();
        if (region < 0) {
            add(u, own, geometry.solid());
            return;
        }
        Box part = geometry.reach(region).intersect(own);
        Expression volume = geometry.volumeIn(region);
        Expression inside = geometry.hasGuests(region) && !isThin ? geometry.isAtHome(region) : volume;
        add(u, part, inside);
        for (Axis axis : isThin ? List.<Axis>of() : geometry.axesWithFaces()) {
            for (Side side : Side.of(axis)) {
                // A face between two whole cells of the region is no hotter than both.
                Expression ends = geometry.placed().hasCuts()
                        ? inside
                        : Expression.of(0).where(geometry.beyond(inside, side), inside);
                add(
                        u.plus(equation.conduction().riseToFace(side)),
                        part,
                        ends.where(equation.conduction().conductance(side)));
            }
        }
    }

    /** Has the equation's surfaces follow the field that the chunk now holds. */
    public static void readSurfaces(DiffusionEquation equation) {
        SurfaceReadings.of(equation).read(equation, Moment.at(0));
    }

    /** The u of each, always in the same order. The surfaces must have been read. */
    public double[] values() {
        DoubleStream inCells = layers.stream().flatMapToDouble(layer -> {
            double[] overBox = equation.chunk().read(layer.value, layer.box);
            return Arrays.stream(layer.places).mapToDouble(place -> overBox[place]);
        });
        return DoubleStream.concat(inCells, SurfaceReadings.of(equation).on(region))
                .toArray();
    }

    private void add(Expression value, Box box, Expression where) {
        if (box.isEmpty()) {
            return;
        }
        double[] marks = equation.chunk().read(where, box);
        int[] places =
                IntStream.range(0, marks.length).filter(at -> marks[at] > 0).toArray();
        if (places.length > 0) {
            layers.add(new Layer(value, box, places));
        }
    }
}
