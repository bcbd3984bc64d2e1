package samovar.input;

import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import samovar.input.settings.Fit;
import samovar.input.settings.Refinement;
import samovar.physics.Problem;
import samovar.solver.SolverSettings;
import samovar.tealeaf.deck.Deck;

/**
 * Everything that a run needs to know, validated. {@link Cases#read} makes one.
 *
 * @param name the file's name without its ending
 * @param notices what the user should be told before it runs
 * @param resolved the case as text, with its overrides and defaults filled in. It holds all that identifies the run
 *     and nothing else, so of {@code run.*} only the device
 * @param gridOrigin where the cell counts were set, such as {@code tea.in:7}, to open a message about the grid's size
 * @param files the tables, fields and images that it reads
 * @param deck the rest of what a TeaLeaf deck says; null for any other case
 * @param refinement its grids, if it is solved on several. Then {@code problem} is on the third
 * @param fit what it fits, if anything. Then {@code problem} is that of the first guess
 * @param isSwept whether it is one case of a sweep
 */
public record Case(
        String name,
        Problem problem,
        SolverSettings solver,
        RunSettings run,
        OutputSettings output,
        List<String> notices,
        String resolved,
        String gridOrigin,
        List<Path> files,
        @Nullable Deck deck,
        @Nullable Refinement refinement,
        @Nullable Fit fit,
        boolean isSwept)
        implements Serializable {
    public Case {
        notices = List.copyOf(notices);
    }

    /** The case with another problem in the place of its own, and no study or fit. */
    public Case solving(Problem other) {
        return new Case(
                name, other, solver, run, output, notices, resolved, gridOrigin, files, deck, null, null, isSwept);
    }

    /** Whether it is a TeaLeaf deck, and so a benchmark whose time matters. */
    public boolean isDeck() {
        return deck != null;
    }

    /** The chunks that {@code run.chunks=auto} aims for. */
    public long chunksWanted(int executors) {
        return deck == null ? executors : deck.tiling().chunks(executors);
    }

    /** Whether it asks for files that tasks write, and so for a folder that they share with the driver. */
    public boolean needsSharedFolder() {
        return run.asksForSnapshots()
                || output.has(OutputSettings.Format.ZARR)
                || output.has(OutputSettings.Format.VTK)
                || (deck != null && deck.reporting().visitFrequency() > 0);
    }

    /** The run's identity: the SHA-256 of the resolved case, as 64 hexadecimal digits. */
    public String hash() {
        try {
            byte[] text = resolved.getBytes(StandardCharsets.UTF_8);
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(text));
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("every JVM has SHA-256", e);
        }
    }
}
