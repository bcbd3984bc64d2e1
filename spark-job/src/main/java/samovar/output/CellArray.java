package samovar.output;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import samovar.chunk.Blocks;
import samovar.chunk.Chunks;
import samovar.grid.Axis;
import samovar.grid.Box;
import samovar.grid.Grid;
import samovar.grid.Index;
import samovar.storage.Location;
import samovar.zarr.ArrayMetadata;
import samovar.zarr.ArrayWriter;
import samovar.zarr.FormatException;
import samovar.zarr.Store;

/** A Zarr array with a value for each cell in each frame. Its dimensions are time, z, y, x, less the absent axes. */
public final class CellArray implements Serializable {
    private static final long serialVersionUID = 1;

    private final int axes;
    private final Blocks blocks;
    private final ArrayWriter writer;

    public CellArray(Location folder, Grid grid, ArrayWriter.Elements elements) {
        axes = grid.axes().size();
        blocks = Blocks.of(grid.shape().cells());
        writer = new ArrayWriter(folder, listed("time", Axis::label), listed(1, blocks.size()::get), elements);
    }

    /** Has the tasks write a frame's blocks, and no metadata. Harmless to repeat, on any layout. */
    public void write(int frame, Chunks chunks, Blocks.Source source) {
        blocks.gather(chunks, source, (block, values) -> writer.write(listed(frame, block::get), values));
    }

    /** The contents of {@code .zarray}, once so many frames are whole. */
    public ObjectNode metadata(int frames) {
        return writer.metadata(listed(frames, blocks.cells()::get));
    }

    public ObjectNode attributes() {
        return writer.attributes();
    }

    /** The very bits that were written, over any box. A missing block is an error, not a fill value. */
    public double[] read(int frame, Box box) throws IOException {
        Location folder = writer.folder();
        Store store = new Store(folder.files(), folder.path());
        ArrayMetadata array = store.array().orElseThrow(() -> new FormatException(folder + " is not a Zarr array"));
        double[] values = new double[box.length()];
        double[] stored = new double[Box.of(blocks.size()).length()];
        for (Index block : box.coarsen(blocks.size()).indices()) {
            List<Integer> index = listed(frame, block::get);
            ByteBuffer elements = array.type()
                    .wrap(store.chunk(array, index)
                            .orElseThrow(() -> new FileNotFoundException(folder + " lacks " + array.key(index))));
            Arrays.setAll(stored, at -> array.type().get(elements, at));
            Box.copy(stored, blocks.box(block), values, box);
        }
        return values;
    }

    /** One item for each dimension. */
    private <T> List<T> listed(T ofTime, Function<Axis, T> ofAxis) {
        List<T> items = new ArrayList<>(List.of(ofTime));
        Axis.ALL.subList(0, axes).forEach(axis -> items.add(1, ofAxis.apply(axis)));
        return items;
    }
}
