package samovar.physics.parts;

import samovar.chunk.Chunk;
import samovar.chunk.Chunks;
import samovar.physics.model.HeatModel;
import samovar.physics.model.Material;
import samovar.physics.model.Quantity;
import samovar.physics.model.Region;
import samovar.physics.model.Solid;
import samovar.reduce.Gathered;

/** The common case of a grid in which every face conducts: it is one part, and needs no labels. */
final class OnePiece {
    private OnePiece() {}

    /** Whether the model alone shows that every face conducts. */
    static boolean isCertain(HeatModel model) {
        return model.regions().stream().noneMatch(OnePiece::paintsVoid)
                && model.contacts().stream().allMatch(contact -> contact.conductance() > 0)
                && model.materials().stream()
                        .flatMap(material -> material.conductivity().stream())
                        .allMatch(k -> k instanceof Quantity.Constant constant && constant.value() > 0);
    }

    /** The union of the marks of all the cells. One job. */
    static byte marks(Chunks chunks, Survey survey) {
        return chunks.apply(chunk -> Gathered.of(marks(chunk, survey))).items().stream()
                .reduce(0, (a, b) -> a | b)
                .byteValue();
    }

    private static int marks(Chunk chunk, Survey survey) {
        return chunk.ownTiles().parallelStream()
                .mapToInt(box -> union(survey.of(chunk, box).marks()))
                .reduce(0, (a, b) -> a | b);
    }

    private static int union(byte[] marks) {
        int union = 0;
        for (byte cell : marks) {
            union |= cell;
        }
        return union;
    }

    private static boolean paintsVoid(Region region) {
        return region.solid() instanceof Solid.Image image
                ? image.labels().containsValue(Material.VOID)
                : Integer.valueOf(Material.VOID).equals(region.material());
    }
}
