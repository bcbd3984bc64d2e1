package samovar.input.settings;

import java.util.List;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import samovar.physics.Problem;
import samovar.solver.SolverSettings;

/** What a reader has made of a file and its overrides, before the settings that every case has are read. */
public interface ParsedCase {
    /** The notice for a case whose {@code sweep.*} keys are left aside. */
    String SWEEP_IS_IDLE = "this runs the case alone; 'samovar sweep' runs its sweep";

    Problem problem();

    /** Its grids, if it is solved on several. */
    default @Nullable Refinement refinement() {
        return null;
    }

    /** What it fits, if anything. Its problem is then that of the first guess. */
    default @Nullable Fit fit() {
        return null;
    }

    /** The keys under {@code solver}, {@code run} and {@code output}. Those that shape the problem have been read. */
    Settings common();

    /** How to solve, unless {@link #common} says otherwise. */
    SolverRequest solver();

    /** What the user should be told before it runs. */
    List<String> notices();

    /** Where the counts of cells were set. */
    String gridOrigin();

    /** The tables, fields and images that it reads, by their full paths. */
    default List<Path> files() {
        return List.of();
    }

    /** All that identifies the run, as text. */
    String resolved(SolverSettings solver, String device);
}
