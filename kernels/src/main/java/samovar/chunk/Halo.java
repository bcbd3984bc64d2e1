package samovar.chunk;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import samovar.device.Field;
import samovar.grid.Box;
import samovar.grid.Index;
import samovar.grid.Window;

/**
 * The two halves of a halo exchange. Strips are routed by intersecting boxes, so corners, periodic seams and chunks
 * thinner than the halo need no cases of their own.
 */
public final class Halo {
    private Halo() {}

    /** A strip of the field for each part of another chunk's window that this chunk owns. */
    public static List<Letter> strips(Chunk chunk, Field field) {
        return letters(chunk, box -> new Strip(field, box, chunk.read(field, box)));
    }

    /** A letter about each box of another chunk's window that this chunk owns. */
    public static List<Letter> letters(Chunk chunk, Function<Box, Serializable> content) {
        List<Letter> letters = new ArrayList<>();
        for (Index key : chunk.decomposition().layout().keys()) {
            if (key.equals(chunk.key())) {
                continue;
            }
            for (Window.Piece piece : chunk.decomposition().window(key).pieces()) {
                Box box = piece.box().intersect(chunk.own());
                if (!box.isEmpty()) {
                    letters.add(new Letter(key, content.apply(box)));
                }
            }
        }
        return letters;
    }

    /** Writes the strips of the field among these letters, and throws unless they are exactly enough for the halo. */
    public static void fill(Chunk chunk, Field field, List<Letter> letters) {
        long missing = chunk.window().shape().cells().product() - chunk.own().cells();
        for (Strip strip : Letter.contents(letters, Strip.class)) {
            if (strip.field() == field) {
                chunk.write(field, strip.box(), strip.values());
                missing -= strip.box().cells();
            }
        }
        if (missing != 0) {
            throw new IllegalStateException(
                    "the halo of chunk " + chunk.key() + " lacks " + missing + " cells of " + field);
        }
    }
}
