package samovar.physics.readings;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import samovar.chunk.Attachment;
import samovar.device.Expression;
import samovar.grid.Axis;
import samovar.grid.Box;
import samovar.grid.Grid;
import samovar.grid.Index;
import samovar.grid.Side;
import samovar.physics.Diffusant;
import samovar.physics.equation.BoundaryTerms;
import samovar.physics.equation.DiffusionEquation;
import samovar.physics.equation.EnthalpyLaw;
import samovar.physics.equation.FlowRates;
import samovar.physics.equation.Reductions;
import samovar.physics.equation.RobinCoefficients;
import samovar.physics.geometry.BoundaryFaces;
import samovar.physics.geometry.CellGeometry;
import samovar.physics.geometry.Footprint;
import samovar.physics.integral.Moment;
import samovar.physics.model.HeatModel;
import samovar.physics.shape.Facet;
import samovar.physics.shape.Vector3;
import samovar.reduce.ExactSum;
import samovar.reduce.Extreme;

/** What a chunk reads on its own boundary faces: the heat that passes, and the temperatures, which are a part's extremes. */
final class SurfaceReadings {
    /** How far behind a face, in widths of its cell, a region has to reach to have it. */
    private static final double SKIN = 1e-3;

    /** The W/K and the watts that a flow brings: through each boundary, and through all the faces where it enters. */
    private enum Carried {
        RATE,
        HEAT,
        ENTERING,
        ENTERING_HEAT
    }

    /** A group's faces that lie on a named region. */
    @SuppressWarnings("ArrayRecordComponent")
    private record OnRegion(int region, int[] faces) {}

    private final Grid grid;
    private final List<BoundaryFaces.Group> groups = new ArrayList<>();
    private final Map<BoundaryFaces.Group, List<OnRegion>> regions = new IdentityHashMap<>();
    private final Map<BoundaryFaces.Group, double[]> latest = Collections.synchronizedMap(new IdentityHashMap<>());
    private Spot hottest = Spot.NONE;
    private Spot coldest = Spot.NONE;

    private SurfaceReadings(CellGeometry geometry, HeatModel model) {
        grid = model.grid();
        int[] named = IntStream.range(0, model.regions().size())
                .filter(n -> model.regions().get(n).name() != null)
                .toArray();
        for (BoundaryFaces.Tile tile : geometry.boundaryFaces().tiles()) {
            groups.addAll(tile.groups());
            int[] near = IntStream.of(named)
                    .filter(n -> !geometry.reach(n).intersect(tile.box()).isEmpty())
                    .toArray();
            tile.groups()
                    .forEach(group -> regions.put(
                            group,
                            IntStream.of(near)
                                    .mapToObj(n -> new OnRegion(n, facesOn(geometry, n, group)))
                                    .filter(on -> on.faces.length > 0)
                                    .toList()));
        }
    }

    static SurfaceReadings of(DiffusionEquation equation) {
        return equation.chunk()
                .attachment(
                        new Attachment<>(
                                SurfaceReadings.class,
                                equation.fields().operator().name()),
                        () -> new SurfaceReadings(equation.geometry(), equation.model()));
    }

    /** The u at the last reading on each face of a named region, or with −1 on every face. */
    DoubleStream on(int region) {
        return groups.stream().filter(latest::containsKey).flatMapToDouble(group -> {
            double[] surfaces = Objects.requireNonNull(latest.get(group));
            IntStream faces = region < 0
                    ? group.own().stream()
                    : Objects.requireNonNull(regions.get(group)).stream()
                            .filter(on -> on.region == region)
                            .flatMapToInt(on -> IntStream.of(on.faces));
            return faces.mapToDouble(face -> surfaces[face]);
        });
    }

    /** The largest u on any face at the last reading. */
    Spot hottest() {
        return hottest;
    }

    /** The largest −u. */
    Spot coldest() {
        return coldest;
    }

    /** What {@link #heatFlow} needs, and each region's largest u. */
    Reductions read(DiffusionEquation equation, Moment time) {
        BoundaryTerms boundaries = equation.boundaries();
        double[] u = boundaries.gather(equation.fields().unknown());
        Map<Side, double[]> inflows = new HashMap<>();
        boolean flows = equation.model().flow() != null;
        double[] labels = flows ? boundaries.gather(CellGeometry.MATERIALS) : u;
        EnthalpyLaw law = flows ? equation.enthalpy() : null;
        if (flows) {
            FlowRates rates = equation.advection().at(time);
            Side.ALL.forEach(side -> inflows.put(
                    side,
                    boundaries.gather(
                            Expression.of(0).where(equation.geometry().solidBeyond(side), rates.inflow(side)))));
        }
        hottest = Spot.NONE;
        coldest = Spot.NONE;
        return boundaries.reduce(found -> (condition, faces, firstCell) -> {
            ExactSum heat = found.sum(Readings.Reading.HEAT_FLOW, faces.boundary());
            double[] inflow = inflows.get(faces.side());
            double[] surfaces = new double[faces.size()];
            latest.put(faces, surfaces);
            for (int face = faces.own().nextSetBit(0);
                    face >= 0;
                    face = faces.own().nextSetBit(face + 1)) {
                int cell = firstCell + faces.cells()[face];
                RobinCoefficients robin = condition.robin(face, u[cell]);
                double surface = robin.surface(u[cell]) + 0.0;
                surfaces[face] = condition.reading(face, surface);
                heat.add(faces.areas()[face] * robin.inflow(u[cell]));
                if (inflow != null && law != null) {
                    carry(
                            found,
                            faces.boundary(),
                            faces.share(face, grid) * inflow[cell],
                            law.level((int) labels[cell], inflow[cell] > 0 ? surface : u[cell]));
                }
            }
            for (OnRegion on : Objects.requireNonNull(regions.get(faces))) {
                found.raise(
                        Readings.Reading.RISE,
                        on.region,
                        largest(faces, IntStream.of(on.faces), surfaces, 1).extreme());
            }
            take(largest(faces, faces.own().stream(), surfaces, 1), largest(faces, faces.own().stream(), surfaces, -1));
        });
    }

    /** The watts that enter through a boundary. A flow's count from the mean of all that flows in, but a species' from c = 0. */
    static double heatFlow(Reductions sums, int boundary, Diffusant diffusant, double reference) {
        double entering = sums.total(Carried.ENTERING, 0);
        double inlet = diffusant == Diffusant.SPECIES
                ? -reference
                : entering == 0 ? 0 : sums.total(Carried.ENTERING_HEAT, 0) / entering;
        return sums.total(Readings.Reading.HEAT_FLOW, boundary)
                + (sums.total(Carried.HEAT, boundary) - inlet * sums.total(Carried.RATE, boundary));
    }

    private static void carry(Reductions sums, int boundary, double rate, double level) {
        sums.sum(Carried.RATE, boundary).add(rate);
        sums.sum(Carried.HEAT, boundary).add(rate * level);
        if (rate > 0) {
            sums.sum(Carried.ENTERING, 0).add(rate);
            sums.sum(Carried.ENTERING_HEAT, 0).add(rate * level);
        }
    }

    private synchronized void take(Spot hot, Spot cold) {
        hottest = hottest.merge(hot);
        coldest = coldest.merge(cold);
    }

    /** The sides of whole cells are in the cells' order, so the first of equals wins among them. */
    private Spot largest(BoundaryFaces.Group group, IntStream faces, double[] surfaces, int sign) {
        int[] among = faces.toArray();
        double most = Double.NEGATIVE_INFINITY;
        for (int face : among) {
            most = Math.max(most, sign * surfaces[face] + 0.0);
        }
        Spot best = Spot.NONE;
        for (int face : among) {
            if (Double.compare(sign * surfaces[face] + 0.0, most) == 0) {
                List<Double> point = Arrays.stream(group.point(face, grid))
                        .limit(grid.axes().size())
                        .boxed()
                        .toList();
                best = best.merge(new Spot(new Extreme(most, group.box().cell(group.places()[face])), point));
                if (group.surfaces().isEmpty()) {
                    break;
                }
            }
        }
        return best;
    }

    private int[] facesOn(CellGeometry geometry, int region, BoundaryFaces.Group group) {
        Box reach = geometry.reach(region);
        Footprint footprint = geometry.placed().footprint(region);
        if (reach.intersect(group.box()).isEmpty()) {
            return new int[0];
        }
        return group.own().stream()
                .filter(face -> {
                    Index cell = group.box().cell(group.places()[face]);
                    return reach.contains(cell) && footprint.contains(behind(group, face, cell));
                })
                .toArray();
    }

    private double[] behind(BoundaryFaces.Group group, int face, Index cell) {
        Axis axis = group.side().axis();
        double depth = SKIN * grid.spacing(axis).width(cell.get(axis));
        Facet facet = group.surfaces().isEmpty()
                ? new Facet(
                        0,
                        group.point(face, grid),
                        Vector3.along(axis.ordinal(), group.side().sign()))
                : group.surfaces().get(face).facet();
        return Vector3.plus(facet.point(), -depth, facet.normal());
    }
}
