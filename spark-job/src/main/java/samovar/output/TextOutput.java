package samovar.output;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import samovar.storage.Location;

/** A text file that is written a line at a time, on the driver or in a task. Every failure names the file. */
public final class TextOutput implements AutoCloseable {
    private final Location file;
    private final Writer writer;

    /** Creates the file, in place of any other of its name. */
    public TextOutput(Location file) {
        this.file = file;
        try {
            writer = new BufferedWriter(
                    new OutputStreamWriter(file.files().create(file.path(), true), StandardCharsets.UTF_8));
        } catch (IOException e) {
            throw failure(e);
        }
    }

    public void line(String text) {
        try {
            writer.append(text).append('\n');
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** Shows the lines so far to whoever follows a local file. */
    public void flush() {
        try {
            writer.flush();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    @Override
    public void close() {
        try {
            writer.close();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private UncheckedIOException failure(IOException cause) {
        return new UncheckedIOException("cannot write " + file + ": " + cause.getMessage(), cause);
    }
}
