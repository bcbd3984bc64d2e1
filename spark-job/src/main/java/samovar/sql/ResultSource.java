package samovar.sql;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.BooleanUtils;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableProvider;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.sources.DataSourceRegister;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.jspecify.annotations.Nullable;
import samovar.physics.BadInputException;

/** {@code spark.read.format("samovar")}: a row for a run, or for each case of a sweep. */
public final class ResultSource implements TableProvider, DataSourceRegister {
    private static final Map<Class<?>, DataType> TYPES = Map.of(
            String.class, DataTypes.StringType,
            Double.class, DataTypes.DoubleType,
            Long.class, DataTypes.LongType,
            Boolean.class, DataTypes.BooleanType);

    @Override
    public String shortName() {
        return "samovar";
    }

    /** Reads the case, and so refuses bad input, but solves nothing. */
    @Override
    public StructType inferSchema(CaseInsensitiveStringMap options) {
        return DriverTable.plainly(() -> new StructType(new CaseQuery(SparkSession.active(), options)
                .columns().stream()
                        .map(column -> DataTypes.createStructField(column.name(), TYPES.get(column.type()), true))
                        .toArray(StructField[]::new)));
    }

    /** A schema of the caller's picks columns by name, and spares the first reading of the case. */
    @Override
    public boolean supportsExternalMetadata() {
        return true;
    }

    @Override
    public Table getTable(StructType schema, Transform[] partitioning, Map<String, String> options) {
        SparkSession session = SparkSession.active();
        return new DriverTable(
                shortName(),
                schema,
                () -> new CaseQuery(session, new CaseInsensitiveStringMap(options))
                        .solve().stream()
                                .<List<?>>map(cells -> Stream.of(schema.fields())
                                        .map(field -> value(field, cells))
                                        .toList())
                                .toList());
    }

    private static @Nullable Object value(StructField field, Map<String, String> cells) {
        String text = cells.get(field.name());
        if (text == null) {
            throw new BadInputException(
                    "the results have no column " + field.name() + ". They have " + String.join(", ", cells.keySet()));
        }
        String type = field.dataType().simpleString();
        try {
            return text.isEmpty()
                    ? null
                    : switch (type) {
                        case "string" -> text;
                        case "double" -> Double.valueOf(text);
                        case "bigint" -> Long.valueOf(text);
                        case "boolean" -> BooleanUtils.toBooleanObject(text, "true", "false", "");
                        default -> throw new IllegalArgumentException(type);
                    };
        } catch (IllegalArgumentException e) {
            throw new BadInputException(
                    "the column " + field.name() + " holds '" + text + "', which cannot be read as " + type
                            + ". Accepted: string, or whichever fits of double, bigint and boolean",
                    e);
        }
    }
}
