package samovar.physics.equation;

import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import samovar.grid.Axis;
import samovar.grid.Box;
import samovar.grid.Grid;
import samovar.grid.Index;
import samovar.physics.geometry.PlacedModel;
import samovar.physics.geometry.TypicalProperties;
import samovar.physics.model.HeatModel;
import samovar.physics.model.Material;
import samovar.physics.model.Quantity;
import samovar.physics.model.ValueRange;

/** What can be told of a model from a fixed sample of its cells, before any chunk exists. Nothing is refused here. */
public final class ModelSample {
    /** The cells sampled along each axis, for grids of one, two and three axes. */
    private static final List<Integer> SAMPLES = List.of(16, 16, 6);

    /** An axis along which a cell does not conduct counts as this share of its best. */
    private static final double WEAKEST = 1e-6;

    /** Couplings are rounded to this many steps in a factor of two, so that units cannot tip a tie between axes. */
    private static final int STEPS = 1024;

    /** In S/m: less than any material conducts. */
    private static final double INSULATING = 0x1p-100;

    /** In kelvin: where radiation starts from, if the model gives no temperature above 0 K. */
    private static final double ROOM = 300;

    /** A model is asked about several times running, and placing thousands of shapes takes a while. */
    private static final ThreadLocal<WeakReference<PlacedModel>> LATEST =
            ThreadLocal.withInitial(() -> new WeakReference<>(null));

    private ModelSample() {}

    /**
     * The geometric mean of the conductance k A / width of the solid cells along an axis, over that along x. Taken from
     * cells rather than faces, it does not depend on which interfaces the sample happens to meet.
     */
    public static double coupling(HeatModel model, Axis axis) {
        PlacedModel placed = placed(model);
        Sampler sampler = Sampler.unchecked(model.grid(), temperature(model));
        List<Index> cells = sample(model.grid());
        double octaves = meanOctaves(model.grid(), cells, axis, cell -> conductivities(placed, sampler, cell))
                .orElseGet(() -> meanOctaves(model.grid(), cells, axis, cell -> along -> 1)
                        .orElse(0));
        return StrictMath.pow(2, Math.rint(STEPS * octaves) / STEPS);
    }

    /** The model on its grid. Cut cells weigh its materials by their values in the middle, at its first temperature. */
    public static PlacedModel placed(HeatModel model) {
        PlacedModel placed = LATEST.get().get();
        if (placed == null || !isSame(placed.model(), model)) {
            placed = place(model);
            LATEST.set(new WeakReference<>(placed));
        }
        return placed;
    }

    /** Comparing their parts would take as long as placing one. */
    @SuppressWarnings("ReferenceEquality")
    private static boolean isSame(HeatModel one, HeatModel other) {
        return one == other;
    }

    private static PlacedModel place(HeatModel model) {
        Sampler sampler = Sampler.unchecked(model.grid(), temperature(model));
        ToDoubleFunction<@Nullable Quantity> typical = quantity -> {
            double value = quantity == null
                    ? 1
                    : sampler.atCentres(quantity, ValueRange.FINITE, middle(model))
                            .at(0);
            return ValueRange.POSITIVE.accepts(value) || quantity instanceof Quantity.Constant ? value : 1;
        };
        ToDoubleFunction<List<Quantity>> best =
                along -> along.stream().mapToDouble(typical).reduce(0, Math::max);
        // The current shares the heat's cells. A wire that lost some to its insulator would be thinner than it is
        // drawn.
        ToDoubleFunction<Material> siemens =
                material -> model.circuit().terminals().isEmpty()
                        ? 1
                        : Math.max(
                                INSULATING,
                                best.applyAsDouble(
                                        model.circuit().conductivities().getOrDefault(material.name(), List.of())));
        return new PlacedModel(
                model,
                model.materials().stream()
                        .map(material -> new TypicalProperties(
                                best.applyAsDouble(material.conductivity()),
                                best.applyAsDouble(material.conductivity()) * siemens.applyAsDouble(material),
                                typical.applyAsDouble(material.density())
                                        * typical.applyAsDouble(material.specificHeat()),
                                material.density() instanceof Quantity.Constant
                                        && EnthalpyLaw.plainHeat(material) instanceof Quantity.Constant))
                        .toList());
    }

    /** The first of the initial, fixed and ambient temperatures, in the middle of the grid: a reference and a guess. */
    public static double temperature(HeatModel model) {
        boolean radiates = model.radiates();
        double zero = model.scale().absoluteZero();
        return temperatures(model)
                .filter(value -> (radiates ? ValueRange.POSITIVE : ValueRange.FINITE).accepts(value - zero))
                .findFirst()
                .orElse(radiates ? zero + ROOM : 0);
    }

    /** All of those, at time 0. */
    public static DoubleStream temperatures(HeatModel model) {
        Box middle = middle(model);
        Sampler sampler = Sampler.unchecked(model.grid(), 0);
        return Stream.concat(Dependence.initialTemperatures(model), Dependence.boundaryTemperatures(model))
                .mapToDouble(quantity ->
                        sampler.atCentres(quantity, ValueRange.FINITE, middle).at(0) / model.greatestSolubility())
                .filter(Double::isFinite);
    }

    /** A model of a species with T near 1, whatever the unit of its concentrations: laws are fitted from 10⁻¹² to 10¹². */
    public static HeatModel normalised(HeatModel model) {
        double usual = temperatures(model).filter(value -> value > 0).max().orElse(1 / model.greatestSolubility());
        return model.withSolubilitiesTimes(Math.scalb(1.0, Math.getExponent(usual)));
    }

    private static Box middle(HeatModel model) {
        return Box.around(Index.of(axis -> model.grid().spacing(axis).cells() / 2));
    }

    private static ToDoubleFunction<Axis> conductivities(PlacedModel placed, Sampler sampler, Index cell) {
        int material = PlacedModel.material(placed.paint(Box.around(cell))[0]);
        return axis -> material < 0
                ? 0
                : sampler.atCentres(
                                placed.model().materials().get(material).conductivity(axis),
                                ValueRange.NOT_NEGATIVE,
                                Box.around(cell))
                        .at(0);
    }

    /** The mean of log₂ of the ratio, over the cells that conduct. */
    private static OptionalDouble meanOctaves(
            Grid grid, List<Index> cells, Axis axis, Function<Index, ToDoubleFunction<Axis>> conductivities) {
        return cells.stream()
                .mapToDouble(cell -> {
                    ToDoubleFunction<Axis> conductivity = conductivities.apply(cell);
                    double[] perVolume = new double[Axis.ALL.size()];
                    for (Axis along :
                            Axis.ALL.stream().filter(grid.shape()::hasFaces).toList()) {
                        double width = grid.spacing(along).width(cell.get(along));
                        perVolume[along.ordinal()] = conductivity.applyAsDouble(along) / (width * width);
                    }
                    double floor = WEAKEST * Arrays.stream(perVolume).max().orElseThrow();
                    double ratio = Math.max(floor, perVolume[axis.ordinal()]) / Math.max(floor, perVolume[0]);
                    return StrictMath.log(ratio) / StrictMath.log(2);
                })
                .filter(Double::isFinite)
                .average();
    }

    private static List<Index> sample(Grid grid) {
        Index cells = grid.shape().cells();
        Index counts = Index.of(
                axis -> Math.min(cells.get(axis), SAMPLES.get(grid.axes().size() - 1)));
        return Box.of(counts).indices().stream()
                .map(n -> Index.of(axis -> (int) ((n.get(axis) + 0.5) * cells.get(axis) / counts.get(axis))))
                .toList();
    }
}
