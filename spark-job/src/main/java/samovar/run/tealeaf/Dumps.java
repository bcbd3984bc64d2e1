package samovar.run.tealeaf;

import org.jspecify.annotations.Nullable;
import samovar.grid.Layout;
import samovar.output.TeaLeafFiles;
import samovar.output.TextOutput;
import samovar.physics.tealeaf.TeaLeafProblem;
import samovar.reduce.Done;
import samovar.run.Due;
import samovar.run.Moment;
import samovar.run.Observer;
import samovar.run.Scene;
import samovar.storage.Location;

/** Has each chunk write its VTK file at the start, when due and at the end, and then lists them in tea.visit. */
final class Dumps implements Observer {
    private final TeaLeafProblem problem;
    private final int interval;
    private final Location folder;
    private final Profile profile;
    private @Nullable TextOutput index;

    Dumps(TeaLeafProblem problem, int interval, Location folder, Profile profile) {
        this.problem = problem;
        this.interval = interval;
        this.folder = folder;
        this.profile = profile;
    }

    @Override
    public void begun(Scene first) {
        dump(first);
    }

    @Override
    public Due nextLook(Moment now) {
        return Due.everySteps(interval, now);
    }

    @Override
    public void look(Scene scene) {
        if (!scene.isLast()) {
            dump(scene);
        }
    }

    @Override
    public void finished(Scene last) {
        dump(last);
    }

    @Override
    public void ended(@Nullable Throwable failure) {
        if (index != null) {
            index.close();
        }
    }

    /** One job. */
    private void dump(Scene scene) {
        int step = scene.now().steps();
        profile.time(Profile.Phase.VISIT, () -> write(scene, problem, folder, step));
        Layout layout = scene.chunks().decomposition().layout();
        if (index == null) {
            index = new TextOutput(folder.child(TeaLeafFiles.VISIT));
            index.line("!NBLOCKS " + layout.counts().product());
        }
        TextOutput names = index;
        layout.keys().forEach(key -> names.line(TeaLeafFiles.dumpName(layout, key, step)));
        names.flush();
    }

    private static Done write(Scene scene, TeaLeafProblem problem, Location folder, int step) {
        return scene.chunks().apply(chunk -> {
            TeaLeafFiles.dump(chunk, problem, folder, step);
            return Done.DONE;
        });
    }
}
