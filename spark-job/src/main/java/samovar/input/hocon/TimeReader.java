package samovar.input.hocon;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import samovar.input.settings.Group;
import samovar.input.settings.PhysicalValues;
import samovar.input.settings.Setting;
import samovar.input.units.Dimension;
import samovar.physics.model.StepBounds;
import samovar.physics.model.Timing;

/** Reads {@code time}, and the keys elsewhere that bear on the steps. */
final class TimeReader {
    private static final double DEFAULT_TOLERANCE = 1e-4;

    /** The default tolerance is at most this share of {@code grid.accuracy}, so that the steps do not blur the grids' changes. */
    private static final double SHARE_OF_ACCURACY = 0.01;

    private static final int MOST_STEPS = 1_000_000_000;
    private static final String[] STEPPING = {
        "step", "tolerance", "scheme", "growth", "max-step", "min-step", "safety", "model"
    };

    private TimeReader() {}

    /** Null for a steady case. */
    static @Nullable Timing read(Group root, Optional<Setting> outputEvery, Consumer<String> notices) {
        Optional<Group> group = root.group(
                "time", Stream.concat(Stream.of("end"), Stream.of(STEPPING)).toArray(String[]::new));
        if (group.isPresent() && group.get().has("end")) {
            return timing(group.get(), defaultTolerance(root), outputEvery, startsSteady(root), notices);
        }
        String reason = "without time.end the case is steady. Give time.end, or set it to null if that is meant";
        if (group.filter(time -> time.isCleared("end")).isEmpty()) {
            group.ifPresent(time -> time.forbid(reason, STEPPING));
        }
        outputEvery.ifPresent(every -> {
            PhysicalValues.duration(every);
            notices.accept(every.where() + ": output.every has no effect, as the case is steady");
        });
        return null;
    }

    static boolean startsSteady(Group root) {
        return root.find(QuantityKeys.read(root).initialKey())
                .filter(one -> one.is("steady"))
                .isPresent();
    }

    private static double defaultTolerance(Group root) {
        Setting accuracy = root.named("grid", "a group in braces").get("accuracy");
        return Math.min(DEFAULT_TOLERANCE, accuracy == null ? 1 : SHARE_OF_ACCURACY * GridReader.accuracy(accuracy));
    }

    private static Timing timing(
            Group time, double tolerance, Optional<Setting> outputEvery, boolean steady, Consumer<String> notices) {
        double end = PhysicalValues.duration(time.require("end", "a time"));
        Optional<Double> step =
                time.find("step").filter(one -> !one.is("auto")).map(one -> interval(one, end, "auto, or "));
        if (step.isPresent()) {
            Stream.of("tolerance", "growth", "max-step", "min-step")
                    .flatMap(key -> time.find(key).stream())
                    .forEach(idle ->
                            notices.accept(idle.where() + ": " + idle.key() + " has no effect, as time.step is fixed"));
        }
        return new Timing(
                end,
                step.orElse(null),
                time.find("tolerance").map(Setting::fraction).orElse(tolerance),
                time.find("scheme").map(TimeReader::scheme).orElse(Timing.Scheme.SECOND_ORDER),
                outputEvery.map(one -> interval(one, end, "")).orElse(null),
                steady,
                time.find("step")
                        .filter(one -> step.isPresent())
                        .orElse(time.setting())
                        .origin(),
                pace(time, end));
    }

    private static double interval(Setting setting, double end, String alternative) {
        return setting.number(
                Dimension.TIME,
                length -> length >= end / MOST_STEPS,
                alternative + "a time above 0 that fits at most 1e9 times into time.end");
    }

    private static Timing.Scheme scheme(Setting setting) {
        return setting.choice(
                List.of(Timing.Scheme.values()),
                scheme -> scheme.name().toLowerCase(Locale.ROOT).replace('_', '-'));
    }

    private static StepBounds pace(Group time, double end) {
        StepBounds usual = StepBounds.defaultFor(end);
        Optional<Double> longest = time.find("max-step").map(one -> interval(one, end, ""));
        double most = longest.orElse(end);
        double floor = time.find("min-step")
                .map(one -> one.number(
                        Dimension.TIME,
                        length -> length > 0 && length <= most,
                        "a time above 0, and at most time.max-step and time.end"))
                .orElse(usual.floor());
        return new StepBounds(
                time.find("growth")
                        .map(one -> one.number(factor -> factor > 1, "a factor above 1"))
                        .orElse(usual.growth()),
                longest.orElse(Math.max(floor, usual.maximum())),
                floor,
                time.group("safety", "sound", "velocity", "divergence", "diffusion")
                        .map(TimeReader::safety)
                        .orElse(usual.safety()));
    }

    private static StepBounds.Safety safety(Group safety) {
        StepBounds.Safety usual = StepBounds.Safety.DEFAULT;
        return new StepBounds.Safety(
                share(safety, "sound", usual.sound()),
                share(safety, "velocity", usual.velocity()),
                share(safety, "divergence", usual.divergence()),
                share(safety, "diffusion", usual.diffusion()));
    }

    private static double share(Group safety, String key, double usual) {
        return safety.find(key)
                .map(one -> one.number(share -> share > 0 && share <= 1, "a number above 0, and at most 1"))
                .orElse(usual);
    }
}
