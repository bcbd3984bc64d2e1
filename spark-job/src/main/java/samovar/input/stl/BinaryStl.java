package samovar.input.stl;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import samovar.zarr.FormatException;

/** A title of 80 bytes and a count; then, for each triangle, a normal, three corners and two bytes of colour. */
final class BinaryStl {
    static final int HEADER = 84;

    private static final int RECORD = 50;
    private static final int NORMAL = 12;

    /** The four triangles of the smallest solid. */
    private static final int SMALLEST_SOLID = 4 * RECORD;

    private BinaryStl() {}

    /**
     * Many programs begin the title with "solid", as text begins. But the count's highest byte is below a tab, which no
     * byte of text is, unless it has the byte-order mark of UTF-16.
     */
    static boolean begins(byte[] start) {
        return start.length == HEADER
                && Byte.toUnsignedInt(start[HEADER - 1]) < '\t'
                && Byte.toUnsignedInt(start[0]) + Byte.toUnsignedInt(start[1]) != 0xFF + 0xFE;
    }

    static float[] read(InputStream file, long length) throws IOException {
        DataInputStream in = new DataInputStream(file);
        in.skipNBytes(HEADER - Integer.BYTES);
        long stated = Integer.reverseBytes(in.readInt());
        long room = (length - HEADER) / RECORD;
        // A program that writes to a pipe cannot go back to fill in the count.
        long count = stated == 0 ? room : stated;
        if (count > room) {
            throw new FormatException("it is cut short, or is no STL file: its header counts " + count
                    + " triangles, but it has room for " + room);
        }
        StlFile.requireAtMostLimit(count);
        float[] corners = new float[9 * (int) count];
        ByteBuffer record = ByteBuffer.allocate(RECORD).order(ByteOrder.LITTLE_ENDIAN);
        for (int n = 0; n < corners.length; n++) {
            if (n % 9 == 0) {
                in.readFully(record.array());
                record.position(NORMAL);
            }
            corners[n] = record.getFloat();
            if (!Float.isFinite(corners[n])) {
                throw new FormatException("triangle " + (n / 9 + 1) + " has the coordinate " + corners[n]);
            }
        }
        if (holdsMore(in.readNBytes(2 * SMALLEST_SOLID))) {
            throw new FormatException("its header counts " + count + " triangles, but " + (room - count)
                    + " more may follow them; export it again");
        }
        return corners;
    }

    /** Padding or a last word may follow the triangles, but nothing that could be another solid. */
    private static boolean holdsMore(byte[] rest) {
        boolean zeros = false;
        boolean others = false;
        for (byte one : rest) {
            zeros |= one == 0;
            others |= Byte.toUnsignedInt(one) > ' ';
        }
        return rest.length >= SMALLEST_SOLID && zeros && others;
    }
}
