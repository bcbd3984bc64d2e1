package samovar.output.report;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.function.IntUnaryOperator;
import java.util.zip.DeflaterOutputStream;

/**
 * Packs whole numbers below 2¹⁶ for a page, whose script unpacks them. Each is stored less the one before it, modulo
 * 2¹⁶: all the high bytes, then all the low ones; deflated, in Base64.
 */
final class Levels {
    private Levels() {}

    static String pack(int count, IntUnaryOperator levelAt) {
        byte[] planes = new byte[2 * count];
        for (int at = 0, before = 0; at < count; at++) {
            int level = levelAt.applyAsInt(at);
            planes[at] = (byte) ((level - before) >> 8);
            planes[count + at] = (byte) (level - before);
            before = level;
        }
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new DeflaterOutputStream(packed)) {
            out.write(planes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Base64.getEncoder().encodeToString(packed.toByteArray());
    }

    /** Levels below {@code gap} run evenly from low to high, and {@code gap} stands for NaN. */
    static int of(double value, double low, double high, int gap) {
        // A flat field gives 0 / 0, which rounds to level 0.
        return Double.isNaN(value) ? gap : (int) Math.round((value - low) / (high - low) * (gap - 1));
    }
}
