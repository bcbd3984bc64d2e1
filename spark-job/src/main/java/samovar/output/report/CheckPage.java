package samovar.output.report;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.DoubleSummaryStatistics;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import samovar.grid.Grid;
import samovar.grid.Spacing;
import samovar.input.Case;
import samovar.input.settings.TextFile;
import samovar.output.picture.Units;
import samovar.output.voxel.Voxels;
import samovar.physics.BadInputException;
import samovar.storage.Location;

/** check.html, which shows a case before it is solved. It is as safe and as bounded as a {@link Page}. */
public final class CheckPage {
    public static final String NAME = "check.html";

    /** How the template begins. A file that begins otherwise is the user's. */
    private static final String MARK = "<!doctype html><!-- Written by samovar check, which may replace it. -->";

    private final String folder;
    private final Location file;

    /**
     * Looks at a folder, and changes nothing.
     *
     * @throws BadInputException if the page would take the place of anything but an earlier one
     */
    public CheckPage(String folder, Configuration hadoop) {
        this.folder = folder;
        try {
            file = new Location(TextFile.path(folder), hadoop).child(NAME);
            if (file.exists() && !MARK.equals(new String(file.read(MARK.length()), StandardCharsets.UTF_8))) {
                throw new BadInputException(
                        folder + " holds a " + NAME + " that is not Samovar's. Choose another folder with --out");
            }
        } catch (IOException | IllegalArgumentException e) {
            throw refusal(e);
        }
    }

    /** Writes the page, and returns where it lies. */
    public String write(Case input, Voxels voxels) {
        Grid grid = input.problem().grid();
        ObjectNode data = Page.common(input);
        data.set("part", PartData.of(voxels, grid, Units.of(input.problem())));
        data.putPOJO("notices", input.notices().stream().limit(Page.MOST_ROWS).toList());
        ArrayNode widths = data.putArray("widths");
        for (Spacing spacing : grid.spacings()) {
            DoubleSummaryStatistics all = IntStream.range(0, spacing instanceof Spacing.Uniform ? 1 : spacing.cells())
                    .mapToDouble(spacing::width)
                    .summaryStatistics();
            widths.addArray().add(all.getMin()).add(all.getMax());
        }
        try {
            file.replace(Page.fill(NAME, data));
        } catch (UncheckedIOException e) {
            throw refusal(Objects.requireNonNull(e.getCause()));
        }
        return file.toString();
    }

    private BadInputException refusal(Exception cause) {
        return new BadInputException("cannot write " + NAME + " to '" + folder + "': " + cause.getMessage(), cause);
    }
}
