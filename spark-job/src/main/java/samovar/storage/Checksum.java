package samovar.storage;

import java.util.zip.CRC32C;

/** What stored files are checked by. */
public final class Checksum {
    private Checksum() {}

    /** The CRC-32C of these bytes, end to end. */
    public static long of(byte[]... parts) {
        CRC32C sum = new CRC32C();
        for (byte[] part : parts) {
            sum.update(part);
        }
        return sum.getValue();
    }
}
