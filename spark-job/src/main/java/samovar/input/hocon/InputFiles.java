package samovar.input.hocon;

import com.typesafe.config.ConfigList;
import com.typesafe.config.ConfigObject;
import com.typesafe.config.ConfigValue;
import com.typesafe.config.ConfigValueFactory;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import samovar.grid.Index;
import samovar.input.data.DataFiles;
import samovar.input.data.InputCache;
import samovar.input.settings.Group;
import samovar.input.settings.Setting;
import samovar.input.settings.TextFile;
import samovar.input.table.ColumnQuery;
import samovar.input.table.Floorplan;
import samovar.input.table.TableColumn;
import samovar.input.units.Dimension;
import samovar.input.units.UnitOfMeasure;
import samovar.physics.model.Mesh;
import samovar.physics.model.Quantity;
import samovar.physics.model.Raster;

/** Opens the tables, fields, images and STL files that a case names, and knows them by their contents. */
final class InputFiles {
    private final CaseFiles files;
    private final DataFiles data;
    /** The paths that have been opened, each with its turn. */
    private final Map<ConfigValue, Integer> opened = new IdentityHashMap<>();

    private @Nullable String fieldsRefusal;
    private boolean hasRasters;
    private boolean convertsTables;

    InputFiles(CaseFiles files, Configuration hadoop, InputCache cache) {
        this.files = files;
        this.data = new DataFiles(hadoop, cache);
    }

    TableColumn table(Setting path, ColumnQuery query) {
        TableColumn column = data.table(open(path), query);
        convertsTables |= column.isConverted();
        return column;
    }

    /** The names in a table's header. */
    List<String> columns(Setting path) {
        return data.columns(open(path), path.origin());
    }

    Floorplan floorplan(Setting path) {
        return data.floorplan(open(path), path.origin());
    }

    /** Of a Zarr store whose variable is not named, it takes the {@code usual} one, if the store has that. */
    Quantity field(Setting setting, Index cells, @Nullable String usual) {
        if (fieldsRefusal != null) {
            throw setting.problem(setting.key() + " " + fieldsRefusal);
        }
        Source source = source(setting);
        boolean takesUsual =
                source.variable == null && usual != null && data.hasVariable(source.path, usual, setting.origin());
        return data.field(source.path, takesUsual ? usual : source.variable, cells, setting.origin());
    }

    /** The surface that an {@code stl} shape names. */
    Mesh mesh(Setting shape) {
        Group stl = new Group(shape, "file", "unit");
        Setting file = stl.require("file", "the path of an STL file");
        String accepted =
                "the unit of length of the file's coordinates, such as mm, m or in, which STL does not record";
        Setting unit = stl.require("unit", accepted);
        return data.mesh(
                open(file),
                UnitOfMeasure.parse(unit.string(accepted))
                        .filter(known -> known.measures(Dimension.LENGTH))
                        .orElseThrow(() -> unit.refusal(accepted)),
                file.origin());
    }

    /** From now on a field is refused, for a reason that follows its key. */
    void forbidFields(String reason) {
        fieldsRefusal = reason;
    }

    /** The coordinates of this name in the Zarr store that a field names; none if there are none. They are no input. */
    double[] beside(Setting field, String coordinates) {
        Setting file = field.value() instanceof ConfigObject
                ? Group.members(field, "a field").get("file")
                : null;
        return file == null ? new double[0] : data.coordinates(locate(file), coordinates, field.origin());
    }

    /** Whether a field or an image has been opened. */
    boolean hasRasters() {
        return hasRasters;
    }

    List<Path> paths() {
        return data.paths();
    }

    /** An image of any size. */
    Raster raster(Setting setting) {
        Source source = source(setting);
        return data.raster(source.path, source.variable, setting.origin());
    }

    Raster raster(Setting setting, Index cells) {
        Source source = source(setting);
        return data.raster(source.path, source.variable, cells, setting.origin());
    }

    /**
     * The case with the digest of its input files, and a number in the place of each one's path. A run that converts a
     * table is marked, so that it is never taken for a stored one that read the same file's bare numbers.
     */
    ConfigObject withDigests(ConfigObject tree) {
        return opened.isEmpty()
                ? tree
                : ((ConfigObject) ConfigValueFactory.fromAnyRef(withoutPaths(tree)))
                        .withValue(
                                "inputs-sha256",
                                ConfigValueFactory.fromAnyRef(data.digest() + (convertsTables ? "-converted" : "")));
    }

    private Object withoutPaths(ConfigValue value) {
        if (value instanceof ConfigObject object) {
            Map<String, Object> members = new HashMap<>();
            object.forEach((key, member) -> members.put(key, withoutPaths(member)));
            return members;
        }
        if (value instanceof ConfigList list) {
            return list.stream().map(this::withoutPaths).toList();
        }
        return opened.containsKey(value) ? "input " + opened.get(value) : value;
    }

    private record Source(Path path, @Nullable String variable) {}

    private Source source(Setting setting) {
        hasRasters = true;
        if (!(setting.value() instanceof ConfigObject)) {
            return new Source(open(setting), null);
        }
        Group array = new Group(setting, "file", "variable");
        return new Source(
                open(array.require("file", "the path of a NumPy, Zarr or TIFF file, or of TIFF slices")),
                name(array, "variable"));
    }

    private Path open(Setting path) {
        opened.putIfAbsent(path.value(), opened.size() + 1);
        return locate(path);
    }

    private Path locate(Setting path) {
        try {
            return TextFile.path(files.locate(path));
        } catch (IllegalArgumentException e) {
            throw path.refusal("a path or a Hadoop URI");
        }
    }

    private static @Nullable String name(Group group, String key) {
        return group.find(key).map(one -> one.string("a name")).orElse(null);
    }
}
