package samovar.output;

import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import samovar.chunk.Blocks;
import samovar.chunk.CheckpointState;
import samovar.chunk.Chunks;
import samovar.grid.Grid;
import samovar.grid.Index;
import samovar.storage.Location;
import samovar.zarr.ArrayWriter;

/** A checkpoint in the form of a JSON object, with the cells' values in Zarr arrays that it names. */
public final class JsonCheckpoint implements CheckpointState {
    /** Where the arrays lie. */
    record ArrayFolder(Location folder, Grid grid) {}

    /** What stands in the JSON for an array. */
    private record StoredArray(Index block, long checksum) {}

    /** A record is its components and nothing else. Numbers that are not finite are written as text. */
    private static final ObjectMapper MAPPER =
            JsonMapper.builder().disable(MapperFeature.AUTO_DETECT_IS_GETTERS).build();

    private final ObjectNode node;
    private final @Nullable ArrayFolder arrayFolder;
    private final boolean isRestoring;

    JsonCheckpoint(ObjectNode node, @Nullable ArrayFolder arrayFolder, boolean isRestoring) {
        this.node = node;
        this.arrayFolder = arrayFolder;
        this.isRestoring = isRestoring;
    }

    /** Takes a state that has no cells, and returns a checkpoint that restores it any number of times. */
    public static CheckpointState of(Consumer<CheckpointState> state) {
        ObjectNode node = Json.object();
        state.accept(new JsonCheckpoint(node, null, false));
        return new JsonCheckpoint(node, null, true);
    }

    @Override
    public boolean isRestoring() {
        return isRestoring;
    }

    @Override
    public boolean has(String name) {
        return node.has(name);
    }

    @Override
    public CheckpointState in(String name) {
        // A part that an earlier release did not store is empty.
        ObjectNode part = isRestoring && node.has(name) ? (ObjectNode) node.get(name) : MAPPER.createObjectNode();
        if (!isRestoring) {
            node.set(name, part);
        }
        return new JsonCheckpoint(part, arrayFolder, isRestoring);
    }

    @Override
    public <T> @Nullable T keepNullable(String name, @Nullable T value, Class<T> type) {
        if (isRestoring) {
            return MAPPER.convertValue(node.required(name), type);
        }
        node.set(name, MAPPER.valueToTree(value));
        return value;
    }

    @Override
    public void keepCells(String name, Chunks chunks, Blocks.Source source, Target target) {
        ArrayFolder arrays = Objects.requireNonNull(arrayFolder);
        Index cells = arrays.grid.shape().cells();
        Location folder = arrays.folder.child(name);
        if (isRestoring) {
            StoredArray receipt = MAPPER.convertValue(node.required(name), StoredArray.class);
            CellArray array =
                    new CellArray(folder, arrays.grid, ArrayWriter.Elements.DOUBLES, new Blocks(cells, receipt.block));
            if (array.read(0, chunks, target) != receipt.checksum) {
                throw new DamagedSnapshotException("the array " + name + " does not match its checksum");
            }
            return;
        }
        Blocks blocks = Blocks.of(cells);
        CellArray array = new CellArray(folder, arrays.grid, ArrayWriter.Elements.DOUBLES, blocks);
        keep(name, new StoredArray(blocks.size(), array.write(0, chunks, source)));
        folder.child(".zattrs").replace(Json.text(array.attributes()));
        folder.child(".zarray").replace(Json.text(array.metadata(1)));
    }
}
