package samovar.physics.equation;

import java.io.Serializable;
import java.util.Arrays;
import java.util.function.Function;
import java.util.stream.IntStream;
import samovar.chunk.Chunks;
import samovar.device.Operator;
import samovar.physics.model.HeatModel;
import samovar.physics.model.Material;

/** What one visit to all the cells finds out about a model that is fit to solve. It is small. */
public final class ModelStatistics implements Serializable {
    private static final long serialVersionUID = 1;

    private final double[] materialVolumes;
    private final double[] regionVolumes;
    private final double voidVolume;

    private ModelStatistics(HeatModel model, Reductions measures) {
        materialVolumes = totals(
                measures, ModelScan.Measure.MATERIAL_VOLUME, model.materials().size());
        regionVolumes = totals(
                measures, ModelScan.Measure.REGION_VOLUME, model.regions().size());
        voidVolume = measures.total(ModelScan.Measure.MATERIAL_VOLUME, Material.VOID);
    }

    /**
     * Scans chunks that have this model's equation, in one job. An unfit model is refused here on the driver, in the
     * same words on any layout.
     */
    public static ModelStatistics of(Chunks chunks, HeatModel model, Operator operator) {
        return checked(model, chunks.apply(chunk -> ModelScan.of(DiffusionEquation.of(chunk, operator))));
    }

    /** The same for chunks that are reached in another way. */
    public static ModelStatistics of(
            HeatModel model, Function<Chunks.Task<Checked<Reductions>>, Checked<Reductions>> chunks) {
        return checked(model, chunks.apply(chunk -> ModelScan.of(DiffusionEquation.of(chunk))));
    }

    private static ModelStatistics checked(HeatModel model, Checked<Reductions> scan) {
        new ModelCheck(model, scan.value(), scan.fault()).check();
        return new ModelStatistics(model, scan.value());
    }

    /** For a problem with one unknown. */
    public static ModelStatistics of(Chunks chunks, HeatModel model) {
        return of(chunks, model, Operator.MAIN);
    }

    /** Of all the solid cells. */
    public double volume() {
        return Arrays.stream(materialVolumes).sum();
    }

    /** The solid volume of a region that has a name, a power or a source. */
    public double regionVolume(int region) {
        return regionVolumes[region];
    }

    public MaterialFractions fractions(HeatModel model) {
        double whole = volume() + voidVolume;
        return MaterialFractions.of(
                model, material -> (material == Material.VOID ? voidVolume : materialVolumes[material]) / whole);
    }

    private static double[] totals(Reductions measures, ModelScan.Measure measure, int count) {
        return IntStream.range(0, count)
                .mapToDouble(n -> measures.total(measure, n))
                .toArray();
    }
}
