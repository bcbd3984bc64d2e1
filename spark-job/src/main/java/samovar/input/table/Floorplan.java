package samovar.input.table;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import samovar.input.table.DelimitedText.Row;
import samovar.zarr.FormatException;

/** The rectangles of a die, as a {@code .flp} file lists them. Lengths are decimals, so that edges that meet are equal. */
public record Floorplan(List<Block> blocks) {
    public static final int MAX_BYTES = 4 << 20;

    private static final int MOST_BLOCKS = 20_000;
    private static final String LAYOUT = "a block is NAME WIDTH HEIGHT LEFT BOTTOM, in metres, and then perhaps"
            + " its heat capacity in J/(m³ K) and its resistivity in m K/W. A comment starts with #";
    private static final Pattern COMMENT = Pattern.compile("(?m)(?:^\\h*+\"?|(?<=\\h))#.*");

    /** A header that says nothing against the usual order of the columns, or against metres. */
    private static final Pattern HEADER =
            Pattern.compile("(?i)(?!.*[^a-z][cmnuµ]m\\b)[^|]*\\|<?w[^|]*\\|<?h[^|]*\\|[^|]*(x|left).*");

    /** Coordinates are rounded, so blocks may overlap by this share of the narrower. */
    private static final double ROUNDING = 0.02;

    /** The stretch of an axis that something covers. */
    public record Stretch(BigDecimal from, BigDecimal to) {
        public BigDecimal length() {
            return to.subtract(from);
        }

        public Stretch moved(BigDecimal by) {
            return new Stretch(from.add(by), to.add(by));
        }

        Stretch with(Stretch other) {
            return new Stretch(from.min(other.from), to.max(other.to));
        }

        boolean overlaps(Stretch other) {
            return to.min(other.to).subtract(from.max(other.from)).doubleValue()
                    > ROUNDING * length().min(other.length()).doubleValue();
        }
    }

    /** A block's own material: ρc in J/(m³ K), and 1/k in m K/W. */
    public record Filling(double heatCapacity, double resistivity) {}

    /** Its filling is null if it is of its layer's material. */
    public record Block(
            String name,
            long line,
            Stretch x,
            Stretch y,
            @Nullable Filling filling) {}

    /** Reads a file's text. */
    public static Floorplan parse(String content) throws FormatException {
        String bare = COMMENT.matcher(content).replaceAll("");
        char separator = DelimitedText.separator(DelimitedText.lastWithDigit(bare), DelimitedText.SPACES);
        boolean isSpaced =
                separator == '\t' || DelimitedText.lastWithDigit(bare).matches("[^;|]*\\d\\h++\\d[^;|]*");
        DelimitedText text = DelimitedText.parse(bare, isSpaced ? DelimitedText.SPACES : separator);
        DecimalReader decimals = new DecimalReader(text);
        List<Block> blocks = new ArrayList<>();
        Map<String, Block> named = new HashMap<>();
        for (Row row : text.rows()) {
            if (blocks.isEmpty() && isHeading(row)) {
                continue;
            }
            Block block = block(row, decimals);
            Block twin = named.put(block.name, block);
            if (twin != null) {
                throw new FormatException(row.place(0) + ", as line " + twin.line + " has; name each block once");
            }
            blocks.add(block);
        }
        if (blocks.isEmpty() || blocks.size() > MOST_BLOCKS) {
            throw new FormatException(
                    "it has " + blocks.size() + " blocks, and may have 1 to " + MOST_BLOCKS + "; " + LAYOUT);
        }
        requireApart(blocks);
        return new Floorplan(List.copyOf(blocks));
    }

    /** What the blocks span along x. */
    public Stretch x() {
        return blocks.stream().map(Block::x).reduce(Stretch::with).orElseThrow();
    }

    /** What they span along y. */
    public Stretch y() {
        return blocks.stream().map(Block::y).reduce(Stretch::with).orElseThrow();
    }

    private static boolean isHeading(Row row) {
        return row.cells().noneMatch(DecimalReader::isNumber)
                && (row.width() < 5
                        || HEADER.matcher(String.join("|", row.cells().toList()))
                                .matches());
    }

    private static Block block(Row row, DecimalReader decimals) throws FormatException {
        if ((row.width() != 5 && row.width() != 7) || row.cell(0).isEmpty()) {
            throw new FormatException("line " + row.line() + " has "
                    + row.cells().filter(cell -> !cell.isEmpty()).count() + " values; " + LAYOUT);
        }
        double[] numbers = new double[row.width()];
        for (int column = 1; column < numbers.length; column++) {
            if (!DecimalReader.isNumber(row.cell(column))) {
                throw new FormatException(row.place(column) + ", which is no number; " + LAYOUT);
            }
            numbers[column] = decimals.read(row, column);
            if (numbers[column] <= 0 && column != 3 && column != 4) {
                throw new FormatException(row.place(column) + ", but must be above 0; " + LAYOUT);
            }
        }
        return new Block(
                row.cell(0),
                row.line(),
                stretch(numbers[3], numbers[1]),
                stretch(numbers[4], numbers[2]),
                numbers.length == 5 ? null : new Filling(numbers[5], numbers[6]));
    }

    private static Stretch stretch(double from, double length) {
        return new Stretch(BigDecimal.ZERO, BigDecimal.valueOf(length)).moved(BigDecimal.valueOf(from));
    }

    /** Sweeps along x, past the blocks that are still open. */
    private static void requireApart(List<Block> blocks) throws FormatException {
        List<Block> open = new ArrayList<>();
        for (Block block :
                blocks.stream().sorted(Comparator.comparing(one -> one.x.from)).toList()) {
            open.removeIf(other -> other.x.to.compareTo(block.x.from) <= 0);
            for (Block other : open) {
                if (block.y.overlaps(other.y) && block.x.overlaps(other.x)) {
                    throw new FormatException("'" + block.name + "' in line " + block.line + " overlaps '" + other.name
                            + "' in line " + other.line + "; blocks must lie side by side");
                }
            }
            open.add(block);
        }
    }
}
