package samovar.output.picture;

import java.awt.image.BufferedImage;
import java.awt.image.Raster;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.function.IntBinaryOperator;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import samovar.storage.Resources;

/**
 * White paper, with y downwards. AWT's own text needs fonts and fontconfig, which many cluster nodes lack, so letters
 * are copied from a strip: U+0020 to U+00FF in DejaVu Sans Mono at 15 pixels, as coverage.
 */
final class Canvas {
    static final int LETTER_WIDTH = 9;
    static final int LINE_HEIGHT = 19;
    static final int INK = 0x1f2933;

    private static final Raster LETTERS = letters();

    private final BufferedImage image;

    Canvas(int width, int height) {
        image = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
        fill(0, 0, width, height, 0xffffff);
    }

    static int width(String text) {
        return LETTER_WIDTH * text.codePointCount(0, text.length());
    }

    void fill(int left, int top, int width, int height, int colour) {
        paint(left, top, width, height, (x, y) -> colour);
    }

    /** Colours a rectangle, whose pixels are counted from its own corner. What is off the paper is lost. */
    void paint(int left, int top, int width, int height, IntBinaryOperator colour) {
        for (int y = Math.max(0, top); y < Math.min(image.getHeight(), top + height); y++) {
            for (int x = Math.max(0, left); x < Math.min(image.getWidth(), left + width); x++) {
                image.setRGB(x, y, colour.applyAsInt(x - left, y - top));
            }
        }
    }

    /** Draws a line around a rectangle, just outside it. */
    void outline(int left, int top, int width, int height) {
        fill(left - 1, top - 1, width + 2, 1, INK);
        fill(left - 1, top + height, width + 2, 1, INK);
        fill(left - 1, top, 1, height, INK);
        fill(left + width, top, 1, height, INK);
    }

    void write(int left, int top, String text) {
        int[] letters = strip(text);
        paint(left, top, width(text), LINE_HEIGHT, (x, y) -> inked(image.getRGB(left + x, top + y), letters, x, y));
    }

    /** Writes upwards, about a middle height. */
    void writeUpwards(int left, int middle, String text) {
        int[] letters = strip(text);
        int length = width(text);
        int top = middle - length / 2;
        paint(
                left,
                top,
                LINE_HEIGHT,
                length,
                (x, y) -> inked(image.getRGB(left + x, top + y), letters, length - 1 - y, x));
    }

    void savePng(OutputStream out) throws IOException {
        try (ImageOutputStream stream = new MemoryCacheImageOutputStream(out)) {
            ImageIO.write(image, "png", stream);
        }
    }

    /** Where each letter starts in the strip. */
    private static int[] strip(String text) {
        return text.codePoints()
                .map(letter -> ((letter < ' ' || letter > 0xff ? '?' : letter) - ' ') * LETTER_WIDTH)
                .toArray();
    }

    private static int inked(int paper, int[] letters, int along, int down) {
        int coverage = LETTERS.getSample(letters[along / LETTER_WIDTH] + along % LETTER_WIDTH, down, 0);
        int mixed = 0;
        for (int shift = 0; shift < 24; shift += 8) {
            mixed |= ((((INK >> shift) & 0xff) * coverage + ((paper >> shift) & 0xff) * (255 - coverage)) / 255)
                    << shift;
        }
        return mixed;
    }

    private static Raster letters() {
        byte[] png = Resources.read("samovar/output/picture/letters.png");
        try {
            return ImageIO.read(new MemoryCacheImageInputStream(new ByteArrayInputStream(png)))
                    .getRaster();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
