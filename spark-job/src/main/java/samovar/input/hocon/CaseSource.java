package samovar.input.hocon;

import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;
import samovar.input.data.InputCache;
import samovar.input.settings.Assignment;
import samovar.physics.model.HeatModel;

/** All that a case was read from, so that it can be read again with other values, here or in a task. */
final class CaseSource implements Serializable {
    private static final long serialVersionUID = 1;

    private final String location;
    private final String text;
    private final List<Assignment> overrides;
    private final Map<String, String> hadoopSettings = new HashMap<>();
    private transient @Nullable Configuration hadoop;
    private transient @Nullable InputCache cache;
    private transient @Nullable CaseFiles files;

    CaseSource(String location, String text, List<Assignment> overrides, Configuration hadoop, InputCache cache) {
        this.location = location;
        this.text = text;
        this.overrides = List.copyOf(overrides);
        this.hadoop = hadoop;
        this.cache = cache;
    }

    private synchronized void writeObject(ObjectOutputStream out) throws IOException {
        if (hadoop != null && hadoopSettings.isEmpty()) {
            hadoop.forEach(setting -> hadoopSettings.put(setting.getKey(), setting.getValue()));
        }
        out.defaultWriteObject();
    }

    /** With some more overrides, and without some of its keys. */
    HoconCase read(List<Assignment> values, String... without) {
        synchronized (this) {
            if (hadoop == null || cache == null) {
                hadoop = new Configuration(false);
                hadoop.setClassLoader(CaseSource.class.getClassLoader());
                hadoopSettings.forEach(hadoop::set);
                cache = new InputCache();
            }
            if (files == null) {
                files = new CaseFiles(location, text, hadoop);
            }
        }
        List<Assignment> all = new ArrayList<>(overrides);
        all.addAll(values);
        Stream.of(without).forEach(key -> all.add(new Assignment(key, "null")));
        return new HoconCase(location, text, files, all, hadoop, cache);
    }

    /** The model alone, with some variables set. */
    HeatModel model(List<Assignment> values) {
        return read(values, SensitivityReader.KEY, FitReader.KEY).model();
    }
}
