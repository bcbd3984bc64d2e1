package samovar.input.hocon;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import samovar.input.settings.Magnitudes;
import samovar.input.settings.Setting;
import samovar.physics.model.Timing;

/** Reads {@code time}, and the keys elsewhere that bear on the steps. */
final class TimeReader {
    private static final double DEFAULT_TOLERANCE = 1e-4;
    private static final int MOST_STEPS = 1_000_000_000;
    private static final String BACKWARD_EULER = "backward-euler";
    private static final String EXPLICIT = "explicit";

    private TimeReader() {}

    /** Null for a steady case. */
    static @Nullable Timing read(Group root, Optional<Setting> outputEvery, Consumer<String> notices) {
        Optional<Group> group = root.group("time", "end", "step", "tolerance", "scheme");
        if (group.isPresent() && group.get().has("end")) {
            return timing(group.get(), outputEvery, startsSteady(root), notices);
        }
        String reason = "without time.end the case is steady. Give time.end, or set it to null if that is meant";
        if (group.filter(time -> time.isCleared("end")).isEmpty()) {
            group.ifPresent(time -> time.forbid(reason, "step", "tolerance", "scheme"));
        }
        outputEvery.ifPresent(every -> {
            every.positive();
            notices.accept(every.where() + ": output.every has no effect, as the case is steady");
        });
        return null;
    }

    static boolean startsSteady(Group root) {
        return root.find("initial-temperature").filter(one -> one.is("steady")).isPresent();
    }

    private static Timing timing(Group time, Optional<Setting> outputEvery, boolean steady, Consumer<String> notices) {
        double end = Magnitudes.positive(time.require("end", "a time"));
        Optional<Double> step =
                time.find("step").filter(one -> !one.is("auto")).map(one -> interval(one, end, "auto, or "));
        Optional<Setting> tolerance = time.find("tolerance");
        if (step.isPresent() && tolerance.isPresent()) {
            notices.accept(tolerance.get().where() + ": time.tolerance has no effect, as time.step is fixed");
        }
        return new Timing(
                end,
                step.orElse(null),
                tolerance.map(Setting::fraction).orElse(DEFAULT_TOLERANCE),
                time.find("scheme").map(TimeReader::scheme).orElse(Timing.Scheme.SECOND_ORDER),
                outputEvery.map(one -> interval(one, end, "")).orElse(null),
                steady,
                time.setting().origin());
    }

    private static double interval(Setting setting, double end, String alternative) {
        return setting.number(
                length -> length >= end / MOST_STEPS,
                alternative + "a time above 0, with no unit, that fits at most 1e9 times into time.end");
    }

    private static Timing.Scheme scheme(Setting setting) {
        if (setting.is(EXPLICIT)) {
            throw setting.problem("time.scheme = explicit is not supported yet; use second-order or backward-euler");
        }
        return setting.choice(List.of("second-order", BACKWARD_EULER)).equals(BACKWARD_EULER)
                ? Timing.Scheme.BACKWARD_EULER
                : Timing.Scheme.SECOND_ORDER;
    }
}
