package samovar.physics.readings;

import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import samovar.device.Expression;
import samovar.physics.equation.DiffusionEquation;
import samovar.physics.equation.Reductions;
import samovar.physics.geometry.PlacedModel;
import samovar.physics.model.HeatModel;
import samovar.physics.model.Melting;
import samovar.reduce.ExactSum;

/** How much of a material that melts is liquid. */
final class LiquidFraction {
    /** What is summed for each such material. */
    private enum Volume {
        LIQUID,
        WHOLE
    }

    private LiquidFraction() {}

    /** Of each cell. It is 0 in a material that does not melt. */
    static Expression of(DiffusionEquation equation) {
        double reference = equation.reference();
        Expression solidus = byMaterial(equation, melting -> melting.solidus() - reference, 0);
        Expression liquidus =
                byMaterial(equation, melting -> melting.liquidus(reference) - reference, Double.POSITIVE_INFINITY);
        return equation.fields()
                .unknown()
                .minus(solidus)
                .over(liquidus.minus(solidus))
                .max(Expression.of(0))
                .min(Expression.of(1));
    }

    /** Adds up the own cells. */
    static void read(DiffusionEquation equation, Reductions sums) {
        melting(equation.model()).forEach(material -> {
            Expression volume = equation.geometry()
                    .volume()
                    .where(equation.geometry()
                            .materials()
                            .lookUp(label -> label == PlacedModel.label(material) ? 1 : 0));
            List<ExactSum> found = equation.chunk().sums(volume.times(of(equation)), volume);
            sums.add(Volume.LIQUID, material, found.get(0));
            sums.add(Volume.WHOLE, material, found.get(1));
        });
    }

    /** Of a material, by volume, from the sums of all chunks. */
    static double share(Reductions sums, int material) {
        double whole = sums.total(Volume.WHOLE, material);
        return whole == 0 ? 0 : sums.total(Volume.LIQUID, material) / whole;
    }

    /** The places of the materials that melt. */
    static IntStream melting(HeatModel model) {
        return IntStream.range(0, model.materials().size())
                .filter(n -> model.materials().get(n).melting() != null);
    }

    private static Expression byMaterial(
            DiffusionEquation equation, ToDoubleFunction<Melting> value, double otherwise) {
        return equation.geometry().materials().lookUp(label -> {
            Melting melting = PlacedModel.isSolid(label)
                    ? equation.model()
                            .materials()
                            .get(PlacedModel.material(label))
                            .melting()
                    : null;
            return melting == null ? otherwise : value.applyAsDouble(melting);
        });
    }
}
