package samovar.sql;

import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import samovar.input.settings.Assignment;
import samovar.input.sweep.Sweep;
import samovar.input.table.CaseTable;
import samovar.physics.BadInputException;

/** A DataFrame as the table of a sweep. Its columns are named by their keys. */
final class ParameterTable {
    private ParameterTable() {}

    static CaseTable of(SparkSession session, String view) {
        Dataset<Row> table = find(session, view);
        StructField[] fields = table.schema().fields();
        for (StructField field : fields) {
            DataType type = field.dataType() instanceof ArrayType list ? list.elementType() : field.dataType();
            if (type instanceof ArrayType
                    || type instanceof StructType
                    || type instanceof MapType
                    || type instanceof BinaryType) {
                throw new BadInputException(view + ": the column " + field.name() + " is of the type "
                        + field.dataType().simpleString()
                        + ". Accepted: numbers, booleans, strings as an override would have them, and arrays of those");
            }
        }
        List<Row> rows = table.takeAsList(Sweep.MOST_CASES + 1);
        if (rows.size() > Sweep.MOST_CASES) {
            throw new BadInputException(
                    view + " has over " + Sweep.MOST_CASES + " rows, the most that a sweep may have");
        }
        return CaseTable.of(
                List.of(table.columns()),
                rows.stream()
                        .map(row -> IntStream.range(0, fields.length)
                                .mapToObj(n -> cell(row, n, fields[n].dataType()))
                                .toList())
                        .toList());
    }

    private static Dataset<Row> find(SparkSession session, String view) {
        try {
            return session.table(view);
        } catch (Exception e) { // Scala throws checked exceptions without declaring them.
            if (e instanceof AnalysisException) {
                throw new BadInputException(
                        "the option parameters is '" + view + "'. Accepted: the name of a view or table of this"
                                + " session, as from createOrReplaceTempView",
                        e);
            }
            throw e;
        }
    }

    private static String cell(Row row, int column, DataType type) {
        if (row.isNullAt(column)) {
            return "";
        }
        return type instanceof ArrayType
                ? row.getList(column).stream().map(ParameterTable::text).collect(Collectors.joining(", ", "[", "]"))
                : text(row.get(column));
    }

    /** A whole number has no point, so that a column of doubles can give a count. */
    private static String text(Object value) {
        return value instanceof Number number && Double.isFinite(number.doubleValue())
                ? Assignment.number(new BigDecimal(number.toString()))
                : String.valueOf(value);
    }
}
