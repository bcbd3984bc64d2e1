package samovar.input.hocon;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import samovar.physics.model.Points;
import samovar.physics.model.Product;
import samovar.physics.model.Quantity;
import samovar.physics.model.Ramp;

/**
 * A velocity as a pattern in space times one course in time, so that the pattern can be balanced once.
 *
 * @param pattern along each axis
 */
record FlowCourse(List<Quantity> pattern, Quantity course) {
    private static final int SAMPLES = 64;
    private static final double GOLDEN = 0.6180339887498949;
    private static final double PROPORTIONAL = 1e-12;

    /** Refuses a velocity of any other form. */
    static FlowCourse of(List<Quantity> velocity, double end, int controls) {
        List<Quantity> pattern = new ArrayList<>();
        Quantity course = null;
        for (Quantity component : velocity) {
            List<Quantity> fixed = new ArrayList<>(component.factors());
            Quantity own = fixed.stream()
                    .filter(factor -> factor.dependsOn(Quantity.Variable.TIME))
                    .findFirst()
                    .orElse(new Quantity.Constant(1, component.origin()));
            fixed.remove(own);
            if (!(component instanceof Quantity.Constant constant && constant.value() == 0)) {
                course = course == null ? own : course;
                double ratio = own.dependsOn(Quantity.Variable.SPACE) ? Double.NaN : ratio(own, course, end, controls);
                if (!Double.isFinite(ratio)) {
                    throw component
                            .origin()
                            .refuse("with flow.material, the velocity must be a pattern in space times one factor in t"
                                    + " for all its axes, as in [\"y * min(t, 1)\", \"2 * min(t, 1)\"]");
                }
                fixed.addAll(ratio == 1 ? List.of() : List.of(new Quantity.Constant(ratio, component.origin())));
            }
            pattern.add(Product.of(fixed, component.origin()));
        }
        return new FlowCourse(
                pattern,
                course == null ? new Quantity.Constant(1, velocity.get(0).origin()) : course);
    }

    /** Of two quantities in time, at uneven times and under changing controls. NaN if it is not the same at all. */
    @SuppressWarnings("ReferenceEquality")
    private static double ratio(Quantity top, Quantity bottom, double end, int controls) {
        double[] times = Stream.of(
                        IntStream.range(0, SAMPLES).mapToDouble(n -> end * (n * GOLDEN % 1)),
                        Arrays.stream(top.breaks()),
                        Arrays.stream(bottom.breaks()))
                .flatMapToDouble(some -> some)
                .toArray();
        DoubleSummaryStatistics ratios = new DoubleSummaryStatistics();
        for (int n = 0; n < times.length && top != bottom; n++) {
            int sample = n;
            List<Ramp> levels = IntStream.range(0, controls)
                    .mapToObj(control -> Ramp.level((sample + 1) * (control + 1) * GOLDEN % 1))
                    .toList();
            Points when = Points.anywhere(times[n], false, 0);
            double over = top.given(levels).evaluate(when)[0];
            double under = bottom.given(levels).evaluate(when)[0];
            if (over != 0 || under != 0) {
                ratios.accept(over / under);
            }
        }
        if (top == bottom) {
            return 1;
        }
        boolean isOne =
                ratios.getCount() > 0 && ratios.getMax() - ratios.getMin() <= PROPORTIONAL * Math.abs(ratios.getMax());
        return isOne ? ratios.getMax() : Double.NaN;
    }
}
