package samovar.storage;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.lang3.SerializationUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DeferredConfigurationTest {
    private final AtomicInteger reads = new AtomicInteger();
    private final Configuration hadoop = new DeferredConfiguration(() -> {
        reads.incrementAndGet();
        Configuration real = new Configuration();
        real.set("fs.s3a.access.key", "from the environment");
        return real;
    });

    @Test
    void localFilesReadNoSettingsUntilTheirLocationTravels(@TempDir java.nio.file.Path folder) throws IOException {
        Location file = new Location(new Path(folder.toString()), hadoop).child("a/b.txt");
        file.replace("tea");
        assertThat(Files.readString(folder.resolve("a/b.txt"))).isEqualTo("tea");
        assertThat(reads).hasValue(0);

        byte[] sent = SerializationUtils.serialize(file);
        assertThat(sent).asString().contains("from the environment").doesNotContain("fs.trash.interval");
        assertThat(SerializationUtils.<Location>deserialize(sent).read())
                .asString()
                .isEqualTo("tea");
    }

    @Test
    void theFirstQuestionReadsThemAllOnce() {
        assertThat(new Configuration(hadoop).get("fs.s3a.access.key")).isEqualTo("from the environment");
        assertThat(hadoop.get("fs.defaultFS")).isEqualTo("file:///");
        assertThat(reads).hasValue(1);
    }
}
