package samovar.input.settings;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CoderResult;
import java.util.Objects;
import java.util.regex.Pattern;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import samovar.physics.BadInputException;
import samovar.storage.Location;
import samovar.zarr.FormatException;

/** Reads a small text file through Hadoop's FileSystem. */
public final class TextFile {
    private static final int MOST_MEBIBYTES = 4;
    private static final Pattern URI = Pattern.compile("[a-zA-Z][a-zA-Z0-9+.-]*:/");

    private TextFile() {}

    /** Takes a location that starts with {@code scheme:/} as a URI, and any other as a path, letter for letter. */
    public static Path path(String location) {
        return URI.matcher(location).lookingAt() ? new Path(location) : new Path(null, null, location);
    }

    /** Where a file lies that another names. */
    public static String beside(String file, String name) {
        boolean isAbsolute = name.startsWith("/") || URI.matcher(name).lookingAt();
        return isAbsolute ? name : file.substring(0, file.lastIndexOf('/') + 1) + name;
    }

    public static boolean exists(String location, Configuration hadoop) {
        try {
            Path path = path(location);
            return Location.fileSystem(path, hadoop).exists(path);
        } catch (IOException | IllegalArgumentException e) {
            throw unreadable(location, e);
        }
    }

    public static String read(String location, Configuration hadoop) {
        try {
            byte[] bytes = bytes(location, hadoop);
            if (bytes.length > MOST_MEBIBYTES << 20) {
                throw new BadInputException(location + ": the file may be at most " + MOST_MEBIBYTES + " MiB long");
            }
            return decode(bytes);
        } catch (IOException | IllegalArgumentException e) {
            throw unreadable(location, e);
        }
    }

    /** The text of UTF-8, or of the encoding that a byte-order mark names. Every line ends with a line feed alone. */
    public static String decode(byte[] bytes) throws IOException {
        BOMInputStream in = BOMInputStream.builder()
                .setByteArray(bytes)
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get();
        Charset charset = Charset.forName(Objects.requireNonNullElse(in.getBOMCharsetName(), "UTF-8"));
        CharBuffer decoded = CharBuffer.allocate(bytes.length);
        CoderResult result = charset.newDecoder().decode(ByteBuffer.wrap(in.readAllBytes()), decoded, true);
        String text = decoded.flip().toString().replace("\r\n", "\n").replace('\r', '\n');
        int fault = text.indexOf('\0') >= 0 ? text.indexOf('\0') : result.isError() ? text.length() : -1;
        if (fault >= 0) {
            throw new FormatException("line " + (1 + StringUtils.countMatches(text.substring(0, fault), '\n'))
                    + (fault < text.length() ? " has a NUL, so it" : "") + " is not valid " + charset
                    + " text; save the file as UTF-8");
        }
        return text;
    }

    private static BadInputException unreadable(String location, Exception cause) {
        return new BadInputException(location + ": the file cannot be read: " + cause.getMessage(), cause);
    }

    private static byte[] bytes(String location, Configuration hadoop) throws IOException {
        Path path = path(location);
        FileSystem files = Location.fileSystem(path, hadoop);
        try {
            if (files.getFileStatus(path).isDirectory()) {
                throw new BadInputException(location + ": this is a folder, not a file");
            }
        } catch (FileNotFoundException e) {
            throw new BadInputException(location + ": no such file", e);
        }
        try (InputStream in = files.open(path)) {
            return in.readNBytes((MOST_MEBIBYTES << 20) + 1);
        }
    }
}
