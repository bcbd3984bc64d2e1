package samovar.zarr;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** A folder that is a Zarr array, or a group of them. */
public record Store(FileSystem files, Path folder) {
    private static final int MAX_METADATA_BYTES = 16 << 20;

    /** Python writes NaN bare in attributes. */
    private static final ObjectMapper JSON = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .build();

    public Store child(String name) {
        return new Store(files, new Path(folder, new Path(null, null, "./" + name)));
    }

    /** Empty unless this folder is itself an array. */
    public Optional<ArrayMetadata> array() throws IOException {
        JsonNode node = json("zarr.json");
        if (node.path("node_type").asText().equals("array")) {
            return Optional.of(MetadataReader.format3(node));
        }
        JsonNode array = json(".zarray");
        return array.isObject() ? Optional.of(MetadataReader.format2(array, json(".zattrs"))) : Optional.empty();
    }

    /** The arrays of a group that xarray calls data variables: those that are not coordinates. */
    public SortedSet<String> variables() throws IOException {
        SortedSet<String> arrays = new TreeSet<>();
        Set<String> coordinates = new HashSet<>();
        for (FileStatus status : files.listStatus(folder)) {
            if (status.isDirectory()) {
                Store child = new Store(files, status.getPath());
                JsonNode node = child.json("zarr.json");
                JsonNode attributes = node.isObject() ? node.path("attributes") : child.json(".zattrs");
                if (node.has("shape") || child.json(".zarray").has("shape")) {
                    arrays.add(status.getPath().getName());
                }
                node.path("dimension_names").forEach(name -> coordinates.add(name.asText()));
                attributes.path("_ARRAY_DIMENSIONS").forEach(name -> coordinates.add(name.asText()));
                coordinates.addAll(
                        List.of(attributes.path("coordinates").asText().split(" ", -1)));
            }
        }
        arrays.removeAll(coordinates);
        return arrays;
    }

    /** A chunk of this array, unpacked. Empty if it was never written, and so holds only the fill value. */
    public Optional<byte[]> chunk(ArrayMetadata array, List<Integer> index) throws IOException {
        String key = array.key(index);
        int length = array.chunkBytes();
        // No codec grows its input by more than this.
        Optional<byte[]> packed = read(key, length + length / 8 + 4096);
        try {
            return packed.isEmpty() ? packed : Optional.of(array.compression().decode(packed.get(), length));
        } catch (FormatException e) {
            throw new FormatException("in chunk " + key + ", " + e.getMessage(), e);
        }
    }

    private JsonNode json(String name) throws IOException {
        Optional<byte[]> bytes = read(name, MAX_METADATA_BYTES);
        try {
            return bytes.isEmpty() ? MissingNode.getInstance() : JSON.readValue(bytes.get(), JsonNode.class);
        } catch (JsonProcessingException e) {
            throw new FormatException(folder.getName() + "/" + name + " is damaged: it is not whole JSON", e);
        }
    }

    private Optional<byte[]> read(String name, int limit) throws IOException {
        Path path = new Path(folder, name);
        try (InputStream in = files.open(path)) {
            byte[] bytes = in.readNBytes(limit);
            if (in.read() >= 0) {
                throw new FormatException(name + " has more than the " + limit + " bytes that are accepted");
            }
            return Optional.of(bytes);
        } catch (FileNotFoundException e) {
            // The local file system says the same of a file that may not be read.
            if (files.exists(path)) {
                throw e;
            }
            return Optional.empty();
        }
    }
}
