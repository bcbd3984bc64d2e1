package samovar.zarr;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import samovar.zarr.ArrayMetadata.Dimension;

/** Reads an array's JSON. It refuses what would change the meaning of the chunks and is not understood. */
final class MetadataReader {
    private MetadataReader() {}

    /** From {@code .zarray} and {@code .zattrs}. */
    static ArrayMetadata format2(JsonNode array, JsonNode attributes) throws FormatException {
        if (!array.path("filters").isEmpty()) {
            throw new FormatException("it uses the filters " + array.path("filters") + "; none is accepted");
        }
        ElementType type = ElementType.ofNumpy(array.path("dtype").asText());
        List<Integer> order = inOrder(array.path("shape").size());
        if (array.path("order").asText().equals("F")) {
            Collections.reverse(order);
        }
        JsonNode names = attributes.path("_ARRAY_DIMENSIONS");
        double fill = number(array.path("fill_value"), Double.NaN);
        // To xarray the fill value means "missing". But 0 is Zarr's own default, and a common label.
        double missing = names.isArray() && fill != 0 ? fill : Double.NaN;
        return new ArrayMetadata(
                dimensions(array.path("shape"), array.path("chunks"), names, order, type),
                type,
                array.hasNonNull("compressor")
                        ? Compression.named(array.at("/compressor/id").asText())
                        : Compression.NONE,
                array.hasNonNull("fill_value") ? fill : 0,
                packing(attributes, missing),
                "",
                separator(array.path("dimension_separator").asText(".")));
    }

    /** From {@code zarr.json}. */
    static ArrayMetadata format3(JsonNode array) throws FormatException {
        List<Integer> order = inOrder(array.path("shape").size());
        boolean bigEndian = false;
        Compression compression = Compression.NONE;
        for (JsonNode codec : array.path("codecs")) {
            String name = codec.path("name").asText();
            if (name.equals("bytes")) {
                bigEndian = codec.at("/configuration/endian").asText().equals("big");
            } else if (name.equals("transpose")) {
                order = transposed(order, codec.at("/configuration/order"));
            } else if (compression == Compression.NONE) {
                compression = Compression.named(name);
            } else {
                throw new FormatException("it uses the codec '" + name + "' after another; one is accepted");
            }
        }
        if (!array.path("storage_transformers").isEmpty()) {
            throw new FormatException("it uses storage transformers; none is accepted");
        }
        ElementType type = ElementType.ofName(
                array.at("/data_type/name").asText(array.path("data_type").asText()), bigEndian);
        boolean plainKeys = array.at("/chunk_key_encoding/name").asText().equals("v2");
        String separator = separator(
                array.at("/chunk_key_encoding/configuration/separator").asText(plainKeys ? "." : "/"));
        JsonNode chunks = array.at("/chunk_grid/configuration/chunk_shape");
        return new ArrayMetadata(
                dimensions(array.path("shape"), chunks, array.path("dimension_names"), order, type),
                type,
                compression,
                number(array.path("fill_value"), 0),
                packing(array.path("attributes"), missing(array.at("/attributes/_FillValue"))),
                plainKeys ? "" : "c" + separator,
                separator);
    }

    private static List<Integer> inOrder(int rank) {
        return new ArrayList<>(IntStream.range(0, rank).boxed().toList());
    }

    private static List<Integer> transposed(List<Integer> order, JsonNode permutation) throws FormatException {
        List<Integer> places = new ArrayList<>();
        permutation.forEach(place -> places.add(place.asInt()));
        if (!places.stream().sorted().toList().equals(inOrder(order.size()))) {
            throw damaged("order", permutation);
        }
        return places.stream().map(order::get).toList();
    }

    /** {@code order} lists the dimensions from the slowest in a chunk to the fastest. */
    private static List<Dimension> dimensions(
            JsonNode shape, JsonNode chunks, JsonNode names, List<Integer> order, ElementType type)
            throws FormatException {
        if (!shape.isArray() || chunks.size() != shape.size()) {
            throw new FormatException("its shape " + shape + " and its chunks " + chunks + " do not match");
        }
        Dimension[] dimensions = new Dimension[order.size()];
        long stride = 1;
        for (int place = order.size() - 1; place >= 0; place--) {
            int index = order.get(place);
            int chunk = length(chunks, index);
            dimensions[index] = new Dimension(names.path(index).asText(""), length(shape, index), chunk, (int) stride);
            stride *= chunk;
            if (stride > ArrayMetadata.MAX_CHUNK_BYTES / type.bytes()) {
                throw new FormatException("its chunks have the shape " + chunks + "; at most 1 GiB each is accepted");
            }
        }
        return Arrays.asList(dimensions);
    }

    private static int length(JsonNode shape, int index) throws FormatException {
        if (!shape.path(index).isInt() || shape.path(index).asInt() < 1) {
            throw new FormatException("it has the shape " + shape + "; lengths from 1 to 2147483647 are accepted");
        }
        return shape.path(index).asInt();
    }

    private static String separator(String separator) throws FormatException {
        if (!separator.equals(".") && !separator.equals("/")) {
            throw new FormatException("its chunks' separator is '" + separator + "'; accepted are . and /");
        }
        return separator;
    }

    private static Packing packing(JsonNode attributes, double missing) throws FormatException {
        return new Packing(
                number(attributes.path("scale_factor"), 1),
                number(attributes.path("add_offset"), 0),
                number(attributes.path("missing_value"), missing));
    }

    /** In format 3, xarray writes a float's {@code _FillValue} as the Base64 of a little-endian double. */
    private static double missing(JsonNode value) throws FormatException {
        if (!value.asText().matches("[A-Za-z0-9+/]{11}=")) {
            return number(value, Double.NaN);
        }
        return ByteBuffer.wrap(Base64.getDecoder().decode(value.asText()))
                .order(ByteOrder.LITTLE_ENDIAN)
                .getDouble();
    }

    private static double number(JsonNode value, double absent) throws FormatException {
        if (value.isMissingNode() || value.isNull()) {
            return absent;
        }
        if (value.isBoolean()) {
            return value.asInt();
        }
        if (!value.isNumber() && !value.asText().matches("NaN|-?Infinity")) {
            throw damaged("number", value);
        }
        return value.asDouble();
    }

    private static FormatException damaged(String what, JsonNode value) {
        return new FormatException("its metadata has " + value + ", which is no " + what);
    }
}
