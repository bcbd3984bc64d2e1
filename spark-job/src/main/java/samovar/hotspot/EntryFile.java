package samovar.hotspot;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import samovar.input.settings.Setting;
import samovar.input.settings.TextFile;
import samovar.physics.BadInputException;

/** One of HotSpot's files that have an entry on each line, between comments and empty lines. */
final class EntryFile {
    private static final Pattern COMMENT = Pattern.compile("(?:^|\\h)#.*");

    private final Deque<Setting> entries;
    private String last;

    EntryFile(String file, Configuration hadoop) {
        this.last = file + ":1";
        this.entries = new ArrayDeque<>(read(file, hadoop));
    }

    /** Each entry, at its file and line. */
    static List<Setting> read(String file, Configuration hadoop) {
        List<String> lines = TextFile.read(file, hadoop).lines().toList();
        return IntStream.range(0, lines.size())
                .mapToObj(n -> Setting.of(
                        file + ":" + (n + 1),
                        "the entry",
                        COMMENT.matcher(lines.get(n))
                                .replaceFirst("")
                                .replace('\u00A0', ' ')
                                .strip()))
                .filter(entry -> !entry.text().isEmpty())
                .toList();
    }

    boolean hasNext() {
        return !entries.isEmpty();
    }

    /** The next entry, under the name of what it must be. */
    Setting next(String meaning) {
        Setting entry = entries.poll();
        if (entry == null) {
            throw new BadInputException(last + ": the file ends after this line, where " + meaning + " should follow");
        }
        last = entry.where();
        return new Setting(entry.where(), meaning, entry.value());
    }
}
