package samovar.input;

import samovar.input.settings.Settings;
import samovar.input.settings.Setting;
import java.util.List;
import org.jspecify.annotations.Nullable;
import samovar.device.select.DeviceChoice;
import samovar.grid.Grid;
import samovar.grid.Index;
import samovar.solver.SolverSettings;

/** Reads {@code solver.*}, {@code run.*} and {@code output.*}, which apply to every kind of case. */
final class CommonSettings {
    private static final int MOST_CHUNKS = 65_536;
    private static final List<String> UNSUPPORTED =
            List.of("run.snapshot-every", "run.snapshot-steps", "output.formats", "output.every");

    private CommonSettings() {}

    static SolverSettings solver(Settings settings, SolverSettings defaults) {
        requireOnly(settings, "solver.method", "cg");
        requireOnly(settings, "solver.preconditioner", "multigrid");
        return new SolverSettings(
                settings.find("solver.tolerance").map(Setting::fraction).orElse(defaults.tolerance()),
                settings.find("solver.max-iterations")
                        .map(setting -> setting.wholeFrom(1))
                        .orElse(defaults.maxIterations()));
    }

    static RunSettings run(Settings settings, Grid grid) {
        DeviceChoice device = settings.find("run.device")
                .map(setting -> setting.choice(List.of(DeviceChoice.values()), DeviceChoice::label))
                .orElse(DeviceChoice.AUTO);
        Index chunks = settings.find("run.chunks")
                .map(setting -> chunks(setting, grid.axes().size()))
                .orElse(null);
        return new RunSettings(device, chunks);
    }

    static void rejectUnsupported(Settings settings) {
        for (String key : UNSUPPORTED) {
            settings.findUnread(key).ifPresent(setting -> {
                throw setting.problem(key + " is not supported: this version writes no fields and no snapshots");
            });
        }
    }

    private static @Nullable Index chunks(Setting setting, int axes) {
        if (setting.is("auto")) {
            return null;
        }
        List<Setting> counts = setting.list(axes, "auto, or a list in brackets of " + axes + " counts, one per axis");
        Index chunks = Index.of(
                axis -> axis.ordinal() < axes ? counts.get(axis.ordinal()).whole(1, MOST_CHUNKS) : 1);
        if (chunks.product() > MOST_CHUNKS) {
            throw setting.refusal("at most " + MOST_CHUNKS + " chunks in all");
        }
        return chunks;
    }

    private static void requireOnly(Settings settings, String key, String word) {
        settings.find(key).filter(setting -> !setting.is(word)).ifPresent(setting -> {
            throw setting.refusal(word + ": this version's only solver is multigrid-preconditioned CG");
        });
    }
}
