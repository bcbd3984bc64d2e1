package samovar.chunk;

import java.util.Optional;
import java.util.function.Function;
import java.util.stream.LongStream;
import samovar.device.SizeLimit;
import samovar.grid.Layout;
import samovar.grid.Shape;

/** Cuts a grid finely enough for a device's arrays. */
public final class Layouts {
    private Layouts() {}

    /** Whether every chunk, with its halo, is within the limit. */
    public static boolean fits(Decomposition decomposition, SizeLimit limit) {
        return decomposition.layout().keys().stream().map(decomposition::plan).allMatch(limit::admits);
    }

    /**
     * The balanced layout of the wanted chunks, or else of about the least multiple of them that fits, so that
     * executors still get equal shares. There is none if that takes more than the most.
     */
    public static Optional<Layout> fitting(
            Shape shape, int wanted, int most, Function<Layout, Decomposition> decompose, SizeLimit limit) {
        // Growing by an eighth refuses a hopeless grid quickly.
        return LongStream.iterate(1, each -> each * wanted <= most, each -> each + 1 + each / 8)
                .mapToObj(each -> Layout.balanced(shape, (int) each * wanted))
                .filter(layout -> fits(decompose.apply(layout), limit))
                .findFirst();
    }
}
