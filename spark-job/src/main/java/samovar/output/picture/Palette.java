package samovar.output.picture;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import samovar.storage.Resources;

/** Inferno, the perceptually uniform colour map by Nathaniel J. Smith and Stéfan van der Walt. Colours are 0xRRGGBB. */
public final class Palette {
    /** A cool grey, which the map does not hold. */
    public static final int VOID = 0xdde3ea;

    /** From low to high. */
    public static final List<Integer> COLOURS = Arrays.stream(
                    new String(Resources.read("samovar/output/picture/inferno.txt"), StandardCharsets.US_ASCII)
                            .split("\\s+"))
            .map(hex -> Integer.parseInt(hex, 16))
            .toList();

    private Palette() {}

    /** The colour at a share of the way from low to high, or that of void for NaN. */
    static int colour(double share) {
        return Double.isNaN(share)
                ? VOID
                : COLOURS.get(Math.max(0, Math.min(COLOURS.size() - 1, (int) (share * COLOURS.size()))));
    }
}
