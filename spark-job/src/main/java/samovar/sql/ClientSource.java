package samovar.sql;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableProvider;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.sources.DataSourceRegister;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import samovar.api.Job;
import samovar.api.Progress;
import samovar.input.settings.TextFile;
import samovar.physics.BadInputException;
import samovar.storage.Location;

/**
 * What the Python package needs of a server with which it shares no files. Each read is one call, and its rows are
 * named bytes. No call needs an executor, so none waits behind a run.
 */
public final class ClientSource implements TableProvider, DataSourceRegister {
    private static final StructType SCHEMA =
            new StructType().add("name", "string").add("content", "binary");

    /** By the ids that their clients gave them. One that has ended stays, for its last notes. */
    private static final Cache<String, Job> JOBS =
            CacheBuilder.newBuilder().maximumSize(1000).build();

    static void watch(String id, Job job) {
        JOBS.put(id, job);
    }

    @Override
    public String shortName() {
        return "samovar-client";
    }

    @Override
    public StructType inferSchema(CaseInsensitiveStringMap options) {
        return SCHEMA;
    }

    @Override
    public Table getTable(StructType schema, Transform[] partitioning, Map<String, String> options) {
        SparkSession session = SparkSession.active();
        return new DriverTable(shortName(), SCHEMA, () -> {
            try {
                return call(session, options).entrySet().stream()
                        .<List<?>>map(file -> List.of(file.getKey(), file.getValue()))
                        .toList();
            } catch (IOException | IllegalArgumentException e) {
                throw new BadInputException("cannot use '" + options.get("folder") + "': " + e.getMessage(), e);
            }
        });
    }

    private static Map<String, byte[]> call(SparkSession session, Map<String, String> options) throws IOException {
        UnaryOperator<String> option = name -> options.getOrDefault(name, "");
        if (option.apply("call").equals("progress")) {
            return progress(option.apply("job-id"), Integer.parseInt(option.apply("notes-seen")));
        }
        Location folder = new Location(
                TextFile.path(option.apply("folder")), session.sparkContext().hadoopConfiguration());
        switch (option.apply("call")) {
            case "locate" -> {
                return Map.of(folder.path().toString(), new byte[0]);
            }
            case "fetch" -> {
                return ClientFiles.fetch(folder, option.apply("name"), option.apply("after"));
            }
            case "lend" ->
                ClientFiles.lend(folder, session.table(option.apply("view")).collectAsList());
            case "remove" -> ClientFiles.remove(folder);
            default ->
                throw new BadInputException("the server's Samovar does not know the call '" + option.apply("call")
                        + "'. Use the Python package of its release");
        }
        return Map.of();
    }

    private static Map<String, byte[]> progress(String id, int notesSeen) {
        Job job = JOBS.getIfPresent(id);
        if (job == null) {
            return Map.of();
        }
        Progress latest = job.progress();
        ObjectNode news = JsonNodeFactory.instance
                .objectNode()
                .put("share", latest.share())
                .put("text", latest.text());
        job.notes().stream().skip(notesSeen).forEach(news.putArray("notes")::add);
        return Map.of(id, news.toString().getBytes(StandardCharsets.UTF_8));
    }
}
