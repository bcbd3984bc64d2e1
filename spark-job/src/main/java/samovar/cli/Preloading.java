package samovar.cli;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.github.luben.zstd.util.Native;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;

/** Sets up the libraries that a run will come to on another core, while the command line and the case are being read. */
final class Preloading {
    private Preloading() {}

    /** Starts a thread that ends by itself. It takes them in the order in which they are needed. */
    static void start() {
        Thread thread = new Thread(Preloading::load, "samovar-preloading");
        thread.setDaemon(true);
        // Whatever fails here fails again where it is needed, and is reported there.
        thread.setUncaughtExceptionHandler((same, failure) -> {});
        thread.start();
    }

    private static void load() {
        // Hadoop looks for its site's file in every jar, and so opens them all.
        new Configuration(false).size();
        new ObjectMapper()
                .valueToTree(Map.of("id", List.of(UUID.randomUUID().toString(), 1.0)))
                .toPrettyString();
        Native.load();
    }
}
