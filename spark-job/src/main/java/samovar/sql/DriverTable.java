package samovar.sql;

import java.io.UncheckedIOException;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.connector.catalog.SupportsRead;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.read.LocalScan;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;
import samovar.api.SamovarException;
import samovar.physics.BadInputException;

/** A table whose rows the driver makes, when a query on it is planned. Making them may run Spark jobs. */
final class DriverTable implements SupportsRead {
    private final String name;
    private final StructType schema;
    private final Supplier<List<List<?>>> rows;

    DriverTable(String name, StructType schema, Supplier<List<List<?>>> rows) {
        this.name = name;
        this.schema = schema;
        this.rows = rows;
    }

    /** Throws a refusal as the Java API would. */
    static <T> T plainly(Supplier<T> work) {
        try {
            return work.get();
        } catch (BadInputException | UncheckedIOException e) {
            throw SamovarException.of(e);
        }
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    @SuppressWarnings("deprecation") // Spark 3.5 requires it.
    public StructType schema() {
        return schema;
    }

    @Override
    public Set<TableCapability> capabilities() {
        return Set.of(TableCapability.BATCH_READ);
    }

    @Override
    public ScanBuilder newScanBuilder(CaseInsensitiveStringMap options) {
        return OnePass::new;
    }

    /** Spark may ask a scan for its rows more than once in a query. */
    private final class OnePass implements LocalScan {
        private InternalRow @Nullable [] made;

        @Override
        public StructType readSchema() {
            return schema;
        }

        @Override
        public synchronized InternalRow[] rows() {
            if (made == null) {
                made = plainly(rows).stream().map(DriverTable::row).toArray(InternalRow[]::new);
            }
            return made;
        }
    }

    private static InternalRow row(List<?> cells) {
        return new GenericInternalRow(cells.stream()
                .<Object>map(cell -> cell instanceof String text ? UTF8String.fromString(text) : cell)
                .toArray());
    }
}
