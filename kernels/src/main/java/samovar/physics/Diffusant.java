package samovar.physics;

/** What diffuses. It decides the words of a case and its results; the equation is the same. */
public enum Diffusant {
    HEAT,
    /** A dissolved species. Its solutes say how it is posed as heat. */
    SPECIES;

    /** The key, and the field, of what is solved for. */
    public String quantity() {
        return either("temperature", "concentration");
    }

    public String initialKey() {
        return "initial-" + quantity();
    }

    /** The key of a region's total load. */
    public String totalKey() {
        return either("power", "release");
    }

    /** The results' group of what passes each boundary. */
    public String flowKey() {
        return either("heat-flow", "flow");
    }

    public String flowUnit() {
        return either("W", "mol/s");
    }

    /** Its own of two ways to say something. */
    public String either(String ofHeat, String ofSpecies) {
        return this == HEAT ? ofHeat : ofSpecies;
    }
}
