package samovar.input.stl;

import com.fasterxml.jackson.core.io.NumberInput;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import samovar.input.settings.Spelling;
import samovar.zarr.FormatException;

/** Any number of {@code solid NAME ... endsolid}, each a list of facets with three vertices. Normals are not read. */
final class TextStl {
    /** 430 bytes for each triangle that a file may have. Programs write 200 to 350. */
    private static final long MOST_BYTES = 2L << 30;

    private static final int LONGEST_WORD = 256;

    private final Reader in;
    private final char[] buffer = new char[1 << 16];
    private final char[] letters = new char[LONGEST_WORD];
    private int next;
    private int end;
    private int line = 1;
    private char previous;

    private float[] corners = new float[9 * 1024];
    private int size;

    private TextStl(Reader in) {
        this.in = in;
    }

    static float[] read(InputStream file, long length) throws IOException {
        if (length > MOST_BYTES) {
            throw new FormatException("it has " + length + " bytes, but STL as text may have 2 GiB; save it as binary");
        }
        BOMInputStream marked = BOMInputStream.builder()
                .setInputStream(file)
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get();
        String charset = Objects.requireNonNullElse(marked.getBOMCharsetName(), "UTF-8");
        return new TextStl(new InputStreamReader(marked, charset)).solids();
    }

    private float[] solids() throws IOException {
        String word = word();
        if (!word.isEmpty() && !word.startsWith("solid")) {
            throw new FormatException("it is no STL file: it is not binary STL, and does not begin with 'solid'");
        }
        while (!word.isEmpty()) {
            if (word.equals("facet")) {
                facet();
            } else if (word.startsWith("solid") || word.startsWith("end") || word.equals("color")) {
                skipLine();
            } else {
                throw unexpected(word, "'facet' or 'endsolid'");
            }
            word = word();
        }
        return Arrays.copyOf(corners, size);
    }

    private void facet() throws IOException {
        StlFile.requireAtMostLimit(size / 9 + 1);
        if (size == corners.length) {
            corners = Arrays.copyOf(corners, Math.min(2 * size, 9 * StlFile.MOST_TRIANGLES));
        }
        String word = word();
        // The normal of a triangle without area may be anything, such as -1.#IND.
        for (int skipped = 0; skipped < 4 && !word.equals("outer"); skipped++) {
            word = word();
        }
        require(word, "outer");
        require(word(), "loop");
        for (int corner = 0; corner < 3; corner++) {
            require(word(), "vertex");
            for (int axis = 0; axis < 3; axis++) {
                corners[size++] = number(word());
            }
        }
        require(word(), "endloop");
        require(word(), "endfacet");
    }

    /** Some programs write the decimal comma of their user's language. None groups thousands. */
    private float number(String word) throws FormatException {
        try {
            float number = NumberInput.parseFloat(word.replace(',', '.'), true);
            if (Float.isFinite(number)) {
                return number;
            }
        } catch (NumberFormatException e) {
            throw unexpected(word, "a number");
        }
        throw unexpected(word, "a finite number");
    }

    private void require(String word, String expected) throws FormatException {
        if (!word.equals(expected)) {
            throw unexpected(word, "'" + expected + "'");
        }
    }

    private FormatException unexpected(String word, String expected) {
        return new FormatException(
                word.isEmpty()
                        ? "it is cut short in line " + line
                        : "line " + line + " has " + Spelling.quote(word) + " where it must have " + expected);
    }

    /** The next word in lower case, cut off if it is absurdly long. Empty at the file's end. */
    private String word() throws IOException {
        while (hasMore() && buffer[next] <= ' ') {
            char blank = buffer[next++];
            line += blank == '\r' || (blank == '\n' && previous != '\r') ? 1 : 0;
            previous = blank;
        }
        int length = 0;
        while (length < LONGEST_WORD && hasMore() && buffer[next] > ' ') {
            previous = buffer[next++];
            letters[length++] = previous;
        }
        return new String(letters, 0, length).toLowerCase(Locale.ROOT);
    }

    private void skipLine() throws IOException {
        while (hasMore() && buffer[next] != '\n' && buffer[next] != '\r') {
            next++;
        }
    }

    private boolean hasMore() throws IOException {
        if (next == end) {
            next = 0;
            end = Math.max(0, in.read(buffer));
        }
        return next < end;
    }
}
